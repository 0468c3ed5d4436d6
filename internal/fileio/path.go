package fileio

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Exists reports whether a path leads to anything, following links.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// IsFile reports whether a path leads to a regular file, following links.
func IsFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// RemoveAll is os.RemoveAll that also removes read-only folders, as builds and bots may leave.
func RemoveAll(path string) error {
	if os.RemoveAll(path) == nil {
		return nil
	}
	_ = filepath.WalkDir(path, func(name string, entry fs.DirEntry, _ error) error {
		if entry != nil && entry.IsDir() {
			_ = os.Chmod(name, 0o700)
		}
		return nil
	})
	return os.RemoveAll(path)
}

// IsPathError reports whether err is a failure of the file system, as opposed to a fault in a file's content.
func IsPathError(err error) bool {
	_, ok := errors.AsType[*fs.PathError](err)
	return ok
}

// Cause strips the operation and the path from an error, for a message that names the file itself.
func Cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
