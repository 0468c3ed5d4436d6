package finals

import (
	"cmp"
	"context"
	"slices"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/contest/store"
)

// frozenSince returns when a tournament's entries froze for teams without an extension, or 0 if they have not.
func frozenSince(config *settings.Settings, state *store.State, f *store.Finals, now store.Millis) store.Millis {
	switch {
	case !f.HasOwnEntries():
		return state.FrozenSince(config.Deadline.Time, now)
	case f.Deadline != 0 && f.Deadline <= cmp.Or(f.FrozenAt, now):
		return f.Deadline
	}
	return f.FrozenAt
}

// Freeze fixes each team's entry for a tournament, or with "", for all, as a deadline does. Pushes that
// are on their way still count, and practice goes on.
func (s *Service) Freeze(ctx context.Context, who auth.Caller, name string) error {
	if name != "" {
		return s.change(ctx, who, name, func(tx *store.Tx, state *store.State, f *store.Finals) error {
			s.freeze(tx, state, f)
			return nil
		})
	}
	return auth.AdminChangeState(ctx, s.db, who, func(tx *store.Tx, state *store.State) error {
		s.freezeContest(tx, state)
		for _, f := range list(s.config(), state) {
			s.freeze(tx, state, keep(state, f))
		}
		return nil
	})
}

// freeze fixes a tournament's entries. It leaves the contest's open while another tournament takes pushes.
func (s *Service) freeze(tx *store.Tx, state *store.State, f *store.Finals) {
	config := s.config()
	othersOpen := slices.ContainsFunc(list(config, state), func(other *store.Finals) bool {
		return other.ID != f.ID && frozenSince(config, state, other, tx.Now()) == 0
	})
	if !f.HasOwnEntries() && (!othersOpen || frozenSince(config, state, f, tx.Now()) != 0) {
		s.freezeContest(tx, state)
	} else if f.FrozenAt == 0 {
		f.FrozenAt = tx.Now()
		tx.Audit("freeze", subject(f), "")
	}
}

func (s *Service) freezeContest(tx *store.Tx, state *store.State) {
	if state.FrozenAt == 0 {
		state.FrozenAt = cmp.Or(state.FrozenSince(s.config().Deadline.Time, tx.Now()), tx.Now())
		tx.Audit("freeze", "", "")
	}
}

// Unfreeze has a tournament's entries follow the active versions again, or with "", the contest's and
// those of every tournament that has not started.
func (s *Service) Unfreeze(ctx context.Context, who auth.Caller, name string) error {
	if name != "" {
		return s.change(ctx, who, name, s.unfreeze)
	}
	return auth.AdminChangeState(ctx, s.db, who, func(tx *store.Tx, state *store.State) error {
		if all := list(s.config(), state); len(all) == 1 && all[0].HasOwnEntries() {
			if err := s.unfreeze(tx, state, keep(state, all[0])); err != nil || state.FrozenAt == 0 {
				return err
			}
		}
		for _, f := range state.Tournaments {
			if f.Phase == "" {
				f.FrozenAt = 0
			}
		}
		return s.unfreezeContest(tx, state)
	})
}

func (s *Service) unfreeze(tx *store.Tx, state *store.State, f *store.Finals) error {
	if f.Phase != "" {
		return errStarted(f)
	}
	f.FrozenAt = 0
	switch {
	case frozenSince(s.config(), state, f, tx.Now()) == 0:
		tx.Audit("unfreeze", subject(f), "")
		return nil
	case f.HasOwnEntries():
		return errPastDeadline
	}
	return s.unfreezeContest(tx, state)
}

func (s *Service) unfreezeContest(tx *store.Tx, state *store.State) error {
	for _, f := range state.Tournaments {
		if f.Phase != "" && !f.HasOwnEntries() {
			return errStarted(f)
		}
	}
	if state.FrozenAt = 0; state.FrozenSince(s.config().Deadline.Time, tx.Now()) != 0 {
		return errPastDeadline
	}
	tx.UnfreezeEntries()
	s.ladder.TeamsChanged(tx)
	tx.Audit("unfreeze", "", "")
	return nil
}

var errPastDeadline = api.Errorf(api.ErrConflict, "the deadline has passed; move it in contest.toml")

func errStarted(f *store.Finals) error {
	return api.Errorf(api.ErrConflict, "%s have started; cancel them first", title(f))
}

// EntriesOf lists a team's entries for the tournaments that admit it, or in which it was seeded.
func EntriesOf(tx *store.Tx, config *settings.Settings, state *store.State, team store.Team) (entries []api.Entry) {
	for _, f := range list(config, state) {
		e := api.Entry{Tournament: f.Name}
		if i := slices.IndexFunc(f.Seeding, func(seeded store.Finalist) bool { return seeded.Team == team.Name }); i >= 0 {
			e.Version, e.Frozen = tx.Version(f.Seeding[i].Version).Number, true
		} else if f.Seeding == nil && f.Admits(team.Tags) && team.House == "" {
			e.Version, e.Frozen = tx.EntryOf(f, team).Number, isFrozen(config, state, f, team, tx.Now())
		} else {
			continue
		}
		entries = append(entries, e)
	}
	return entries
}

// isFrozen reports whether it is too late for a team to change its entry.
func isFrozen(config *settings.Settings, state *store.State, f *store.Finals, team store.Team, now store.Millis) bool {
	if f.HasOwnEntries() {
		return f.Phase != "" || f.FrozenAt != 0 && team.Extension == 0 || f.Cutoff(team.Extension) <= now
	}
	return state.EntryFrozenSince(config.Deadline.Time, team.Extension, now) != 0
}

// entered returns those of the entrants that have an entry.
func entered(entrants []store.Entrant) (teams []store.Team) {
	for _, e := range entrants {
		if e.Entry.ID != 0 {
			teams = append(teams, e.Team)
		}
	}
	return teams
}
