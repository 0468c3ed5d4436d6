package contest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/contest/teams"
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
func (c *Contest) resume(tx *store.Tx, resetRatings bool) error {
	state, terms := tx.ReadState(), c.Settings().Terms
	if state.Game != "" && state.Game != terms.Game {
		return fmt.Errorf("%s holds a contest of %s, not of %s; use another folder", c.Dir(), state.Game, terms.Game)
	}
	frozen := state.FrozenSince(c.Settings().Deadline.Time, tx.Now()) != 0
	if err := c.enterEpoch(tx, state, resetRatings || !frozen); err != nil {
		return err
	}
	if state.Clock != nil && *state.Clock != terms.Clock {
		tx.Audit("change-clock", "", fmt.Sprintf("from %+v to %+v", state.Clock.Clock(), terms.Clock.Clock()))
	}
	teams.AddHouseBots(tx, c.game.HouseNames())
	c.followDeadline(tx, state)
	tx.SetLadderHouse(c.Settings().Ladder.House)
	state.Game, state.Clock = terms.Game, &terms.Clock
	tx.SaveState(state)
	tx.RequeueBuilds()
	tx.RequeueServerFaults()
	known := func(id api.MatchID) bool { return tx.Match(id) != nil || !tx.OK() }
	return c.dir.SetAsideReplays(known, fmt.Sprintf(".unknown-%d", tx.Now()))
}

// enterEpoch moves the state to the epoch of the settings' terms: the one that had them before, or a new one.
func (c *Contest) enterEpoch(tx *store.Tx, state *store.State, mayReset bool) error {
	hash := store.HashTerms(c.Settings().Terms.GameVersion, c.Settings().Seats, c.Settings().AllRules())
	if hash == state.Terms {
		return nil
	}
	earlier := tx.EpochOf(hash)
	// Going back to rules that were played less than the present ones, as a typo was, is a reset too.
	if state.Epoch > 0 && !mayReset && (earlier == 0 || tx.CountRated(earlier) < tx.CountRated(state.Epoch)) {
		return errors.New("the entries are frozen, and the rules, the seats or the game's version have changed, which would reset the ratings that seed the finals; " +
			"undo the change, or confirm it by starting once with --reset-ratings")
	}
	if earlier != 0 {
		tx.Audit("restore-ratings", "", fmt.Sprintf("the rules, the seats and the game's version are again those of epoch %d", earlier))
		state.Epoch, state.Terms = earlier, hash
		tx.StartEpoch(earlier)
		tx.RestoreRanks(earlier)
		return nil
	}
	if state.Epoch > 0 {
		tx.Audit("start-ratings-afresh", "", "the rules, the seats or the game's version changed; going back brings the old ratings back")
	}
	state.Epoch, state.Terms = tx.LastEpoch()+1, hash
	tx.AddEpoch(state.Epoch, hash)
	tx.StartEpoch(state.Epoch)
	return nil
}

// followDeadline makes the entries those of a deadline that has moved, until the finals start. The
// entries of the one before are kept, in case the change is a mistake.
func (c *Contest) followDeadline(tx *store.Tx, state *store.State) {
	deadline := c.Settings().Deadline.Time
	was, now := state.FrozenSince(state.Deadline.Time(), tx.Now()), state.FrozenSince(deadline, tx.Now())
	if state.Clock == nil && now != 0 {
		// Format 1 stored neither the clock nor the deadline, and its entries stay as they are.
		was = now
	}
	if state.Deadline = 0; !deadline.IsZero() {
		state.Deadline = store.Millis(deadline.UnixMilli())
	}
	if now != 0 && (now == was || state.EntriesInUse()) {
		return
	}
	entries, earlier := tx.Entries(), state.Thaw
	if was != 0 {
		state.Thaw = &store.Thaw{Deadline: was, Entries: entries}
	}
	switch {
	case now == 0:
		if tx.UnfreezeEntries(); was != 0 {
			tx.Audit("thaw", "", "the deadline of "+was.Time().Format(time.RFC3339)+" was lifted; putting it back brings its entries back")
		}
	case earlier != nil && earlier.Deadline == now:
		tx.FreezeEntries(now, earlier.Entries)
		tx.Audit("restore-entries", "", "the deadline is again "+now.Time().Format(time.RFC3339))
	case len(entries) > 0:
		tx.FreezeEntries(now, entries)
		tx.Audit("move-deadline", "", "the entries are now those of "+now.Time().Format(time.RFC3339))
	}
}
