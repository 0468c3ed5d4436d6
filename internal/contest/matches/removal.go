package matches

import (
	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/match/replay"
)

// Withdraw voids a team's matches that have yet to be played, but for the finals', which it forfeits.
func (s *Service) Withdraw(tx *store.Tx, team int64) {
	for _, kind := range []api.MatchKind{api.LadderMatch, api.ChallengeMatch, api.TrialMatch} {
		for _, id := range tx.MatchIDs(store.MatchFilter{Kind: kind, State: api.Queued, Team: team}, store.FinalsBlock, store.NoLimit) {
			if m := tx.Match(id); m != nil {
				s.update(tx, m, func() { m.State, m.Problem = api.Void, "one of its teams was removed" })
			}
		}
	}
}

// Anonymise takes a removed team's old name, and what its bots wrote, out of its results. Ranks and scores stay.
func (s *Service) Anonymise(tx *store.Tx, team int64) {
	for _, id := range tx.TeamMatchIDs(team) {
		m := tx.Match(id)
		if m == nil {
			continue
		}
		if m.State == api.Failed {
			// The cause can quote a bot's build.
			m.Problem = "the server could not play it"
		}
		if m.Result != nil {
			bots := tx.SeatedBots(m.Seats...)
			var others []int
			for seat, name := range SeatNames(bots) {
				if m.Result.Players[seat].Name = name; bots[seat].Team != team {
					others = append(others, seat)
				}
			}
			*m.Result = replay.RedactResult(*m.Result, others)
		}
		tx.SaveMatch(m)
	}
}
