package store

import (
	"cmp"
	"iter"
	"slices"
	"time"

	jsonv2 "github.com/go-json-experiment/json"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/match"
)

// Match is a row of matches.
type Match struct {
	ID                  api.MatchID
	Kind                api.MatchKind
	State               api.MatchState
	Hidden              bool
	Epoch, Stage, Round int
	// Tournament is, in the finals, a [Finals.ID].
	Tournament int
	Seed       int64
	// Origin is, on the ladder, the id of the first match on this seed, for a challenge the team that
	// asked, and in the finals the id of the newest other match when it was queued.
	Origin int64
	// Seats holds ids of versions.
	Seats []int64
	// Slot is the tournament's name for a finals match.
	Slot, Worker, Problem string
	QueuedAt, FinishedAt  Millis
	// RevealedAt is when a finals match last became public, or 0.
	RevealedAt          Millis
	TookMs, ReplayBytes int64
	// Result is nil until the match has been played.
	Result *match.Result
}

func (t *Tx) matches(where string, args ...any) iter.Seq[*Match] {
	return func(yield func(*Match) bool) {
		for scan := range t.rows(`SELECT id, kind, state, hidden, epoch, tournament, stage, round, seed, origin, seats, slot, worker, problem,
			queued_at, finished_at, revealed_at, took_ms, replay_bytes, result FROM matches `+where, args...) {
			m := new(Match)
			var seats, result []byte
			ok := scan(&m.ID, &m.Kind, &m.State, &m.Hidden, &m.Epoch, &m.Tournament, &m.Stage, &m.Round, &m.Seed, &m.Origin, &seats, &m.Slot, &m.Worker, &m.Problem,
				&m.QueuedAt, &m.FinishedAt, &m.RevealedAt, &m.TookMs, &m.ReplayBytes, &result) &&
				t.Check(jsonv2.Unmarshal(seats, &m.Seats)) && (len(result) == 0 || t.Check(jsonv2.Unmarshal(result, &m.Result)))
			if !ok || !yield(m) {
				return
			}
		}
	}
}

// Match returns nil if there is no such match.
func (t *Tx) Match(id api.MatchID) *Match {
	return cmp.Or(slices.Collect(t.matches(`WHERE id = ?`, id))...)
}

// NextMatchID returns the id that the next match outside the finals gets.
func (t *Tx) NextMatchID() int64 {
	return value[int64](t, `SELECT max(id) FROM matches WHERE id < ?`, FinalsBlock) + 1
}

