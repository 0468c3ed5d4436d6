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

// Reveal makes a tournament's next round public, or with all, every round that has been played to its end.
func (s *Service) Reveal(ctx context.Context, who auth.Caller, name string, all bool) (last api.Revealed, err error) {
	err = s.change(ctx, who, name, func(tx *store.Tx, state *store.State, f *store.Finals) error {
		if err := s.checkMapsMayShow(state, f); err != nil {
			return err
		}
		for {
			next, err := s.revealRound(tx, f)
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

func (s *Service) revealRound(tx *store.Tx, f *store.Finals) (api.Revealed, error) {
	i := slices.IndexFunc(f.Stages, func(plan store.Stage) bool { return !plan.IsPublic() })
	switch {
	case f.Phase == "":
		return api.Revealed{}, api.Errorf(api.ErrConflict, "%s have not started, so there is nothing to reveal", title(f))
	case i < 0:
		return api.Revealed{}, api.Errorf(api.ErrConflict, "every round has been revealed")
	}
	plan := &f.Stages[i]
	round := plan.Revealed + 1
	if plan.LastRound == 0 && !roundIsOver(s.currentStage(tx, f), round) {
		return api.Revealed{}, api.Errorf(api.ErrConflict, "round %d of %s has not been played to its end yet", round, plan.Name)
	}
	for _, m := range tx.RoundMatches(f.ID, i+1, round) {
		if m.Hidden {
			publish(tx, m)
		}
	}
	plan.Revealed = round
	tx.Audit("reveal", subject(f, plan.Name), fmt.Sprint("round ", round))
	return api.Revealed{Tournament: f.Name, Stage: i + 1, Name: plan.Name, Round: round, All: f.VisiblePhase(false) == api.FinalsRevealed}, nil
}

func publish(tx *store.Tx, m *store.Match) {
	m.Hidden, m.RevealedAt = false, tx.Now()
	tx.SaveMatch(m)
	tx.AwardAchievements(m)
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
