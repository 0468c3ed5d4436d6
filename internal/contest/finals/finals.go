// Package finals runs a contest's tournaments: it freezes each one's entries, plays its stages in secret, and
// reveals them round by round. Package tournament does the pairing. The plans are in the contest's state, and
// the matches are rows. A method that takes a tournament's name takes "" where there is only one.
package finals

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/ladder"
	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/tournament"
)

// Service runs a contest's tournaments.
type Service struct {
	db     *store.Store
	config settings.Current
	ladder *ladder.Service
	// slots returns how many matches can be played at once.
	slots func() int
	// current caches each tournament's stage in play, by its id, and turn is the id of the one that last
	// queued a match. The store's write lock guards them.
	current map[int]*stage
	turn    int
	// public caches what everyone but the organiser sees: a *snapshot by each tournament's name.
	public sync.Map
}

// New returns the service, once the stored finals allow for every disqualification. slots says how many
// matches can be played at once.
func New(ctx context.Context, db *store.Store, config settings.Current, l *ladder.Service, slots func() int) (*Service, error) {
	s := &Service{db: db, config: config, ladder: l, slots: slots, current: map[int]*stage{}}
	return s, db.Write(ctx, func(tx *store.Tx) error {
		s.TeamsChanged(tx)
		return nil
	})
}

// Start freezes a tournament's entries if they are not frozen, and has its stages played in secret. The
// first is seeded once the ladder has settled, or with Now, from the ladder as it stands.
// Calling it again with Now stops the waiting.
func (s *Service) Start(ctx context.Context, who auth.Caller, name string, how api.FinalsStart) error {
	return s.change(ctx, who, name, func(tx *store.Tx, state *store.State, f *store.Finals) error {
		if f.Phase == api.FinalsSettling && how.Now {
			f.SkipSettling = true
			if f.Reason != "" {
				f.Paused, f.Reason = false, ""
			}
			tx.Audit("start-finals", subject(f), "without waiting for the ladder")
			return nil
		}
		if f.Phase != "" {
			return api.Errorf(api.ErrConflict, "%s have started already; cancel them to start again", title(f))
		}
		s.freeze(tx, state, f)
		if err := s.endExtensions(tx, state, f, how.Force); err != nil {
			return err
		}
		f.Phase, f.SkipSettling, f.Stages = api.FinalsSettling, how.Now, planStages(s.config(), f)
		tx.RequeueServerFaults()
		s.ladder.Unblock()
		entrants := slices.DeleteFunc(tx.Entrants(f), func(e store.Entrant) bool { return e.Entry.ID == 0 && !e.Pending })
		shareMaps(f.Stages, len(entrants))
		plan, err := s.estimate(tx, f, entrants)
		if err != nil {
			return err
		}
		if plan.Seconds > maxSeconds && !how.Force {
			return api.Errorf(api.ErrConflict, "%s would take %v, which is more than a day; give their stages fewer entrants or another format "+
				"in contest.toml, add workers, or start them all the same with --force", title(f), plan)
		}
		f.Plan, f.Block, f.Disqualified = plan, tx.NextFinalsBlock(f.ID), tx.DisqualifiedTeams()
		tx.Audit("start-finals", subject(f), fmt.Sprintf("%d entries", len(entrants)))
		return nil
	})
}

// planStages is for a tournament that is in the settings.
func planStages(config *settings.Settings, f *store.Finals) (plans []store.Stage) {
	stages := config.Tournament(f.Name).Stages
	for i, c := range stages {
		plans = append(plans, store.Stage{
			Name: c.Name, Format: c.Format, Entrants: c.Entrants, Seats: c.Seats, Games: c.Games, Rounds: c.Rounds, Against: c.Against,
			Terms: c.Terms, Seed: engine.RandomSeed(), Scoring: tournament.CurrentScoring,
			Maps: c.Pool, MinSeats: c.MinSeats, Advance: c.Advance, OneWinner: i == len(stages)-1, DealMaps: c.SecretMaps,
		})
		if c.Format == tournament.Heats && i < len(stages)-1 {
			plans[i].Qualify = stages[i+1].Entrants
		}
	}
	return plans
}

// Cancel voids and hides all of a tournament's matches, so that it can be started again. The entries stay frozen.
func (s *Service) Cancel(ctx context.Context, who auth.Caller, name string) error {
	return s.change(ctx, who, name, func(tx *store.Tx, _ *store.State, f *store.Finals) error {
		if f.Phase == "" {
			return api.Errorf(api.ErrConflict, "%s have not started", title(f))
		}
		drop(tx, "the finals were cancelled", tx.MatchesAfterRound(f.ID, 0, 0))
		*f = store.Finals{ID: f.ID, Name: f.Name, FrozenAt: f.FrozenAt}
		delete(s.current, f.ID)
		tx.Audit("cancel-finals", subject(f), "")
		return nil
	})
}

// Reopen undoes all that may follow from a finals match that is to be played again: its round is
// hidden again, and the pairing's tie-breaks, the later rounds and the later stages are dropped.
func (s *Service) Reopen(tx *store.Tx, m *store.Match) {
	state := tx.ReadState()
	f := state.Tournaments[m.Tournament]
	why := fmt.Sprintf("match %d, on which it depended, was played again", m.ID)
	drop(tx, why, tx.MatchesAfterRound(f.ID, m.Stage, m.Round))
	round := tx.RoundMatches(f.ID, m.Stage, m.Round)
	hide(tx, slices.DeleteFunc(slices.Clone(round), func(other *store.Match) bool { return other.Hidden }))
	if st := loadStage(tx, f, m.Stage, true); st != nil {
		due := map[string]bool{}
		for next, ok := st.Next(); ok; next, ok = st.Next() {
			due[next.ID] = true
		}
		unplaced := st.Unplaced()
		drop(tx, why, slices.DeleteFunc(round, func(other *store.Match) bool {
			return due[other.Slot] || other.State == api.Done && !slices.Contains(unplaced, other.Slot)
		}))
	}
	s.rewind(tx, f, m.Stage, m.Round)
	tx.SaveState(state)
}

// rewind has a tournament go on from a round, which is hidden. The caller drops the matches that are to be played again.
func (s *Service) rewind(tx *store.Tx, f *store.Finals, number, round int) {
	for i := number - 1; i < len(f.Stages); i++ {
		plan := &f.Stages[i]
		if plan.LastRound, plan.Revealed = 0, min(plan.Revealed, round-1); i >= number {
			plan.Field, plan.Revealed = nil, 0
		}
	}
	f.Phase, f.Block = api.FinalsPlaying, tx.NextFinalsBlock(f.ID)
	delete(s.current, f.ID)
	tx.OnRollback(s.forgetStages)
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
