package contest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	jsonv2 "github.com/go-json-experiment/json"

	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/match"
)

// matchRow is a row of matches.
type matchRow struct {
	id                                      MatchID
	kind                                    MatchKind
	state                                   MatchState
	hidden                                  bool
	epoch, stage, round                     int
	seed, origin                            int64
	seats                                   []int64
	slot, worker, problem                   string
	queuedAt, finishedAt, took, replayBytes int64
	// result is nil until the match has been played.
	result *match.Result
}

func queryMatches(tx *store.Tx, where string, args ...any) []*matchRow {
	var rows []*matchRow
	eachMatch(tx, func(m *matchRow) { rows = append(rows, m) }, where, args...)
	return rows
}

func eachMatch(tx *store.Tx, visit func(*matchRow), where string, args ...any) {
	for scan := range tx.Rows(`SELECT id, kind, state, hidden, epoch, stage, round, seed, origin, seats, slot, worker, problem,
		queued_at, finished_at, took_ms, replay_bytes, result FROM matches `+where, args...) {
		m := new(matchRow)
		var seats, result []byte
		if scan(&m.id, &m.kind, &m.state, &m.hidden, &m.epoch, &m.stage, &m.round, &m.seed, &m.origin, &seats, &m.slot, &m.worker, &m.problem,
			&m.queuedAt, &m.finishedAt, &m.took, &m.replayBytes, &result) &&
			tx.Check(jsonv2.Unmarshal(seats, &m.seats)) && (len(result) == 0 || tx.Check(jsonv2.Unmarshal(result, &m.result))) {
			visit(m)
		}
	}
}

// loadMatch returns nil if there is no such match.
func loadMatch(tx *store.Tx, id MatchID) *matchRow {
	return cmp.Or(queryMatches(tx, `WHERE id = ?`, id)...)
}

// queueMatch inserts a match to be played.
func (c *Contest) queueMatch(tx *store.Tx, m *matchRow) MatchID {
	m.state, m.epoch, m.queuedAt = Queued, c.state.Load().Epoch, c.millis()
	seats, err := json.Marshal(m.seats)
	tx.Check(err)
	m.id = MatchID(tx.Insert(`INSERT INTO matches (kind, hidden, epoch, seed, seats, origin, stage, round, slot, queued_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		m.kind, m.hidden, m.epoch, m.seed, string(seats), m.origin, m.stage, m.round, m.slot, m.queuedAt))
	for _, version := range m.seats {
		tx.Exec(`INSERT OR IGNORE INTO appearances SELECT team, ?, ?, id FROM versions WHERE id = ?`, m.kind, m.id, version)
	}
	return m.id
}

// saveMatch writes all that can change in a match.
func saveMatch(tx *store.Tx, m *matchRow) {
	var result []byte
	if m.result != nil {
		var err error
		result, err = json.Marshal(m.result)
		tx.Check(err)
	}
	tx.Exec(`UPDATE matches SET state = ?, hidden = ?, stage = ?, queued_at = ?, finished_at = ?, took_ms = ?, worker = ?, replay_bytes = ?, problem = ?, result = ?
		WHERE id = ?`, m.state, m.hidden, m.stage, m.queuedAt, m.finishedAt, m.took, m.worker, m.replayBytes, m.problem, string(result), m.id)
}

// seatedBot is a version in a seat.
type seatedBot struct {
	team                    int64
	number                  int
	name, house, hash       string
	disqualified, discarded bool
}

func seatedBots(tx *store.Tx, seats []int64) []seatedBot {
	bots := make([]seatedBot, len(seats))
	for seat, id := range seats {
		b := &bots[seat]
		tx.Row(`SELECT t.id, v.number, t.name, t.house, v.hash, t.disqualified, v.discarded FROM versions v JOIN teams t ON t.id = v.team WHERE v.id = ?`, id)(
			&b.team, &b.number, &b.name, &b.house, &b.hash, &b.disqualified, &b.discarded)
	}
	return bots
}

// seatNames tells apart the seats of one team by a number.
func seatNames(bots []seatedBot) []string {
	names := make([]string, len(bots))
	for seat, b := range bots {
		names[seat] = b.name
		for n := 2; slices.Contains(names[:seat], names[seat]); n++ {
			names[seat] = fmt.Sprintf("%s#%d", b.name, n)
		}
	}
	return names
}

// ownSeats lists the seats whose private parts a caller may see.
func ownSeats(who Caller, bots []seatedBot) []int {
	var seats []int
	for seat, b := range bots {
		if who.owns(b.team) {
			seats = append(seats, seat)
		}
	}
	return seats
}
