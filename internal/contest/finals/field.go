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
func candidates(tx *store.Tx, f *store.Finals, number int) (all []store.Finalist) {
	if number == 1 {
		return f.Seeding
	}
	field := f.Stages[number-2].Field
	if st := loadStage(tx, f, number-1, true); st != nil {
		for _, standing := range st.Standings() {
			if standing.Index < len(field) {
				all = append(all, field[standing.Index])
			}
		}
	}
	return all
}

// extendSeeding adds the entries that the seeding lacks, in the ladder's order.
func (s *Service) extendSeeding(seeding []store.Finalist, entrants []store.Entrant) []store.Finalist {
	known := len(seeding)
	for _, t := range s.ladder.Seeding(entered(entrants)) {
		if f := (store.Finalist{Team: t.Name, Version: t.Entry.ID}); !slices.Contains(seeding[:known], f) {
			seeding = append(seeding, f)
		}
	}
	return seeding
}

// seedStage pauses the tournament if the stage cannot be played by its field.
func seedStage(tx *store.Tx, f *store.Finals, number int) {
	plan := f.Stages[number-1]
	plan.Field = chooseField(&plan, candidates(tx, f, number), f.Disqualified)
	if _, err := newTournament(&plan); err != nil {
		if number > 1 {
			f.Stages[number-2].LastRound = 0
		}
		pause(tx, f, fmt.Sprintf("%s cannot be played: %v", plan.Name, err))
		return
	}
	f.Phase, f.Stages[number-1] = api.FinalsPlaying, plan
	tx.Log("stage seeded", "tournament", f.Name, "stage", plan.Name, "entrants", len(plan.Field))
}

// TeamsChanged follows a disqualification or a reinstatement. What has been revealed stands, and the
// hidden rounds are played again from the first that the change affects.
func (s *Service) TeamsChanged(tx *store.Tx) {
	state, now := tx.ReadState(), tx.DisqualifiedTeams()
	for _, f := range state.Tournaments {
		if f.Phase != "" {
			s.follow(tx, f, now)
		}
	}
	tx.SaveState(state)
}

// follow brings a tournament that has started into line with the teams that are disqualified now.
func (s *Service) follow(tx *store.Tx, f *store.Finals, now []string) {
	before := f.Disqualified
	if f.VisiblePhase(false) == api.FinalsRevealed {
		// Removing a team afterwards changes nobody's place.
		removed := tx.RemovedTeams()
		now = slices.DeleteFunc(slices.Clone(now), func(name string) bool { return slices.Contains(removed, name) && !slices.Contains(before, name) })
	}
	changed := slices.DeleteFunc(slices.Concat(before, now), func(name string) bool {
		return slices.Contains(before, name) && slices.Contains(now, name)
	})
	// Finals stored in format 1 kept only the first stage's field.
	if f.Seeding == nil && f.Stages[0].Field != nil {
		f.Seeding = s.extendSeeding(slices.Clone(f.Stages[0].Field), tx.Entrants(f))
	}
	f.Disqualified = now
	for i := range f.Stages {
		if plan := &f.Stages[i]; plan.Field == nil || len(changed) == 0 || !plan.IsPublic() && s.revise(tx, f, i+1, changed) {
			break
		}
	}
}

// revise reports whether a change to some teams affects a stage that is not all public, and if so rewinds to it.
// A stage with nothing revealed is seeded again. In any other, a disqualified team forfeits what is still hidden.
func (s *Service) revise(tx *store.Tx, f *store.Finals, number int, changed []string) bool {
	const why = "a team was disqualified or reinstated"
	plan := &f.Stages[number-1]
	field := plan.Field
	// A ceremony may have revealed a part of the next round.
	later := tx.MatchesAfterRound(f.ID, number, plan.Revealed)
	hidden := slices.DeleteFunc(slices.Clone(later), func(m *store.Match) bool { return !m.Hidden })
	untold := plan.Revealed == 0 && len(hidden) == len(later)
	if untold && number == 1 && lacksSeed(tx, f, changed) {
		// A team that was disqualified when the seeds were given has to earn one.
		drop(tx, why, tx.MatchesAfterRound(f.ID, 0, 0))
		s.rewind(tx, f, 1, 1)
		f.Phase, f.Seeding, plan.Field = api.FinalsSettling, nil, nil
		return true
	} else if untold {
		field = chooseField(plan, candidates(tx, f, number), f.Disqualified)
	}

	affected := map[int64]bool{}
	for _, entry := range plan.Field {
		affected[entry.Version] = slices.Contains(changed, entry.Team) || !slices.Contains(field, entry)
	}
	isAffected := func(m *store.Match) bool {
		return m.Stage == number && slices.ContainsFunc(m.Seats, func(version int64) bool { return affected[version] })
	}
	round := 0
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
	s.rewind(tx, f, number, round)
	tx.Audit("replay-finals", subject(f, plan.Name), fmt.Sprintf("from round %d, as %s", round, why))
	return true
}

// lacksSeed reports whether one of some teams may play, and has no seed.
func lacksSeed(tx *store.Tx, f *store.Finals, teams []string) bool {
	return slices.ContainsFunc(entered(tx.Entrants(f)), func(t store.Team) bool {
		return slices.Contains(teams, t.Name) && !slices.ContainsFunc(f.Seeding, func(seeded store.Finalist) bool { return seeded.Team == t.Name })
	})
}