// QueueMatch inserts a match to be played in the present epoch, and gives it the next id if it has none.
func (t *Tx) QueueMatch(m *Match) {
	m.State, m.Epoch, m.QueuedAt = api.Queued, t.store.State().Epoch, t.Now()
	if m.ID == 0 {
		m.ID = api.MatchID(t.NextMatchID())
	}
	t.exec(`INSERT INTO matches (id, kind, hidden, epoch, seed, seats, origin, tournament, stage, round, slot, queued_at)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		m.ID, m.Kind, m.Hidden, m.Epoch, m.Seed, t.encode(m.Seats), m.Origin, m.Tournament, m.Stage, m.Round, m.Slot, m.QueuedAt)
	for _, version := range m.Seats {
		t.exec(`INSERT OR IGNORE INTO appearances (team, kind, match, version) SELECT team, ?, ?, id FROM versions WHERE id = ?`, m.Kind, m.ID, version)
	}
}

// SaveMatch writes all that can change in a match.
func (t *Tx) SaveMatch(m *Match) {
	result := ""
	if m.Result != nil {
		result = t.encode(m.Result)
	}
	t.exec(`UPDATE matches SET state = ?, hidden = ?, stage = ?, queued_at = ?, finished_at = ?, revealed_at = ?, took_ms = ?, worker = ?, replay_bytes = ?,
		problem = ?, result = ? WHERE id = ?`, m.State, m.Hidden, m.Stage, m.QueuedAt, m.FinishedAt, m.RevealedAt, m.TookMs, m.Worker, m.ReplayBytes, m.Problem, result, m.ID)
	t.savePlaces(m)
	t.OnCommit(t.store.MatchChanges.notify)
}

// savePlaces copies a result's ranks to where a list can be filtered by them.
func (t *Tx) savePlaces(m *Match) {
	if m.Result == nil {
		return
	}
	bots := t.SeatedBots(m.Seats...)
	for _, own := range bots {
		var place, rival int
		for seat, b := range bots {
			best, rank := &rival, m.Result.Players[seat].Rank
			if b.Team == own.Team {
				best = &place
			}
			*best = min(cmp.Or(*best, rank), rank)
		}
		t.exec(`UPDATE appearances SET place = ?, rival = ? WHERE team = ? AND kind = ? AND match = ?`, place, rival, own.Team, m.Kind, m.ID)
	}
}

// MatchFilter chooses matches of one kind and state. Team, Version and Opponent are ids, or 0 for any.
// The last two, and Outcome, go with Team.
type MatchFilter struct {
	Kind                    api.MatchKind
	State                   api.MatchState
	Hidden                  bool
	Team, Version, Opponent int64
	Outcome                 api.Outcome
}

// MatchIDs lists the ids below one, newest first. Each of its queries walks along an index.
func (t *Tx) MatchIDs(f MatchFilter, below int64, limit int) []api.MatchID {
	if f.Team == 0 {
		return column[api.MatchID](t, `SELECT id FROM matches WHERE kind = +? AND state = ? AND hidden = ? AND id < ? ORDER BY id DESC LIMIT +?`,
			f.Kind, f.State, f.Hidden, below, limit)
	}
	// The conditions on appearances come first, so that a match is read only once it passes them.
	where, rival := ` WHERE a.kind = +?1 AND a.match < ?4 AND a.team = ?5 AND ?6 IN (0, a.version)`, `a.rival`
	if f.Opponent != 0 {
		rival = `(SELECT b.place FROM appearances b WHERE b.team = ?8 AND b.kind = a.kind AND b.match = a.match)`
		where += ` AND ` + rival + ` IS NOT NULL`
	} else {
		where += ` AND ?8 = 0`
	}
	where += map[api.Outcome]string{
		api.Won: ` AND a.place < ` + rival, api.Drew: ` AND a.place > 0 AND a.place = ` + rival, api.Lost: ` AND a.rival > 0 AND a.place > ` + rival,
	}[f.Outcome]
	where += ` AND m.kind = +?1 AND m.state = ?2 AND m.hidden = ?3 AND m.id < ?4 `
	query := `SELECT m.id FROM matches m CROSS JOIN appearances a ON a.match = m.id` + where + `ORDER BY m.id DESC LIMIT +?7`
	if f.State == api.Done {
		query = `SELECT a.match FROM appearances a CROSS JOIN matches m ON m.id = a.match` + where + `ORDER BY a.match DESC LIMIT +?7`
	}
	return column[api.MatchID](t, query, f.Kind, f.State, f.Hidden, below, f.Team, f.Version, limit, f.Opponent)
}

// FinishedMatches lists the matches after an id that are no longer queued. A kind of "" is all but trials.
func (t *Tx) FinishedMatches(kind api.MatchKind, after api.MatchID, limit int) iter.Seq[*Match] {
	return t.matches(`WHERE id > ?1 AND +state != 'queued' AND (+kind = +?2 OR +?2 = '' AND +kind != 'trial') ORDER BY id LIMIT +?3`, after, kind, limit)
}

// NoLimit is the limit that asks for every row.
const NoLimit = -1

// QueuedMatches lists those of a kind, oldest first.
func (t *Tx) QueuedMatches(kind api.MatchKind, limit int) iter.Seq[*Match] {
	return t.matches(`WHERE kind = +? AND state = 'queued' ORDER BY hidden, id LIMIT +?`, kind, limit)
}

// QueuedMatch is the id and the origin of a match in the queue.
type QueuedMatch struct {
	ID     api.MatchID
	Origin int64
}

// QueuedMatchIDs is QueuedMatches without the cost of decoding them.
func (t *Tx) QueuedMatchIDs(kind api.MatchKind, limit int) []QueuedMatch {
	return list(t, func(m *QueuedMatch) []any { return []any{&m.ID, &m.Origin} },
		`SELECT id, origin FROM matches WHERE kind = +? AND state = 'queued' ORDER BY hidden, id LIMIT +?`, kind, limit)
}

// HasQueuedMatch reports whether a version has a match to play, other than its trial.
func (t *Tx) HasQueuedMatch(version int64) bool {
	return value[bool](t, `SELECT count(*) > 0 FROM matches m, json_each(m.seats) seat
		WHERE m.kind IN ('ladder', 'challenge', 'final') AND m.state = 'queued' AND seat.value = ?`, version)
}

// CountMatches reads a running total, however many matches there are.
func (t *Tx) CountMatches(kind api.MatchKind, state api.MatchState, withHidden bool) int {
	return value[int](t, `SELECT sum(n) FROM totals WHERE kind = ? AND state = ? AND hidden <= ?`, kind, state, withHidden)
}

// MeanMatchTime returns how long the newest matches of a kind took, or 0 if none has been played.
func (t *Tx) MeanMatchTime(kind api.MatchKind) time.Duration {
	ms := value[float64](t, `SELECT avg(max(took_ms, 1)) FROM (
		SELECT took_ms FROM matches WHERE kind = +? AND state = 'done' AND hidden = 0 ORDER BY id DESC LIMIT 200)`, kind)
	return time.Duration(ms * float64(time.Millisecond))
}

// CountQueuedChallenges counts those that a team asked for.
func (t *Tx) CountQueuedChallenges(team int64) int {
	return value[int](t, `SELECT count(*) FROM matches WHERE kind = 'challenge' AND state = 'queued' AND origin = ?`, team)
}

// NthNewestChallenge returns when a team asked for a challenge, counting back from 1, or 0.
func (t *Tx) NthNewestChallenge(team int64, n int) Millis {
	return value[Millis](t, `SELECT queued_at FROM matches WHERE kind = 'challenge' AND origin = ? ORDER BY queued_at DESC LIMIT 1 OFFSET +?`, team, n-1)
}

// OldestRequest returns the time of the oldest unfinished push or challenge, or 0.
func (t *Tx) OldestRequest() Millis {
	return value[Millis](t, `SELECT min(at) FROM (SELECT pushed_at AS at FROM versions WHERE `+isPending+`
		UNION ALL SELECT queued_at FROM matches WHERE kind = 'challenge' AND state = 'queued')`)
}
