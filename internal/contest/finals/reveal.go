package finals

import (
	"context"
	"fmt"
	"slices"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/tournament"
)

// Reveal makes the next round public, or with all, every round that has been played to its end.
func (s *Service) Reveal(ctx context.Context, who auth.Caller, all bool) (last api.Revealed, err error) {
	err = auth.AdminChangeState(ctx, s.db, who, func(tx *store.Tx, state *store.State) error {
		for {
			next, err := s.revealRound(tx, state)
			switch {
			case err != nil && last.Round == 0:
				return err
			case err != nil:
				return nil
			}
			if last = next; !all {
				return nil
			}
		}
	})
	return last, err
}

func (s *Service) revealRound(tx *store.Tx, state *store.State) (api.Revealed, error) {
	i := slices.IndexFunc(state.Finals.Stages, func(plan store.Stage) bool { return !plan.IsPublic() })
	switch {
	case state.Finals.Phase == "":
		return api.Revealed{}, api.Errorf(api.ErrConflict, "the finals have not started, so there is nothing to reveal")
	case i < 0:
		return api.Revealed{}, api.Errorf(api.ErrConflict, "every round has been revealed")
	}
	plan := &state.Finals.Stages[i]
	round := plan.Revealed + 1
	if plan.LastRound == 0 && !roundIsOver(s.currentStage(tx, state), round) {
		return api.Revealed{}, api.Errorf(api.ErrConflict, "round %d of %s has not been played to its end yet", round, plan.Name)
	}
	for _, m := range tx.RoundMatches(i+1, round) {
		m.Hidden = false
		tx.SaveMatch(m)
		tx.AwardAchievements(m)
	}
	plan.Revealed = round
	tx.Audit("reveal", plan.Name, fmt.Sprint("round ", round))
	return api.Revealed{Stage: i + 1, Name: plan.Name, Round: round, All: state.Finals.VisiblePhase(false) == api.FinalsRevealed}, nil
}

// roundIsOver is for a stage that is not marked as over, whose last round therefore is not.
func roundIsOver(st *stage, number int) bool {
	if st == nil || st.Done() && number >= st.lastRound {
		return false
	}
	found := false
	for _, round := range st.Rounds() {
		if round.Number > number && round.Bracket == tournament.PlayOff {
			return true
		}
		if round.Number == number {
			if found = true; slices.ContainsFunc(round.Pairings, func(p tournament.Pairing) bool { return !p.Decided }) {
				return false
			}
		}
	}
	return found
}
