package contest

import (
	"context"
	"fmt"
	"slices"

	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/tournament"
)

// changeState runs an act of the organiser's on the state.
func (c *Contest) changeState(ctx context.Context, who Caller, act func(*store.Tx, *state) error) error {
	return c.administer(ctx, who, func(tx *store.Tx) error {
		s := readState(tx)
		if err := act(tx, s); err != nil {
			return err
		}
		c.saveState(tx, s)
		return nil
	})
}

// Freeze fixes each team's entry for the finals, as the deadline does. Pushes that are on their way
// still count, and practice goes on.
func (c *Contest) Freeze(ctx context.Context, who Caller) error {
	return c.changeState(ctx, who, func(tx *store.Tx, s *state) error {
		c.freeze(tx, s)
		return nil
	})
}

func (c *Contest) freeze(tx *store.Tx, s *state) {
	if s.FrozenAt != 0 {
		return
	}
	if s.FrozenAt = c.frozenAt(s); s.FrozenAt == 0 {
		s.FrozenAt = c.millis()
	}
	c.audit(tx, "freeze", "", "")
}

// Unfreeze has the entries follow the active versions again.
func (c *Contest) Unfreeze(ctx context.Context, who Caller) error {
	return c.changeState(ctx, who, func(tx *store.Tx, s *state) error {
		switch {
		case s.Finals.Phase != "":
			return refuse(ErrConflict, "the finals have started; cancel them first")
		case c.settings.Deadline.Passed(c.now()):
			return refuse(ErrConflict, "the deadline has passed; move it in contest.toml, and restart the server")
		}
		s.FrozenAt = 0
		c.thaw(tx, s)
		c.audit(tx, "unfreeze", "", "")
		return nil
	})
}

// StartFinals freezes the entries if they are not frozen, and has the stages of the settings played in
// secret. The first is seeded once the ladder has settled, or with hurry, from the ladder as it stands.
// Calling it again with hurry stops the waiting.
func (c *Contest) StartFinals(ctx context.Context, who Caller, hurry bool) error {
	return c.changeState(ctx, who, func(tx *store.Tx, s *state) error {
		if s.Finals.Phase == FinalsSettling && hurry {
			s.Finals.Hurry = true
			if s.Paused.Reason != "" {
				s.Paused.Finals, s.Paused.Reason = false, ""
			}
			c.audit(tx, "start-finals", "", "without waiting for the ladder")
			return nil
		}
		if s.Finals.Phase != "" {
			return refuse(ErrConflict, "the finals have started already; cancel them to start again")
		}
		c.freeze(tx, s)
		s.Finals.Phase, s.Finals.Hurry, s.Finals.Stages = FinalsSettling, hurry, c.planStages()
		retryFaults(tx)
		entries := int(tx.Int(`SELECT count(*) FROM teams t WHERE house = '' AND NOT disqualified
			AND (entry != 0 OR EXISTS (SELECT 1 FROM versions WHERE team = t.id AND ` + isPending + ` AND NOT late))`))
		for _, stage := range s.Finals.Stages {
			if least := stage.Seats - min(1, len(stage.Against)); entries < least {
				return refuse(ErrConflict, "%s needs at least %d teams with a working bot, and there are %d", stage.Name, least, entries)
			}
		}
		c.audit(tx, "start-finals", "", fmt.Sprintf("%d entries", entries))
		return nil
	})
}

// CancelFinals voids and hides all the finals' matches, so that they can be started again. The entries stay frozen.
func (c *Contest) CancelFinals(ctx context.Context, who Caller) error {
	return c.changeState(ctx, who, func(tx *store.Tx, s *state) error {
		if s.Finals.Phase == "" {
			return refuse(ErrConflict, "the finals have not started")
		}
		dropFinals(tx, "the finals were cancelled", queryMatches(tx, `WHERE stage > 0`))
		s.Finals, s.Paused.Finals, s.Paused.Reason, c.stage = finalsState{Revision: s.Finals.Revision}, false, "", nil
		c.audit(tx, "cancel-finals", "", "")
		tx.OnCommit(c.matchEnded.fire)
		return nil
	})
}

// dropFinals takes matches out of their stage. Their results and replays stay, for the organiser.
func dropFinals(tx *store.Tx, why string, matches []*matchRow) {
	for _, m := range matches {
		m.state, m.stage, m.problem = Void, 0, why
	}
	hide(tx, matches)
}

