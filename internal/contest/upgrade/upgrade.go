// Package upgrade brings the files of a data folder up to date, as the store's migrations do its
// database. A migration asks for a step by adding its name to the table pending_upgrades. A step that
// was interrupted runs again, so each is safe to repeat.
package upgrade

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/bout-arena/bout/internal/contest/datadir"
	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/fileio"
)

const (
	// toUTF8Step converts the text files whose encoding the first release guessed.
	toUTF8Step = "utf-8"
	// originalSuffix ends the name under which a converted file is kept as it was.
	originalSuffix = ".before-utf-8"
)

// Run takes the pending steps for a data folder, whose settings are at settingsPath. It comes before
// the settings are loaded, and does nothing to a folder that has no contest yet.
func Run(ctx context.Context, dir *datadir.Dir, settingsPath string, options store.Options) (err error) {
	if !hasContent(dir.Path(store.FileName)) || !hasContent(settingsPath) {
		return nil
	}
	db, err := store.Open(ctx, dir.Root, options)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	pending, err := store.Get(ctx, db, func(tx *store.Tx) (bool, error) { return tx.UpgradePending(toUTF8Step), nil })
	if err != nil || !pending {
		return err
	}
	if err := convertSettings(dir, settingsPath); err != nil {
		return err
	}
	if err := convertBots(ctx, dir, db); err != nil {
		return err
	}
	return db.Write(ctx, func(tx *store.Tx) error {
		tx.FinishUpgrade(toUTF8Step)
		return nil
	})
}

func hasContent(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Size() > 0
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
	info, err := os.Stat(path)
	if err == nil {
		err = os.WriteFile(path+originalSuffix, original, 0o600)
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
	if err != nil {
		return fmt.Errorf("%s is not UTF-8, and could not be converted (%w); save it as UTF-8, or let bout write there", path, err)
	}
	dir.Log.Info("converted a file to UTF-8", "file", path, "original", path+originalSuffix)
	return nil
}
