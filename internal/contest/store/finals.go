package store

import (
	"iter"
	"slices"
)

// These are the finals' queries on matches. Each says "stage > 0", as the index on stages does.

// StageResults lists a stage's played matches: all, or only the revealed ones.
func (t *Tx) StageResults(stage int, withHidden bool) iter.Seq[*Match] {
	return t.matches(`WHERE stage > 0 AND stage = +? AND +state = 'done' AND +hidden <= ?`, stage, withHidden)
}

// RoundMatches lists the matches of one round of a stage, oldest first.
func (t *Tx) RoundMatches(stage, round int) []*Match {
	return slices.Collect(t.matches(`WHERE stage > 0 AND stage = +? AND round = ? ORDER BY +id`, stage, round))
}

// MatchesAfterRound lists the matches of all later rounds and stages. Stage 0 gives all the finals'.
func (t *Tx) MatchesAfterRound(stage, round int) []*Match {
	return slices.Collect(t.matches(`WHERE stage > 0 AND (stage, round) > (+?, +?)`, stage, round))
}

// HasSlot reports whether a stage has a match of that name.
func (t *Tx) HasSlot(stage int, slot string) bool {
	return value[bool](t, `SELECT 1 FROM matches WHERE stage > 0 AND stage = +? AND slot = ?`, stage, slot)
}

// RequeueFailedFinals queues again the finals matches that the server could not play.
func (t *Tx) RequeueFailedFinals() {
	t.exec(`UPDATE matches SET state = 'queued', problem = '', finished_at = 0 WHERE kind = 'final' AND state = 'failed'`)
}
