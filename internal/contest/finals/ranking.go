package finals

import (
	"slices"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/store"
)

// leaveOneFirst is for a first place that a disqualification has left to teams that never played off
// for it. The better seed, which is listed first, has it.
func leaveOneFirst(standings []api.StageStanding) {
	for i := 1; i < len(standings) && standings[i].Rank == 1; i++ {
		standings[i].Rank = 2
	}
}

// overallRanking ranks every entrant of finals that are over, and says by what.
func overallRanking(stages []api.Stage, finals *store.Finals) (ranking []api.Placing, rankedBy string) {
	var disqualified []api.Placing
	listed := map[string]bool{}
	// The ladder is as a stage before the first.
	var ladder api.Stage
	for i, f := range finals.Seeding {
		ladder.Standings = append(ladder.Standings, api.StageStanding{Rank: i + 1, Name: f.Team, Disqualified: slices.Contains(finals.Disqualified, f.Team)})
	}
	for _, stage := range slices.Backward(append([]api.Stage{ladder}, stages...)) {
		rank, rankInStage := 0, 0
		for _, s := range stage.Standings {
			switch {
			case listed[s.Name]:
			case s.Disqualified:
				disqualified = append(disqualified, api.Placing{Name: s.Name, Stage: stage.Name, Disqualified: true})
			case s.Rank > 0:
				if s.Rank != rankInStage {
					rank, rankInStage = len(ranking)+1, s.Rank
				}
				ranking = append(ranking, api.Placing{Rank: rank, Name: s.Name, Stage: stage.Name})
			}
			listed[s.Name] = true
		}
	}
	if rankedBy = stages[0].RankedBy; len(stages) > 1 {
		rankedBy = "the last stage played, then the rank in it"
	}
	if slices.ContainsFunc(ranking, func(p api.Placing) bool { return p.Stage == "" }) {
		rankedBy += ", and the teams that did not qualify by their seed from the ladder"
	}
	return append(ranking, disqualified...), rankedBy
}
