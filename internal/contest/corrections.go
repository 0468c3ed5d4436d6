package contest

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/bout-arena/bout/internal/contest/store"
)

func (c *Contest) correctMatch(ctx context.Context, who Caller, id MatchID, act func(*store.Tx, *matchRow) error) (Match, error) {
	err := c.administer(ctx, who, func(tx *store.Tx) error {
		m, err := findMatch(tx, who, id)
		switch {
		case err != nil:
			return err
		case m.kind == TrialMatch:
			return refuse(ErrConflict, "match %d is a trial, which counts for nothing; the team can push again", id)
		}
		tx.OnCommit(c.matchEnded.fire)
		return act(tx, m)
	})
	if err != nil {
		return Match{}, err
	}
	return c.Match(ctx, who, id)
}

// VoidMatch takes a ladder match or a challenge out of every count, rating and achievement. The other
// matches on its seed then leave the ratings too. The reason is public.
func (c *Contest) VoidMatch(ctx context.Context, who Caller, id MatchID, reason string) (Match, error) {
	return c.correctMatch(ctx, who, id, func(tx *store.Tx, m *matchRow) error {
		reason, err := checkNote(reason)
		switch {
		case err != nil:
			return err
		case m.state == Void:
			return refuse(ErrConflict, "match %d is void already", id)
		case m.kind == FinalMatch:
			return refuse(ErrConflict, "match %d is in the finals, which need a result for it; replay it instead", id)
		}
		c.changeMatch(tx, m, func() { m.state, m.problem = Void, cmp.Or(reason, "the organiser voided it") })
		revoke(tx, m)
		c.audit(tx, "void-match", id.String(), reason)
		return nil
	})
}

// ReplayMatch forgets a match's result and has it played again, with the same id, versions and seed.
// In the finals its round becomes hidden again, and all later rounds are played again too.
func (c *Contest) ReplayMatch(ctx context.Context, who Caller, id MatchID) (Match, error) {
	return c.correctMatch(ctx, who, id, func(tx *store.Tx, m *matchRow) error {
		switch {
		case m.state == Queued:
			return refuse(ErrConflict, "match %d is still waiting to be played", id)
		case m.kind == FinalMatch && m.stage == 0:
			return refuse(ErrConflict, "match %d is no longer a part of the finals", id)
		case m.kind != FinalMatch && m.epoch != c.state.Load().Epoch:
			return refuse(ErrConflict, "match %d was played under rules that have since changed", id)
		}
		for _, b := range seatedBots(tx, m.seats) {
			if b.discarded {
				return refuse(ErrConflict, "version %d of %s, which played match %d, was discarded", b.number, b.name, id)
			}
		}
		if m.replayBytes > 0 {
			tx.OnCommit(func() { c.remove(replayName(id)) })
		}
		c.audit(tx, "replay-match", id.String(), "it was "+m.summary())
		c.changeMatch(tx, m, func() {
			m.state, m.result, m.problem, m.worker, m.finishedAt, m.took = Queued, nil, "", "", 0, 0
			c.setReplayBytes(tx, m, 0)
		})
		revoke(tx, m)
		if m.kind == FinalMatch {
			c.reopenStage(tx, m)
		}
		return nil
	})
}

// summary keeps a result that is about to be forgotten.
func (m *matchRow) summary() string {
	parts := []string{string(m.state)}
	if m.result != nil {
		for _, p := range m.result.Players {
			parts = append(parts, fmt.Sprintf("%s rank %d, score %g, %s", p.Name, p.Rank, p.Score, p.Status))
		}
	}
	return strings.Join(parts, "; ")
}
