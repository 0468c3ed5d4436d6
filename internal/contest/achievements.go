package contest

import (
	"maps"
	"slices"
	"time"

	"github.com/bout-arena/bout/internal/contest/store"
)

// Achievement is one of the game's, which a team earns on the ladder or in a revealed finals match.
type Achievement struct {
	ID     string `json:"id"`
	Title  string `json:"title"`
	Earned bool   `json:"earned"`
	// Match and At say where and when it was first earned.
	Match MatchID   `json:"match,omitempty"`
	At    time.Time `json:"at,omitzero"`
}

func (c *Contest) achievements(tx *store.Tx, team int64) []Achievement {
	earned := map[string]Achievement{}
	for scan := range tx.Rows(`SELECT id, match, at FROM achievements WHERE team = ?`, team) {
		a := Achievement{Earned: true}
		var at int64
		scan(&a.ID, &a.Match, &at)
		a.At = moment(at)
		earned[a.ID] = a
	}
	all := []Achievement{}
	for _, id := range slices.Sorted(maps.Keys(c.game.Achievements)) {
		a := earned[id]
		a.ID, a.Title = id, c.game.Achievements[id]
		all = append(all, a)
	}
	return all
}

// award gives the teams of a match what they earned in it.
func award(tx *store.Tx, m *matchRow) {
	if m.state != Done || m.hidden || m.kind != LadderMatch && m.kind != FinalMatch {
		return
	}
	for seat, p := range m.result.Players {
		for _, id := range p.Achievements {
			tx.Exec(`INSERT OR IGNORE INTO achievements SELECT team, ?, ?, ? FROM versions WHERE id = ?`, id, m.id, m.finishedAt, m.seats[seat])
		}
	}
}

// revoke takes back what was first earned in a match that no longer counts, unless another match earned it too.
func revoke(tx *store.Tx, m *matchRow) {
	for _, b := range seatedBots(tx, m.seats) {
		for _, id := range store.Column[string](tx, `DELETE FROM achievements WHERE team = ? AND match = ? RETURNING id`, b.team, m.id) {
			tx.Exec(`INSERT INTO achievements SELECT ?1, ?2, m.id, m.finished_at FROM appearances a JOIN matches m ON m.id = a.match
				WHERE a.team = ?1 AND a.kind IN ('ladder', 'final') AND m.state = 'done' AND NOT m.hidden AND EXISTS (
					SELECT 1 FROM json_each(m.seats) seat, json_each(m.result, '$.players[' || seat.key || '].achievements') earned
					WHERE seat.value = a.version AND earned.value = ?2)
				ORDER BY m.id LIMIT 1`, b.team, id)
		}
	}
}
