package store

import (
	"iter"
	"math"
	"slices"

	"github.com/bout-arena/bout/internal/api"
)

// FinalsBlock is the size of a block of ids. The first block is for other matches, so that gaps in
// their ids do not count the finals' hidden ones. Only finals stored in format 1 are among them.
const FinalsBlock = 1_000_000_000

// NextFinalsBlock returns the start of a block of ids that no match has used.
func (t *Tx) NextFinalsBlock() api.MatchID {
	return (t.lastMatchID()/FinalsBlock + 1) * FinalsBlock
}

func (t *Tx) lastMatchID() api.MatchID { return value[api.MatchID](t, `SELECT max(id) FROM matches`) }

// QueueFinal is QueueMatch for a finals match, whose id is the next in a block.
func (t *Tx) QueueFinal(m *Match, block api.MatchID) {
	m.ID, m.Origin = max(t.lastMatchID(), block, FinalsBlock)+1, t.NextMatchID()-1
	t.QueueMatch(m)
}

// NumberedApart reports whether an id is in one of the finals' blocks.
func NumberedApart(id api.MatchID) bool { return id >= FinalsBlock }

// Position orders matches by when they were queued, together with their ids.
func (m *Match) Position() int64 {
	if NumberedApart(m.ID) {
		return m.Origin
	}
	return int64(m.ID)
}

// FirstFinalAfter returns the least id in the finals' blocks that was queued after another match, or else the greatest int64.
func (t *Tx) FirstFinalAfter(other int64) int64 {
	id := int64(math.MaxInt64)
	t.row(`SELECT id FROM matches INDEXED BY matches_finals WHERE kind = 'final' AND origin >= ? ORDER BY origin, id LIMIT 1`, other)(&id)
	return id
}

// The queries on stages say "stage > 0", as the index on stages does.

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

// DisqualifiedTeams lists their names, in order.
func (t *Tx) DisqualifiedTeams() []string {
	return column[string](t, `SELECT name FROM teams WHERE disqualified ORDER BY name`)
}
