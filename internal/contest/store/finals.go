package store

import (
	"errors"
	"iter"
	"slices"

	"github.com/bout-arena/bout/internal/api"
)

// FinalsBlock is the size of a block of ids. The first block is for other matches, so that gaps in
// their ids do not count the finals' hidden ones. Only finals stored in format 1 are among them.
const FinalsBlock = 1_000_000_000

// tournamentRange is how many ids a tournament has to itself, so that its own say nothing of another's matches.
const tournamentRange = 1000 * FinalsBlock

// TournamentIDs returns the range of the ids of a tournament's matches.
func TournamentIDs(tournament int) (from, below api.MatchID) {
	from = api.MatchID(tournament) * tournamentRange
	return max(from, FinalsBlock), from + tournamentRange
}

// NextFinalsBlock returns the start of a block of a tournament's ids that no match has used.
func (t *Tx) NextFinalsBlock(tournament int) api.MatchID {
	from, below := TournamentIDs(tournament)
	block := max(from, (t.lastMatchID(below)/FinalsBlock+1)*FinalsBlock)
	if block >= below {
		t.Check(errors.New("this tournament has been played again too often; give it a new name in contest.toml"))
	}
	return block
}

func (t *Tx) lastMatchID(below api.MatchID) api.MatchID {
	return value[api.MatchID](t, `SELECT max(id) FROM matches WHERE id < ?`, below)
}

// QueueFinal is QueueMatch for a finals match, whose id is the next in a block.
func (t *Tx) QueueFinal(m *Match, block api.MatchID) {
	from, below := TournamentIDs(m.Tournament)
	m.ID, m.Origin = max(t.lastMatchID(below), block, from)+1, t.NextMatchID()-1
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

// FirstFinalAfter returns the least id in a tournament's blocks that was queued after another match, or else their end.
func (t *Tx) FirstFinalAfter(tournament int, other int64) api.MatchID {
	_, id := TournamentIDs(tournament)
	t.row(`SELECT id FROM matches INDEXED BY matches_finals WHERE kind = 'final' AND tournament = ? AND origin >= ? ORDER BY origin, id LIMIT 1`,
		tournament, other)(&id)
	return id
}

// The queries on stages say "stage > 0", as the index on stages does.

// StageResults lists a stage's played matches: all, or only the revealed ones.
func (t *Tx) StageResults(tournament, stage int, withHidden bool) iter.Seq[*Match] {
	return t.matches(`WHERE stage > 0 AND tournament = ? AND stage = +? AND +state = 'done' AND +hidden <= ?`, tournament, stage, withHidden)
}

// RoundMatches lists the matches of one round of a stage, oldest first.
func (t *Tx) RoundMatches(tournament, stage, round int) []*Match {
	return slices.Collect(t.matches(`WHERE stage > 0 AND tournament = ? AND stage = +? AND round = ? ORDER BY +id`, tournament, stage, round))
}

// FirstOfRound returns the least id among the matches of one round of a stage, or 0.
func (t *Tx) FirstOfRound(tournament, stage, round int) api.MatchID {
	return value[api.MatchID](t, `SELECT min(+id) FROM matches WHERE stage > 0 AND tournament = ? AND stage = +? AND round = ?`, tournament, stage, round)
}

// MatchesAfterRound lists the matches of all later rounds and stages. Stage 0 gives all the tournament's.
func (t *Tx) MatchesAfterRound(tournament, stage, round int) []*Match {
	return slices.Collect(t.matches(`WHERE stage > 0 AND tournament = ? AND (stage, round) > (+?, +?)`, tournament, stage, round))
}

// HasSlot reports whether a stage has a match of that name.
func (t *Tx) HasSlot(tournament, stage int, slot string) bool {
	return value[bool](t, `SELECT 1 FROM matches WHERE stage > 0 AND tournament = ? AND stage = +? AND slot = ?`, tournament, stage, slot)
}

// RequeueFailedFinals queues again a tournament's matches that the server could not play.
func (t *Tx) RequeueFailedFinals(tournament int) {
	t.exec(`UPDATE matches SET state = 'queued', problem = '', finished_at = 0 WHERE kind = 'final' AND state = 'failed' AND +tournament = ?`, tournament)
}

// DisqualifiedTeams lists their names, in order.
func (t *Tx) DisqualifiedTeams() []string {
	return column[string](t, `SELECT name FROM teams WHERE disqualified ORDER BY name`)
}
