// Package finals freezes the entries, plays the finals' stages in secret, and reveals them round by
// round. Package tournament does the pairing. The plan is in the contest's state, and the matches are rows.
package finals

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/ladder"
	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/tournament"
)

// Service runs a contest's finals.
type Service struct {
	db     *store.Store
	config settings.Current
	ladder *ladder.Service
	// slots returns how many matches can be played at once.
	slots func() int
	// current caches the stage in play, or is nil. The store's write lock guards it.
	current *stage
	// public caches what everyone but the organiser sees.
	public atomic.Pointer[snapshot]
}

// New returns the service, once the stored finals allow for every disqualification. slots says how many
// matches can be played at once.
func New(ctx context.Context, db *store.Store, config settings.Current, l *ladder.Service, slots func() int) (*Service, error) {
	s := &Service{db: db, config: config, ladder: l, slots: slots}
	return s, db.Write(ctx, func(tx *store.Tx) error {
		s.TeamsChanged(tx)
		return nil
	})
}

// Freeze fixes each team's entry for the finals, as the deadline does. Pushes that are on their way
// still count, and practice goes on.
func (s *Service) Freeze(ctx context.Context, who auth.Caller) error {
	return auth.AdminChangeState(ctx, s.db, who, func(tx *store.Tx, state *store.State) error {
		s.freeze(tx, state)
		return nil
	})
}

func (s *Service) freeze(tx *store.Tx, state *store.State) {
	if state.FrozenAt == 0 {
		state.FrozenAt = cmp.Or(state.FrozenSince(s.config().Deadline.Time, tx.Now()), tx.Now())
		tx.Audit("freeze", "", "")
	}
}

// Unfreeze has the entries follow the active versions again.
func (s *Service) Unfreeze(ctx context.Context, who auth.Caller) error {
	return auth.AdminChangeState(ctx, s.db, who, func(tx *store.Tx, state *store.State) error {
		switch state.FrozenAt = 0; {
		case state.Finals.Phase != "":
			return api.Errorf(api.ErrConflict, "the finals have started; cancel them first")
		case state.FrozenSince(s.config().Deadline.Time, tx.Now()) != 0:
			return api.Errorf(api.ErrConflict, "the deadline has passed; move it in contest.toml, and restart the server")
		}
		tx.UnfreezeEntries()
		s.ladder.TeamsChanged(tx)
		tx.Audit("unfreeze", "", "")
		return nil
	})
}

// Start freezes the entries if they are not frozen, and has the stages of the settings played in
// secret. The first is seeded once the ladder has settled, or with Now, from the ladder as it stands.
// Calling it again with Now stops the waiting.
func (s *Service) Start(ctx context.Context, who auth.Caller, how api.FinalsStart) error {
	return auth.AdminChangeState(ctx, s.db, who, func(tx *store.Tx, state *store.State) error {
		if state.Finals.Phase == api.FinalsSettling && how.Now {
			state.Finals.SkipSettling = true
			if state.Paused.Reason != "" {
				state.Paused.Finals, state.Paused.Reason = false, ""
			}
			tx.Audit("start-finals", "", "without waiting for the ladder")
			return nil
		}
		if state.Finals.Phase != "" {
			return api.Errorf(api.ErrConflict, "the finals have started already; cancel them to start again")
		}
		s.freeze(tx, state)
		state.Finals.Phase, state.Finals.SkipSettling, state.Finals.Stages = api.FinalsSettling, how.Now, s.planStages()
		tx.RequeueServerFaults()
		s.ladder.Unblock()
		entries := tx.CountEntrants()
		plan, err := s.estimate(tx, &state.Finals, entries)
		if err != nil {
			return err
		}
		if plan.Seconds > maxSeconds && !how.Force {
			return api.Errorf(api.ErrConflict, "the finals would take %v, which is more than a day; set fewer entrants or another format under "+
				"[[finals]] in contest.toml, add workers, or start them all the same with --force", plan)
		}
		state.Finals.Plan, state.Finals.Block, state.Finals.Disqualified = plan, tx.NextFinalsBlock(), tx.DisqualifiedTeams()
		tx.Audit("start-finals", "", fmt.Sprintf("%d entries", entries))
		return nil
	})
}

