package store

import (
	"slices"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/ladder/pairing"
)

// Record is a row of records: a version's results on the ladder, and the rating that it started from.
type Record struct {
	Version int64
	Prior   float64
	pairing.Record
}

// Records lists an epoch's.
func (t *Tx) Records(epoch int) []Record {
	fields := func(r *Record) []any { return []any{&r.Version, &r.Prior, &r.Played, &r.Wins, &r.Draws, &r.Losses} }
	return list(t, fields, `SELECT version, prior, played, wins, draws, losses FROM records WHERE epoch = ?`, epoch)
}

// StartRecord gives a version an empty record, and reports false if it has one already.
func (t *Tx) StartRecord(epoch int, version int64, prior float64) bool {
	return t.exec(`INSERT OR IGNORE INTO records (epoch, version, prior) VALUES (?, ?, ?)`, epoch, version, prior) > 0
}

// AddToRecord adds to a version's record, and returns the sum.
func (t *Tx) AddToRecord(epoch int, version int64, r pairing.Record) pairing.Record {
	t.row(`INSERT INTO records (epoch, version, prior, played, wins, draws, losses) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT DO UPDATE
		SET played = played + ?4, wins = wins + ?5, draws = draws + ?6, losses = losses + ?7 RETURNING played, wins, draws, losses`,
		epoch, version, float64(pairing.Base), r.Played, r.Wins, r.Draws, r.Losses)(&r.Played, &r.Wins, &r.Draws, &r.Losses)
	return r
}

// Tallies lists an epoch's.
func (t *Tx) Tallies(epoch int) []pairing.Tally {
	fields := func(s *pairing.Tally) []any {
		return []any{&s.A, &s.B, &s.Wins, &s.Draws, &s.Losses, &s.Repeated, &s.Streak}
	}
	return list(t, fields, `SELECT a, b, wins, draws, losses, repeated, repeats FROM tallies WHERE epoch = ?`, epoch)
}

// HeadToHead sums a version's tallies by opposing team, those that it has met most first.
func (t *Tx) HeadToHead(epoch int, v Version, limit int) []api.HeadToHead {
	fields := func(h *api.HeadToHead) []any { return []any{&h.Opponent, &h.DisplayName, &h.Wins, &h.Draws, &h.Losses} }
	return list(t, fields, `SELECT name, display_name, wins, draws, losses FROM (
		SELECT team, sum(wins) AS wins, sum(draws) AS draws, sum(losses) AS losses FROM (
			SELECT b AS other, wins, draws, losses FROM tallies WHERE epoch = ?1 AND a = ?2
			UNION ALL
			SELECT a, losses, draws, wins FROM tallies INDEXED BY tallies_by_b WHERE epoch = ?1 AND b = ?2
		) CROSS JOIN versions ON versions.id = other WHERE team != ?3 GROUP BY team
	) CROSS JOIN teams ON teams.id = team WHERE NOT removed AND wins + draws + losses > 0 ORDER BY wins + draws + losses DESC, folded LIMIT +?4`, epoch, v.ID, v.Team, limit)
}

// AddToTally adds version a's results against b, or takes them out if they are negative, and returns the
// sum. Adding a repeat extends the streak, which the column repeats holds, and anything else ends it.
func (t *Tx) AddToTally(epoch int, a, b int64, r pairing.Record, repeat bool) pairing.Tally {
	sum, repeated := pairing.Tally{A: a, B: b}, 0
	if repeat {
		repeated = r.Wins + r.Draws + r.Losses
	}
	t.row(`INSERT INTO tallies (epoch, a, b, wins, draws, losses, repeats, repeated) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT DO UPDATE
		SET wins = wins + ?4, draws = draws + ?5, losses = losses + ?6, repeats = (repeats + 1) * ?7, repeated = repeated + ?8
		RETURNING wins, draws, losses, repeated, repeats`,
		epoch, a, b, r.Wins, r.Draws, r.Losses, repeated > 0, repeated)(&sum.Wins, &sum.Draws, &sum.Losses, &sum.Repeated, &sum.Streak)
	return sum
}

// Rotation lists the ladder's matches on the seed of one, whose ids are consecutive.
func (t *Tx) Rotation(m *Match) []*Match {
	return slices.Collect(t.matches(`WHERE id >= ? AND id < ?`, m.Origin, m.Origin+int64(len(m.Seats))))
}

// AddRotation stores a finished rotation, and reports whether it repeats another with the same hash.
// The column counted marks the one that the others repeat.
func (t *Tx) AddRotation(first api.MatchID, hash int64) (repeat bool) {
	repeat = value[bool](t, `SELECT counted FROM rotations WHERE hash = ? AND counted = 1`, hash)
	t.exec(`INSERT INTO rotations (id, hash, counted) VALUES (?, ?, ?)`, first, hash, !repeat)
	return repeat
}

// RemoveRotation undoes AddRotation. It reports whether the rotation was stored, and whether one like it remains.
func (t *Tx) RemoveRotation(first api.MatchID) (found, repeat bool) {
	var hash int64
	var counted bool
	if !t.row(`DELETE FROM rotations WHERE id = ? RETURNING hash, counted`, first)(&hash, &counted) {
		return false, false
	}
	return true, !counted || t.exec(`UPDATE rotations SET counted = 1 WHERE id = (SELECT id FROM rotations WHERE hash = ? LIMIT 1)`, hash) > 0
}
