package starters

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Files lists the starter's files, as slash-separated paths.
func (s *Starter) Files() []string { return slices.Sorted(maps.Keys(s.files)) }

// Write puts the starter into dir, which is made if need be. It never overwrites: if one of its
// files is there already, or cannot be written, it leaves none of them.
func (s *Starter) Write(dir string) error {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file; name a folder for the new bot", dir)
	}
	var present []string
	for _, name := range s.Files() {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			present = append(present, name)
		}
	}
	if len(present) > 0 {
		return fmt.Errorf("%s already has %s, so nothing was written; name a new folder", dir, strings.Join(present, ", "))
	}
	var written []string
	for _, name := range s.Files() {
		path := filepath.Join(dir, name)
		if err := create(path, s.files[name]); err != nil {
			for _, ours := range written {
				_ = os.Remove(ours) // The first error is the one to tell.
			}
			if cause, ok := errors.AsType[*fs.PathError](err); ok {
				return fmt.Errorf("cannot write %s: %w; name another folder", cause.Path, cause.Err)
			}
			return err
		}
		written = append(written, path)
	}
	return nil
}

func create(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Close()); err != nil {
		_ = os.Remove(path)
	}
	return err
}
