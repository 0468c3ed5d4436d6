package contest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/fileio"
	"github.com/bout-arena/bout/internal/text/program"
)

// openStore never starts a new contest in a used folder, which would overwrite the old one's replays.
func (c *Contest) openStore(ctx context.Context, o Options) (err error) {
	c.db, err = store.Open(ctx, c.Dir(), store.Options{Now: o.Now, Log: o.Log, MustHoldContest: c.dir.Used(), KeepOriginal: true})
	if errors.Is(err, store.ErrEmpty) || errors.Is(err, store.ErrDamaged) {
		return fmt.Errorf("%w; put a sound copy back, or keep this folder and unpack a backup with `%s admin restore BACKUP --data NEW`; a new contest needs a new folder",
			err, program.Name())
	}
	return err
}

// loadSettings reads the settings, and first writes the defaults for a new contest that has none.
func (c *Contest) loadSettings(o Options, path string) error {
	if _, err := os.Stat(path); o.Config == "" && errors.Is(err, fs.ErrNotExist) {
		if c.db != nil {
			// The defaults might be other rules, and would then reset the ratings.
			return fmt.Errorf("%s holds a contest but no %s; name its settings with --config, or put them there", o.Dir, settings.FileName)
		}
		if o.Game == "" {
			return fmt.Errorf("%s has no %s; add --game to start a new contest there", o.Dir, settings.FileName)
		}
		g, err := o.Games.Find(o.Game)
		if err != nil {
			return err
		}
		if err := os.MkdirAll(c.Dir(), 0o700); err != nil {
			return fmt.Errorf("make the data folder: %w", err)
		}
		if err := fileio.WriteAtomic(path, func(w io.Writer) error { return settings.WriteDefault(w, g) }); err != nil {
			return err
		}
	}
	loaded, game, err := settings.Load(path, o.Games, o.Game)
	c.settings.Store(loaded)
	c.game = game
	return err
}

// resume brings the database into line with the settings, and queues again what a stop interrupted.
func (c *Contest) resume(tx *store.Tx, o Options) error {
	config := c.Settings()
	if held := tx.ReadState().Game; held != "" && held != config.Terms.Game {
		return fmt.Errorf("%s holds a contest of %s, not of %s; use another folder", c.Dir(), held, config.Terms.Game)
	}
	if _, err := c.reconcile(tx, config, o.ratings(), nil); err != nil {
		return err
	}
	tx.RequeueBuilds()
	tx.RequeueServerFaults()
	known := func(id api.MatchID) bool { return tx.Match(id) != nil || !tx.OK() }
	return c.dir.SetAsideReplays(known, fmt.Sprintf(".unknown-%d", tx.Now()))
}

func (o Options) ratings() api.RatingsChoice {
	switch {
	case o.KeepRatings:
		return api.KeepRatings
	case o.ResetRatings:
		return api.ResetRatings
	}
	return ""
}
