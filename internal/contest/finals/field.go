package finals

import (
	"fmt"
	"slices"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/store"
)

// minField is the fewest teams that a stage can be played with.
func minField(plan *store.Stage) int { return configOf(plan).MinEntrants() }

// chooseField takes the best candidates that are not disqualified. If those are too few to play,
// disqualified ones fill the seats, and forfeit.
func chooseField(plan *store.Stage, candidates []store.Finalist, disqualified []string) []store.Finalist {
	var field, spare []store.Finalist
	for _, f := range candidates {
		if slices.Contains(disqualified, f.Team) {
			spare = append(spare, f)
		} else if plan.Entrants == 0 || len(field) < plan.Entrants {
			field = append(field, f)
		}
	}
	return append(field, spare[:min(len(spare), max(0, minField(plan)-len(field)))]...)
}

// candidates lists those who may enter a stage, best first: by the ladder, or by the finished stage before.
func candidates(tx *store.Tx, state *store.State, number int) (all []store.Finalist) {
	if number == 1 {
		return state.Finals.Seeding
	}
	entered := state.Finals.Stages[number-2].Field
	if st := loadStage(tx, state, number-1, true); st != nil {
		for _, standing := range st.Standings() {
			if standing.Index < len(entered) {
				all = append(all, entered[standing.Index])
			}
		}
	}
	return all
}

// extendSeeding adds the entries that the seeding lacks, in the ladder's order.
func (s *Service) extendSeeding(seeding []store.Finalist) []store.Finalist {
	known := len(seeding)
	for _, t := range s.ladder.Seeding() {
		if f := (store.Finalist{Team: t.Name, Version: t.Entry.ID}); !slices.Contains(seeding[:known], f) {
			seeding = append(seeding, f)
		}
	}
	return seeding
}

// seedStage pauses the finals if the stage cannot be played by its field.
func seedStage(tx *store.Tx, state *store.State, number int) {
	plan := state.Finals.Stages[number-1]
	plan.Field = chooseField(&plan, candidates(tx, state, number), state.Finals.Disqualified)
	if _, err := newTournament(&plan); err != nil {
		if number > 1 {
			state.Finals.Stages[number-2].LastRound = 0
		}
		pause(tx, state, fmt.Sprintf("%s cannot be played: %v", plan.Name, err))
		return
	}
	state.Finals.Phase, state.Finals.Stages[number-1] = api.FinalsPlaying, plan
	tx.Log("stage seeded", "stage", plan.Name, "entrants", len(plan.Field))
}

// TeamsChanged follows a disqualification or a reinstatement. What has been revealed stands, and the
// hidden rounds are played again from the first that the change affects.
func (s *Service) TeamsChanged(tx *store.Tx) {
	state := tx.ReadState()
	finals := &state.Finals
	before, now := finals.Disqualified, tx.DisqualifiedTeams()
	changed := slices.DeleteFunc(slices.Concat(before, now), func(name string) bool {
		return slices.Contains(before, name) && slices.Contains(now, name)
	})
	// Finals stored in format 1 kept only the first stage's field.
	if finals.Phase != "" && finals.Seeding == nil && finals.Stages[0].Field != nil {
		finals.Seeding = s.extendSeeding(slices.Clone(finals.Stages[0].Field))
	} else if finals.Phase == "" || len(changed) == 0 {
		return
	}
	finals.Disqualified = now
	for i := range finals.Stages {
		if plan := &finals.Stages[i]; plan.Field == nil || len(changed) == 0 || !plan.IsPublic() && s.revise(tx, state, i+1, changed) {
			break
		}
	}
	tx.SaveState(state)
}

// revise reports whether a change to some teams affects a stage that is not all public, and if so rewinds to it.
// A stage with nothing revealed is seeded again. In any other, a disqualified team forfeits from the next round on.
func (s *Service) revise(tx *store.Tx, state *store.State, number int, changed []string) bool {
	const why = "a team was disqualified or reinstated"
	plan := &state.Finals.Stages[number-1]
	field := plan.Field
	if plan.Revealed == 0 && number == 1 && lacksEntry(tx, state.Finals.Seeding) {
		// A team that was disqualified when the seeds were given has to earn one.
		drop(tx, why, tx.MatchesAfterRound(0, 0))
		s.rewind(tx, state, 1, 1)
		state.Finals.Phase, state.Finals.Seeding, plan.Field = api.FinalsSettling, nil, nil
		return true
	} else if plan.Revealed == 0 {
		field = chooseField(plan, candidates(tx, state, number), state.Finals.Disqualified)
	}

	affected := map[int64]bool{}
	for _, f := range plan.Field {
		affected[f.Version] = slices.Contains(changed, f.Team) || !slices.Contains(field, f)
	}
	isAffected := func(m *store.Match) bool {
		return m.Stage == number && slices.ContainsFunc(m.Seats, func(version int64) bool { return affected[version] })
	}
	hidden, round := tx.MatchesAfterRound(number, plan.Revealed), 0
	for _, m := range hidden {
		if isAffected(m) && (round == 0 || m.Round < round) {
			round = m.Round
		}
	}
	if !slices.Equal(field, plan.Field) {
		round = 1
	}
	if round == 0 {
		return false
	}
	// In a league, the other teams' matches do not depend on the field, until the play-off.
	drop(tx, why, slices.DeleteFunc(hidden, func(m *store.Match) bool {
		return m.Stage == number && (m.Round < round || plan.Format.IsLeague() && m.Round == 1 && !isAffected(m))
	}))
	plan.Field = field
	s.rewind(tx, state, number, round)
	tx.Audit("replay-finals", plan.Name, fmt.Sprintf("from round %d, as %s", round, why))
	return true
}

// lacksEntry reports whether a team that may play has no seed.
func lacksEntry(tx *store.Tx, seeding []store.Finalist) bool {
	return slices.ContainsFunc(tx.LadderTeams(), func(t store.Team) bool {
		return t.House == "" && t.Entry.ID != 0 && !slices.ContainsFunc(seeding, func(f store.Finalist) bool { return f.Team == t.Name })
	})
}
