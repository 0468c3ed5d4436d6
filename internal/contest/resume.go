package contest

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/contest/teams"
	"github.com/bout-arena/bout/internal/fileio"
)

// loadSettings reads the settings, and first writes the defaults for a new contest that has none.
func (c *Contest) loadSettings(o Options, path string) (err error) {
	if _, err := os.Stat(path); o.Config == "" && errors.Is(err, fs.ErrNotExist) {
		if _, err := os.Stat(c.dir.Path(store.FileName)); err == nil {
			// The defaults might be other rules, and would then start the ratings afresh.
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
	c.settings, c.game, err = settings.Load(path, o.Games, o.Game)
	return err
}

// resume brings the database into line with the settings, and queues again what a stop interrupted.
func (c *Contest) resume(tx *store.Tx) error {
	state, terms := tx.ReadState(), c.settings.Terms
	if state.Game != "" && state.Game != terms.Game {
		return fmt.Errorf("%s holds a contest of %s, not of %s; use another folder", c.Dir(), state.Game, terms.Game)
	}
	hash := fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%d %d %s", terms.GameVersion, c.settings.Seats, terms.Rules)))
	if hash != state.Terms {
		if state.Epoch > 0 {
			tx.Audit("start-ratings-afresh", "", "the rules, the seats or the game's version changed")
		}
		state.Game, state.Terms = terms.Game, hash
		state.Epoch++
		tx.StartEpoch(state.Epoch)
	}
	teams.AddHouseBots(tx, c.game.HouseNames())
	tx.SetLadderHouse(c.settings.Ladder.House)
	if state.FrozenSince(c.settings.Deadline.Time, tx.Now()) == 0 {
		tx.UnfreezeEntries()
	}
	tx.SaveState(state)
	tx.RequeueBuilds()
	tx.RequeueServerFaults()
	return nil
}
