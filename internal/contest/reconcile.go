package contest

import (
	"fmt"
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/contest/teams"
)

// ratingsFate is what a change of the settings did to the ratings.
type ratingsFate int

const (
	ratingsUntouched ratingsFate = iota
	ratingsKept
	ratingsAfresh
	ratingsRestored
)

// reconciled is what reconcile did.
type reconciled struct {
	state   *store.State
	ratings ratingsFate
	// voided counts the ladder's queued matches that were dropped, and moved the trials and challenges that now wait for the new rules.
	voided, moved int64
	// announcement may be "". retracted counts the earlier ones that would have told of a game that is now sealed.
	announcement string
	retracted    int
}

// reconcile brings the database into line with some settings, at a start and at a live change alike. It
// changes nothing in memory, so a preview can roll it back. The choice may be "". The running matches end as they began.
func (c *Contest) reconcile(tx *store.Tx, config *settings.Settings, choice api.RatingsChoice, running []api.MatchID) (done reconciled, err error) {
	state, terms := tx.ReadState(), config.Terms
	if done.ratings, err = enterEpoch(tx, state, config, choice); err != nil {
		return done, err
	}
	done.voided, done.moved = tx.LeaveOtherEpochs(state.Epoch, running)
	if state.Clock != nil && *state.Clock != terms.Clock {
		tx.Audit("change-clock", "", fmt.Sprintf("from %+v to %+v", state.Clock.Clock(), terms.Clock.Clock()))
	}
	teams.AddHouseBots(tx, c.game.HouseNames())
	followDeadline(tx, state, config.Deadline.Time)
	tx.SetLadderHouse(config.Ladder.House)
	if err := c.publish(tx, state, config, &done); err != nil {
		return done, err
	}
	state.Game, state.Clock, done.state = terms.Game, &terms.Clock, state
	tx.SaveState(state)
	return done, nil
}

func hashTerms(config *settings.Settings) string {
	return store.HashTerms(config.Terms.GameVersion, config.Seats, config.AllRules())
}

// enterEpoch moves the state to the epoch of the settings' terms: the present one if its ratings are
// kept, else the one that had those terms before, or a new one.
func enterEpoch(tx *store.Tx, state *store.State, config *settings.Settings, choice api.RatingsChoice) (ratingsFate, error) {
	hash := hashTerms(config)
	if hash == state.Terms {
		return ratingsUntouched, nil
	}
	earlier, seats := tx.EpochOf(hash), tx.RatedSeats(state.Epoch)
	frozen := state.FrozenSince(config.Deadline.Time, tx.Now()) != 0
	switch state.Terms = hash; {
	case choice == api.KeepRatings && seats != 0 && seats != config.Seats:
		return 0, api.Errorf(api.ErrConflict, "ratings from matches of %d bots cannot be kept for matches of %d; reset them, or keep the seats", seats, config.Seats)
	case choice == api.KeepRatings && seats != 0, choice == "" && earlier != 0 && earlier == state.Epoch:
		tx.Audit("keep-ratings", "", "the rules or the game's version changed, and the results so far still count")
		tx.SetEpoch(state.Epoch, hash)
		return ratingsKept, nil
	// Going back to rules that were played less than the present ones, as a typo was, is a reset too.
	case choice == "" && frozen && state.Epoch > 0 && (earlier == 0 || tx.CountRated(earlier) < tx.CountRated(state.Epoch)):
		return 0, api.Errorf(api.ErrConflict, "the entries are frozen, and the rules, the seats or the game's version have changed, which would reset the ratings that seed the finals; "+
			"undo the change, or confirm it by starting once with --reset-ratings, or with --keep-ratings")
	case earlier != 0 && earlier != state.Epoch:
		tx.Audit("restore-ratings", "", fmt.Sprintf("the rules, the seats and the game's version are again those of epoch %d", earlier))
		state.Epoch = earlier
		tx.RankActiveVersions()
		tx.RestoreRanks(earlier)
		return ratingsRestored, nil
	}
	if state.Epoch > 0 {
		tx.Audit("start-ratings-afresh", "", "the rules, the seats or the game's version changed; going back brings the old ratings back")
	}
	state.Epoch = tx.LastEpoch() + 1
	tx.SetEpoch(state.Epoch, hash)
	tx.RankActiveVersions()
	return ratingsAfresh, nil
}

// followDeadline makes the entries those of a deadline that has moved, until the finals start. The
// entries of the one before are kept, in case the change is a mistake.
func followDeadline(tx *store.Tx, state *store.State, deadline time.Time) {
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