func (s *Service) planStages() (plans []store.Stage) {
	for i, c := range s.config().Finals {
		plans = append(plans, store.Stage{
			Name: c.Name, Format: c.Format, Entrants: c.Entrants, Seats: c.Seats, Games: c.Games, Rounds: c.Rounds, Against: c.Against,
			Terms: c.Terms, Seed: engine.RandomSeed(), Scoring: tournament.CurrentScoring,
			Maps: c.Pool, MinSeats: c.MinSeats, Advance: c.Advance, OneWinner: i == len(s.config().Finals)-1,
		})
	}
	return plans
}

// Cancel voids and hides all the finals' matches, so that they can be started again. The entries stay frozen.
func (s *Service) Cancel(ctx context.Context, who auth.Caller) error {
	return auth.AdminChangeState(ctx, s.db, who, func(tx *store.Tx, state *store.State) error {
		if state.Finals.Phase == "" {
			return api.Errorf(api.ErrConflict, "the finals have not started")
		}
		drop(tx, "the finals were cancelled", tx.MatchesAfterRound(0, 0))
		state.Finals, state.Paused.Finals, state.Paused.Reason, s.current = store.Finals{Revision: state.Finals.Revision}, false, "", nil
		tx.Audit("cancel-finals", "", "")
		return nil
	})
}

// Reopen undoes all that may follow from a finals match that is to be played again: its round is
// hidden again, and the pairing's tie-breaks, the later rounds and the later stages are dropped.
func (s *Service) Reopen(tx *store.Tx, m *store.Match) {
	state := tx.ReadState()
	why := fmt.Sprintf("match %d, on which it depended, was played again", m.ID)
	drop(tx, why, tx.MatchesAfterRound(m.Stage, m.Round))
	round := tx.RoundMatches(m.Stage, m.Round)
	hide(tx, slices.DeleteFunc(slices.Clone(round), func(other *store.Match) bool { return other.Hidden }))
	if st := loadStage(tx, state, m.Stage, true); st != nil {
		due := map[string]bool{}
		for next, ok := st.Next(); ok; next, ok = st.Next() {
			due[next.ID] = true
		}
		unplaced := st.Unplaced()
		drop(tx, why, slices.DeleteFunc(round, func(other *store.Match) bool {
			return due[other.Slot] || other.State == api.Done && !slices.Contains(unplaced, other.Slot)
		}))
	}
	s.rewind(tx, state, m.Stage, m.Round)
	tx.SaveState(state)
}

// rewind has the finals go on from a round, which is hidden. The caller drops the matches that are to be played again.
func (s *Service) rewind(tx *store.Tx, state *store.State, number, round int) {
	for i := number - 1; i < len(state.Finals.Stages); i++ {
		plan := &state.Finals.Stages[i]
		if plan.LastRound, plan.Revealed = 0, min(plan.Revealed, round-1); i >= number {
			plan.Field, plan.Revealed = nil, 0
		}
	}
	state.Finals.Phase, state.Finals.Block, s.current = api.FinalsPlaying, tx.NextFinalsBlock(), nil
	tx.OnRollback(s.forgetStage)
}

// drop takes matches out of their stage. Their results and replays stay, for the organiser.
func drop(tx *store.Tx, why string, matches []*store.Match) {
	for _, m := range matches {
		m.State, m.Stage, m.Problem = api.Void, 0, why
	}
	hide(tx, matches)
}

// hide saves matches as hidden, and then takes back what the public ones earned.
func hide(tx *store.Tx, matches []*store.Match) {
	var public []*store.Match
	for _, m := range matches {
		if !m.Hidden {
			public = append(public, m)
		}
		m.Hidden = true
		tx.SaveMatch(m)
	}
	for _, m := range public {
		tx.RevokeAchievements(m)
	}
}