func hide(tx *store.Tx, matches []*matchRow) {
	var public []*matchRow
	for _, m := range matches {
		if !m.hidden {
			public = append(public, m)
		}
		m.hidden = true
		saveMatch(tx, m)
	}
	for _, m := range public {
		revoke(tx, m)
	}
}

// Revealed says how far the finals are public.
type Revealed struct {
	// Stage and Round count from 1.
	Stage int    `json:"stage"`
	Name  string `json:"name"`
	Round int    `json:"round"`
	// All means that nothing is left to reveal.
	All bool `json:"all"`
}

// Reveal makes the next round public, or with all, every round that has been played to its end.
func (c *Contest) Reveal(ctx context.Context, who Caller, all bool) (r Revealed, err error) {
	err = c.changeState(ctx, who, func(tx *store.Tx, s *state) error {
		for {
			next, err := c.revealRound(tx, s)
			switch {
			case err != nil && r.Round == 0:
				return err
			case err != nil:
				return nil
			}
			if r = next; !all {
				return nil
			}
		}
	})
	return r, err
}

func (c *Contest) revealRound(tx *store.Tx, s *state) (Revealed, error) {
	i := slices.IndexFunc(s.Finals.Stages, func(stage stageState) bool { return !stage.isPublic() })
	switch {
	case s.Finals.Phase == "":
		return Revealed{}, refuse(ErrConflict, "the finals have not started, so there is nothing to reveal")
	case i < 0:
		return Revealed{}, refuse(ErrConflict, "every round has been revealed")
	}
	plan := &s.Finals.Stages[i]
	round := plan.Revealed + 1
	if plan.LastRound == 0 && !roundIsOver(c.currentStage(tx, s), round) {
		return Revealed{}, refuse(ErrConflict, "round %d of %s has not been played to its end yet", round, plan.Name)
	}
	for _, m := range queryMatches(tx, `WHERE stage > 0 AND stage = ? AND round = ? ORDER BY +id`, i+1, round) {
		m.hidden = false
		saveMatch(tx, m)
		award(tx, m)
	}
	plan.Revealed = round
	c.audit(tx, "reveal", plan.Name, fmt.Sprint("round ", round))
	return Revealed{Stage: i + 1, Name: plan.Name, Round: round, All: s.Finals.phase() == FinalsRevealed}, nil
}

// roundIsOver is for a stage that is not marked as over, whose last round therefore is not.
func roundIsOver(stage *stageInPlay, number int) bool {
	if stage == nil || stage.Done() && number >= stage.lastRound {
		return false
	}
	found := false
	for _, round := range stage.Rounds() {
		if round.Number == number {
			if found = true; slices.ContainsFunc(round.Pairings, func(p tournament.Pairing) bool { return !p.Decided }) {
				return false
			}
		}
	}
	return found
}

// reopenStage undoes all that may follow from a finals match that is to be played again: its round is
// hidden again, and the pairing's tie-breaks, the later rounds and the later stages are dropped.
func (c *Contest) reopenStage(tx *store.Tx, m *matchRow) {
	s := readState(tx)
	why := fmt.Sprintf("match %d, on which it depended, was played again", m.id)
	dropFinals(tx, why, queryMatches(tx, `WHERE stage > 0 AND (stage, round) > (?, ?)`, m.stage, m.round))
	hide(tx, queryMatches(tx, `WHERE stage > 0 AND stage = ? AND round = ? AND NOT hidden`, m.stage, m.round))
	if stage := replayStage(tx, s, m.stage, true); stage != nil {
		due := map[string]bool{}
		for next, ok := stage.Next(); ok; next, ok = stage.Next() {
			due[next.ID] = true
		}
		unplaced := stage.Unplaced()
		dropFinals(tx, why, slices.DeleteFunc(queryMatches(tx, `WHERE stage > 0 AND stage = ? AND round = ?`, m.stage, m.round), func(other *matchRow) bool {
			return due[other.slot] || other.state == Done && !slices.Contains(unplaced, other.slot)
		}))
	}
	for i := m.stage - 1; i < len(s.Finals.Stages); i++ {
		plan := &s.Finals.Stages[i]
		if plan.LastRound, plan.Revealed = 0, min(plan.Revealed, m.round-1); i >= m.stage {
			plan.Field, plan.Revealed = nil, 0
		}
	}
	s.Finals.Phase, c.stage = FinalsPlaying, nil
	c.saveState(tx, s)
}
