package newgame

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// Files lists the module's files, as slash-separated paths.
func (m *Module) Files() []string { return slices.Sorted(maps.Keys(m.files)) }

// Write puts the module into dir, which must be new, or empty but for a repository's .git. If it
// fails, it leaves nothing of its own behind.
func (m *Module) Write(dir string) error {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file; name a new or empty folder", dir)
	}
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return unwritable(err)
	}
	for _, entry := range entries {
		if entry.Name() != ".git" {
			return fmt.Errorf("%s is not empty (it has %s), so nothing was written; name a new or empty folder", dir, entry.Name())
		}
	}
	var made madePaths
	for _, name := range m.Files() {
		if err := made.file(filepath.Join(dir, name), m.files[name]); err != nil {
			for _, path := range slices.Backward(made) {
				_ = os.Remove(path) // The first error is the one to tell.
			}
			return unwritable(err)
		}
	}
	return nil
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

func unwritable(err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write %s: %w; name another folder", cause.Path, cause.Err)
	}
	return err
}
