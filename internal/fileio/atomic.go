// Package fileio writes files atomically, and reads the text files that users write.
package fileio

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// WriteAtomic makes path, and its folders, with what write produces. A device or a pipe, such as
// /dev/stdout, is written to and never replaced.
func WriteAtomic(path string, write func(io.Writer) error) error {
	return writeAtomic(path, 0o666, write)
}

// WritePrivate is WriteAtomic for a file that other users may not read, even while it is being written.
func WritePrivate(path string, write func(io.Writer) error) error {
	return writeAtomic(path, 0o600, write)
}

func writeAtomic(path string, mode fs.FileMode, write func(io.Writer) error) error {
	file, target, err := create(path, mode)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriterSize(file, 64<<10)
	if err := write(buffered); err != nil {
		discard(file, target)
		if cause, ok := errors.AsType[*fs.PathError](err); ok && cause.Path == file.Name() {
			return unwritable(path, err)
		}
		return err
	}
	if err := commit(file, buffered, target); err != nil {
		discard(file, target)
		return unwritable(path, err)
	}
	return nil
}

// CheckWritable makes path's folders and reports whether WriteAtomic could start, so that long work can fail first.
func CheckWritable(path string) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return nil // Opening a pipe would end its reader's input.
	}
	file, target, err := create(path, 0o600)
	if err == nil {
		discard(file, target)
	}
	return err
}

// create opens the file to write, and returns the name to give it afterwards, if any.
func create(path string, mode fs.FileMode) (file *os.File, target string, err error) {
	info, err := os.Stat(path)
	switch {
	case err == nil && info.IsDir(), path == "" || os.IsPathSeparator(path[len(path)-1]):
		return nil, "", fmt.Errorf("cannot write %s: it is a folder; name a file", path)
	case err == nil && !info.Mode().IsRegular():
		file, err = os.OpenFile(path, os.O_WRONLY, 0)
		return file, "", unwritable(path, err)
	}
	if target, err = filepath.EvalSymlinks(path); err != nil {
		target = path
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
		return nil, "", unwritable(path, err)
	}
	temporary := filepath.Join(filepath.Dir(target), fmt.Sprintf(".bout-%016x.tmp", rand.Uint64()))
	file, err = os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	return file, target, unwritable(path, err)
}

func commit(file *os.File, buffered *bufio.Writer, target string) error {
	if err := buffered.Flush(); err != nil {
		return err
	}
	if target == "" {
		return file.Close()
	}
	if err := errors.Join(file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := os.Rename(file.Name(), target); err != nil {
		return err
	}
	// The rename lasts through a power cut once the folder is synced, which Windows cannot do.
	if folder, err := os.Open(filepath.Dir(target)); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
	return nil
}

func discard(file *os.File, target string) {
	_ = file.Close()
	if target != "" {
		_ = os.Remove(file.Name())
	}
}

func unwritable(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", path, Cause(err))
}
