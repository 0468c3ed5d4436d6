package finals

import (
	"context"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/store"
)

// snapshot describes the finals at one revision of the state.
type snapshot struct {
	revision int
	finals   api.Finals
}

// Get describes the finals, as far as the caller may see them.
func (s *Service) Get(ctx context.Context, who auth.Caller) (api.Finals, error) {
	if cached := s.public.Load(); cached != nil && !who.IsAdmin() && cached.revision == s.db.State().Finals.Revision {
		return cached.finals, nil
	}
	fresh, err := store.Get(ctx, s.db, func(tx *store.Tx) (snapshot, error) {
		state := tx.ReadState()
		return snapshot{state.Finals.Revision, s.describe(tx, state, who.IsAdmin())}, nil
	})
	if err == nil && !who.IsAdmin() {
		s.public.Store(&fresh)
	}
	return fresh.finals, err
}

func (s *Service) describe(tx *store.Tx, state *store.State, withHidden bool) api.Finals {
	f := api.Finals{Phase: state.Finals.PublicPhase(), Paused: state.Paused.Finals}
	if withHidden {
		f.Reason = state.Paused.Reason
	}
	plans := state.Finals.Stages
	if plans == nil {
		plans = s.planStages()
	}
	for i, plan := range plans {
		d := api.Stage{
			Name: plan.Name, Format: plan.Format, Preset: plan.Terms.Preset, Seats: plan.Seats, Entrants: plan.Entrants, Revealed: plan.Revealed,
			Standings: []api.StageStanding{}, Rounds: []api.Round{},
		}
		// A stage's field gives away the results of the one before.
		if plan.Field != nil && (withHidden || i == 0 || plans[i-1].IsPublic()) {
			if st := loadStage(tx, state, i+1, withHidden); st != nil {
				st.describe(tx, &plan, &d)
			}
		}
		f.Stages = append(f.Stages, d)
	}
	if last := f.Stages[len(f.Stages)-1]; last.Over && last.Standings[1].Rank != 1 {
		f.Winner = last.Standings[0].Name
	}
	return f
}

// describe adds the stage's results to d.
func (st *stage) describe(tx *store.Tx, plan *store.Stage, d *api.Stage) {
	d.Over, d.Matches = st.Done(), st.Played()
	d.Total, _ = st.Total()
	for _, s := range st.Standings() {
		d.Standings = append(d.Standings, api.StageStanding{
			Rank: s.Rank, Name: s.Name, Played: s.Played, Wins: s.Wins, Draws: s.Draws, Losses: s.Losses, Points: s.Points, Seed: s.Index + 1,
			Version: tx.Version(versionOf(tx, plan, s.Name)).Number, Out: s.Out,
		})
	}
	for _, r := range st.Rounds() {
		round := api.Round{Number: r.Number, Bracket: r.Bracket, Hidden: r.Number > plan.Revealed}
		for _, p := range r.Pairings {
			pairing := api.Pairing{
				Sides: [2]api.Side{api.Side(p.Sides[0]), api.Side(p.Sides[1])}, Decided: p.Decided, Winner: p.Winner, Matches: []api.MatchID{},
				WinnerTo: api.Position(p.WinnerTo), LoserTo: api.Position(p.LoserTo),
			}
			for _, slot := range p.Matches {
				pairing.Matches = append(pairing.Matches, st.ids[slot])
			}
			round.Pairings = append(round.Pairings, pairing)
		}
		d.Rounds = append(d.Rounds, round)
	}
}
