// Package upgrade brings the files of a data folder up to date, as the store's migrations do its
// database. A migration asks for a step by adding its name to the table pending_upgrades. A step that
// was interrupted runs again, so each is safe to repeat.
package upgrade

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/bout-arena/bout/internal/contest/datadir"
	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/fileio"
)

// originalSuffix ends the name under which a file that is converted to UTF-8 is kept as it was.
const originalSuffix = ".before-utf-8"

// Folder is a data folder whose database is open.
type Folder struct {
	Dir *datadir.Dir
	DB  *store.Store
	// Settings is their path. Games and Game are as for [settings.Load].
	Settings string
	Games    engine.Games
	Game     string
}

// Run takes the pending steps, in order. Without the settings it takes none, as the contest cannot open.
func Run(ctx context.Context, f *Folder) error {
	if _, err := os.Stat(f.Settings); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, step := range []struct {
		name string
		take func(context.Context) error
	}{{"utf-8", f.convertText}, {"clock", f.pinClock}, {"unpacked-sizes", f.measureBots}, {"epochs", f.identifyEpochs}} {
		pending, err := store.Get(ctx, f.DB, func(tx *store.Tx) (bool, error) { return tx.UpgradePending(step.name), nil })
		if err != nil {
			return err
		}
		if !pending {
			continue
		}
		if err := step.take(ctx); err != nil {
			return err
		}
		if err := f.DB.Write(ctx, func(tx *store.Tx) error { tx.FinishUpgrade(step.name); return nil }); err != nil {
			return err
		}
	}
	return nil
}

// convertText converts the text files whose encoding the first release guessed.
func (f *Folder) convertText(ctx context.Context) error {
	if err := convertSettings(f.Dir, f.Settings); err != nil {
		return err
	}
	return convertBots(ctx, f.Dir, f.DB)
}

func convertSettings(dir *datadir.Dir, path string) error {
	if err := convertInPlace(dir, path); err != nil {
		return err
	}
	maps, err := settings.MapFiles(path)
	for i := 0; i < len(maps) && err == nil; i++ {
		err = convertInPlace(dir, maps[i])
	}
	return err
}

// convertInPlace rewrites one of the organiser's files, if it needs that, and keeps the original beside it.
func convertInPlace(dir *datadir.Dir, path string) error {
	original, err := os.ReadFile(path)
	if err != nil {
		return fileio.Unreadable(path, err)
	}
	text, changed := toUTF8(original)
	if !changed {
		return nil
	}
	if err := rewrite(path, originalSuffix, text); err != nil {
		return fmt.Errorf("%s is not UTF-8, and could not be converted (%w); save it as UTF-8, or let bout write there", path, err)
	}
	dir.Log.Info("converted a file to UTF-8", "file", path, "original", path+originalSuffix)
	return nil
}

// rewrite replaces one of the organiser's files, and keeps the original beside it, under a suffix.
func rewrite(path, suffix string, text []byte) error {
	original, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	info, err := os.Stat(path)
	if err == nil {
		err = os.WriteFile(path+suffix, original, 0o600)
	}
	if err == nil {
		err = fileio.WriteAtomic(path, func(w io.Writer) error {
			_, err := w.Write(text)
			return err
		})
	}
	if err == nil {
		err = os.Chmod(path, info.Mode().Perm())
	}
	return err
}
