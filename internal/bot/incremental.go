package bot

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/bout-arena/bout/internal/bot/cache"
	"github.com/bout-arena/bout/internal/bot/fileset"
	"github.com/bout-arena/bout/internal/bot/language"
)

// runIncrementally builds in a folder that lasts from one version of the bot to the next, and copies the program to w.
func (j *buildJob) runIncrementally(ctx context.Context, w *language.Workspace) (program language.Program, err error) {
	s, home := j.source, filepath.FromSlash(j.files.Home())
	key := cache.Key("state", s.origin, home, s.builder().Name, s.builder().OpenEnded, j.tools)
	entry, err := cache.Open(ctx, key, j.waiting, func(string) error { return nil })
	if err != nil {
		return program, err
	}
	defer entry.Close()
	state := s.workspace(ctx, j.files.At(filepath.Join(entry.Dir, home)), &j.runner)
	err = entry.Update(ctx, j.waiting, func() error {
		if err := mirror(w.Files, state.Files, filepath.Join(entry.Dir, strings.Split(j.files.Home(), "/")[0])); err != nil {
			return err
		}
		if program, err = s.builder().Build(state); err != nil || program.Pinned {
			return err
		}
		w.Notes, w.Inputs, program.Run = state.Notes, state.Inputs, []string{"./" + language.Executable}
		executable, err := os.ReadFile(state.Files.Path(program.Product))
		if err != nil {
			return err
		}
		return os.WriteFile(w.Files.Path(language.Executable), executable, 0o755)
	})
	return program, err
}

// mirror makes the files beneath top those of from, apart from the build's state. Only a file that
// differs is written, since build tools go by the time of that.
func mirror(from, to *fileset.Set, top string) error {
	wanted := map[string]bool{}
	for _, name := range from.Names() {
		wanted[to.Path(name)] = true
	}
	err := filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil, path == to.Path(language.StateDir):
			return fs.SkipDir
		case entry.IsDir() == wanted[path]:
			if err := os.RemoveAll(path); err != nil || !entry.IsDir() {
				return err
			}
			return fs.SkipDir
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, name := range from.Names() {
		err := from.Read(name, func(content io.Reader, _ int64, mode fs.FileMode) error {
			text, err := io.ReadAll(content)
			if old, oldErr := os.ReadFile(to.Path(name)); err != nil || oldErr == nil && bytes.Equal(old, text) {
				return errors.Join(err, os.Chmod(to.Path(name), mode))
			}
			return errors.Join(os.MkdirAll(filepath.Dir(to.Path(name)), 0o755), os.WriteFile(to.Path(name), text, mode))
		})
		if err != nil {
			return err
		}
	}
	return nil
}
