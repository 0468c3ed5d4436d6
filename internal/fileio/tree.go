package fileio

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// CreateAll writes new files, by their slash-separated paths, under a folder that the user named. It
// overwrites nothing, and if it fails it removes all that it made.
func CreateAll(dir string, files map[string][]byte) error {
	var made madePaths
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := made.file(filepath.Join(dir, name), files[name]); err != nil {
			for _, path := range slices.Backward(made) {
				_ = os.Remove(path) // The first error is the one to tell.
			}
			return UnwritableFolder(err)
		}
	}
	return nil
}

// UnwritableFolder formats a failure to use a folder that the user named.
func UnwritableFolder(err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write %s: %w; name another folder", cause.Path, cause.Err)
	}
	return err
}

// madePaths lists the folders and files that were not there before, in the order of their making.
type madePaths []string

func (made *madePaths) folder(path string) error {
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) || path == filepath.Dir(path) {
		return err
	}
	if err := made.folder(filepath.Dir(path)); err != nil {
		return err
	}
	if err := os.Mkdir(path, 0o777); err != nil {
		return err
	}
	*made = append(*made, path)
	return nil
}

func (made *madePaths) file(path string, content []byte) error {
	if err := made.folder(filepath.Dir(path)); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	*made = append(*made, path)
	_, err = file.Write(content)
	return errors.Join(err, file.Close())
}
