package contest

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/contest/store"
)

// trial is what new settings have done in a transaction, in words.
type trial struct {
	epoch    int
	effects  effects
	outcome  api.SettingsOutcome
	refusals []string
}

// gist leaves out the counts, which change from moment to moment.
func (t trial) gist() string {
	kinds := []string{t.outcome.Announcement}
	for _, e := range slices.Concat(t.effects, t.outcome.Effects) {
		kinds = append(kinds, e.Kind)
	}
	return fmt.Sprintf("%q", kinds)
}

type effects []api.SettingsEffect

func (e *effects) add(kind, format string, args ...any) {
	*e = append(*e, api.SettingsEffect{Kind: kind, Text: fmt.Sprintf(format, args...)})
}

// try reconciles the database with the next settings, and describes that.
func (r *Reconfiguration) try(tx *store.Tx, next *settings.Settings, choice api.RatingsChoice) (trial, error) {
	c := r.c
	was, before, entries := c.Settings(), c.db.State(), tx.Entries()
	changes, rated := was.Changes(next), tx.CountRated(before.Epoch)/was.Seats
	t := trial{effects: effects{}, outcome: api.SettingsOutcome{Ratings: choice}, refusals: []string{}}
	if choice == "" && rated == 0 {
		choice = api.ResetRatings // There are none to lose.
	}
	done, err := c.reconcile(tx, next, choice, c.Scheduler.RunningMatches())
	if err != nil {
		return t, err
	}
	t.epoch, t.outcome.Announcement, t.outcome.Effects = done.state.Epoch, done.announcement, ratingsEffects(done, rated)
	t.effects.addOpening(tx.Now().Time(), was, next, done)
	t.effects.addEntries(tx, before.FrozenSince(was.Deadline.Time, tx.Now()), done.state.FrozenSince(next.Deadline.Time, tx.Now()), entries)
	t.addTournaments(tx.Now().Time(), before, was, next, sandboxChanges(changes))
	if was.Terms.Clock != next.Terms.Clock {
		t.effects.add("clock", "Matches that start from now on have the new clock.")
	}
	if sandboxChanges(changes) {
		t.effects.add("sandbox", "Workers take up the new sandbox within seconds, and finish their jobs as they began them. No bot is tried again.")
	}
	if over := c.Matches.ReplayBytes() - int64(next.Limits.Replays); over > 0 && next.Limits.Replays < was.Limits.Replays {
		t.effects.add("replays-deleted", "The oldest replays, %s of them, are deleted for good.", settings.Size(over))
	}
	if next.Registration != was.Registration {
		t.effects.add("registration", "Registration is %s from now on. Teams that have registered stay.", map[settings.Registration]string{
			settings.Open: "open", settings.Invite: "by invitation", settings.Closed: "closed",
		}[next.Registration])
	}
	return t, nil
}

func sandboxChanges(changes []api.SettingChange) bool {
	return slices.ContainsFunc(changes, func(c api.SettingChange) bool {
		return strings.HasPrefix(c.Key, "sandbox.") && c.Key != "sandbox.libraries"
	})
}

func ratingsEffects(done reconciled, rated int) effects {
	e := effects{}
	switch done.ratings {
	case ratingsUntouched:
		return e
	case ratingsKept:
		e.add("ratings-kept", "The ratings are kept: the ladder's results so far (%d) count under the new rules, and are not played again.", rated)
		e.add("queue", "Matches that wait are played under the new rules. Those that are running finish under the old, and count.")
		return e
	case ratingsAfresh:
		e.add("ratings-reset", "The ratings start again. The ladder's results so far (%d) no longer count, unless you go back to their rules.", rated)
	case ratingsRestored:
		e.add("ratings-restored", "The ratings go back to those that these rules had before. The ladder's results since then (%d) no longer count.", rated)
	}
	e.add("queue", "The ladder's waiting matches (%d) are dropped, and waiting trials and challenges (%d) are played under the new rules. "+
		"Running matches finish, and count only under the old.", done.voided, done.moved)
	return e
}

func (e *effects) addOpening(now time.Time, was, next *settings.Settings, done reconciled) {
	switch wasSealed, sealed := was.CheckOpen(now) != nil, next.CheckOpen(now) != nil; {
	case wasSealed && !sealed:
		e.add("opens-now", "The contest opens at once: the game, its rules and its starters become public.")
	case sealed && !wasSealed:
		e.add("sealed", "The game is hidden from all but you until %s, and teams cannot push until then.", next.Opens.Time.Format(time.RFC3339))
	}
	if done.retracted > 0 {
		e.add("patches-retracted", "Earlier announcements of changes to the rules (%d) are deleted, since they tell of the game.", done.retracted)
	}
}

// addEntries takes the times at which the entries froze, before and after, and the entries as they were.
func (e *effects) addEntries(tx *store.Tx, was, now store.Millis, before []store.FrozenEntry) {
	versions, changed := map[int64]int64{}, 0
	for _, entry := range before {
		versions[entry.Team] = entry.Version
	}
	for _, entry := range tx.Entries() {
		if versions[entry.Team] != entry.Version {
			changed++
		}
	}
	switch at := now.Time().Format(time.RFC3339); {
	case was == now:
	case was == 0:
		e.add("entries-freeze", "The entries freeze at once, as they stood at %s. Teams whose entry changes: %d.", at, changed)
	case now == 0:
		e.add("entries-open", "The entries open again, and follow the active versions. Teams whose entry changes: %d.", changed)
	default:
		e.add("entries-move", "The entries stay frozen, but as of %s. Teams whose entry changes: %d.", at, changed)
	}
}

// addTournaments refuses what would be unfair to a tournament that is under way, or could not reach it.
func (t *trial) addTournaments(now time.Time, state *store.State, was, next *settings.Settings, sandbox bool) {
	patched, started := hashTerms(was) != hashTerms(next), map[*settings.Tournament]bool{}
	for _, f := range state.Tournaments {
		if started[next.Tournament(f.Name)] = f.Phase != ""; f.Phase == "" || f.VisiblePhase(true) == api.FinalsRevealed {
			continue
		}
		refuse := func(why string) { t.refusals = append(t.refusals, fmt.Sprintf("the tournament %q %s", f.Name, why)) }
		if was.TournamentChanged(next, f.Name) {
			refuse("has started, so its settings cannot change; cancel it first, or leave them as they were")
		}
		if sandbox && f.Phase == api.FinalsPlaying && !f.Paused {
			refuse("is being played, and its matches would have different sandboxes; wait for it, or pause it first")
		}
		if patched && f.Phase == api.FinalsSettling {
			refuse("is waiting for the ladder to seed it, so the ladder's rules cannot change; wait until it is being played, or cancel it")
		} else if patched || was.Terms.Clock != next.Terms.Clock {
			t.effects.add("tournament-unchanged", "The tournament %q has started, and keeps the rules and the clock that it began with.", f.Name)
		}
	}
	passed := func(of *settings.Tournament) bool {
		return of != nil && !of.Deadline.IsZero() && !now.Before(of.Deadline.Time)
	}
	for i := range next.Tournaments {
		switch after, before := &next.Tournaments[i], was.Tournament(next.Tournaments[i].Name); {
		case started[after]:
		case passed(after) && (before == nil || !before.Deadline.Time.Equal(after.Deadline.Time)):
			t.effects.add("tournament-freezes", "The entries of %q are at once those of %s.", after.Name, after.Deadline.Time.Format(time.RFC3339))
		case passed(before) && !passed(after):
			t.effects.add("tournament-opens", "The entries of %q are no longer those of the deadline that has passed.", after.Name)
		}
	}
}
