package finals

import (
	"context"
	"slices"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/tournament"
)

// maxCrossTable is the largest round-robin whose cross-table is given.
const maxCrossTable = 64

// snapshot describes a tournament at one revision of the state and the settings.
type snapshot struct {
	revision int
	config   *settings.Settings
	finals   api.Finals
}

// Get describes a tournament, as far as the caller may see it.
func (s *Service) Get(ctx context.Context, who auth.Caller, name string) (api.Finals, error) {
	config, state := s.config(), s.db.State()
	f, err := Find(config, state, name)
	if err != nil {
		return api.Finals{}, err
	}
	kept, _ := s.public.Load(f.Name)
	if cached, ok := kept.(*snapshot); ok && !who.IsAdmin() && cached.revision == state.Revision && cached.config == config {
		return cached.finals, nil
	}
	fresh, err := store.Get(ctx, s.db, func(tx *store.Tx) (snapshot, error) {
		state := tx.ReadState()
		f, err := Find(config, state, name)
		if err != nil {
			return snapshot{}, err
		}
		return snapshot{state.Revision, config, describe(tx, config, f, who.IsAdmin())}, nil
	})
	if err == nil && !who.IsAdmin() {
		s.public.Store(fresh.finals.Tournament, &fresh)
	}
	return fresh.finals, err
}

func describe(tx *store.Tx, config *settings.Settings, finals *store.Finals, withHidden bool) api.Finals {
	f := api.Finals{Tournament: finals.Name, Phase: finals.VisiblePhase(withHidden), Paused: finals.Paused, DisplayNames: tx.DisplayNames()}
	if withHidden {
		f.Reason, f.Plan = finals.Reason, finals.Plan
	}
	plans := finals.Stages
	if plans == nil {
		plans = planStages(config, finals)
	}
	for i, plan := range plans {
		d := api.Stage{
			Name: plan.Name, Format: plan.Format, Preset: plan.Terms.Preset, Seats: plan.Seats, Entrants: plan.Entrants, Revealed: plan.Revealed,
			Advance: plan.Advance, RankedBy: configOf(&plan).RankedBy(), Standings: []api.StageStanding{}, Rounds: []api.Round{},
		}
		// A stage's field gives away the results of the one before.
		if plan.Field != nil && (withHidden || i == 0 || plans[i-1].IsPublic()) {
			if st := loadStage(tx, finals, i+1, withHidden); st != nil {
				st.describe(tx, &plan, &d)
				markDisqualified(&d, finals.Disqualified)
				if d.Over && plan.OneWinner {
					leaveOneFirst(d.Standings)
				}
			}
		}
		f.Stages = append(f.Stages, d)
	}
	if last := f.Stages[len(f.Stages)-1]; last.Over {
		if last.Standings[0].Rank == 1 && last.Standings[1].Rank != 1 {
			f.Winner = last.Standings[0].Name
		}
		f.Ranking, f.RankedBy = overallRanking(f.Stages, finals)
	}
	return f
}

// describe adds the stage's results to d.
func (st *stage) describe(tx *store.Tx, plan *store.Stage, d *api.Stage) {
	d.Over, d.Matches = st.Done(), st.Played()
	d.Total, _ = st.Total()
	d.Advance = st.Config().Advance
	standings := st.Standings()
	for _, s := range standings {
		line := api.StageStanding{
			Rank: s.Rank, Name: s.Name, Played: s.Played, Wins: s.Wins, Draws: s.Draws, Losses: s.Losses, Points: s.Points, Seed: s.Index + 1,
			Version: tx.Version(versionOf(tx, plan, s.Name)).Number, Out: s.Out, Place: s.Place, PlayOffRank: s.PlayOffRank,
		}
		if s.Out {
			line.OutInRound = s.Reached
		}
		if plan.Format == tournament.RoundRobin && len(standings) <= maxCrossTable {
			line.Versus = st.versus(s, standings)
		}
		d.Standings = append(d.Standings, line)
	}
	for _, r := range st.Rounds() {
		round := api.Round{Number: r.Number, Bracket: r.Bracket, Hidden: r.Number > plan.Revealed}
		for _, p := range r.Pairings {
			pairing := api.Pairing{
				Advance: p.Advance, OnSeeding: p.OnSeeding, Decided: p.Decided, Winner: p.Winner, Matches: []api.MatchID{},
				WinnerTo: api.Position(p.WinnerTo), LoserTo: api.Position(p.LoserTo),
			}
			for _, s := range p.Sides {
				pairing.Sides = append(pairing.Sides, side(s))
			}
			for _, slot := range p.Matches {
				pairing.Matches = append(pairing.Matches, st.ids[slot])
			}
			round.Pairings = append(round.Pairings, pairing)
		}
		d.Rounds = append(d.Rounds, round)
	}
}

func side(s tournament.Side) api.Side {
	return api.Side{Name: s.Name, Seed: s.Seed, Bye: s.Bye, Points: s.Points, TieBreakPoints: s.TieBreakPoints, Place: s.Place, Advances: s.Advances}
}

// versus returns a team's row of the cross-table.
func (st *stage) versus(team tournament.Standing, all []tournament.Standing) map[string]float64 {
	row := map[string]float64{}
	for _, other := range all {
		if score := st.Versus(team.Index, other.Index); score != (tournament.Score{}) {
			row[other.Name] = score.Points()
		}
	}
	return row
}

// markDisqualified takes those teams' ranks away, lists them last and moves the others up.
func markDisqualified(d *api.Stage, disqualified []string) {
	var others, marked []api.StageStanding
	var vacated []int
	for _, s := range d.Standings {
		if slices.Contains(disqualified, s.Name) {
			vacated = append(vacated, s.Rank)
			s.Rank, s.Disqualified = 0, true
			marked = append(marked, s)
			continue
		}
		ahead, _ := slices.BinarySearch(vacated, s.Rank)
		s.Rank -= ahead
		others = append(others, s)
	}
	d.Standings = slices.Concat(others, marked)
	for _, round := range d.Rounds {
		for i := range round.Pairings {
			for j := range round.Pairings[i].Sides {
				side := &round.Pairings[i].Sides[j]
				side.Disqualified = slices.Contains(disqualified, side.Name)
			}
		}
	}
}
