package store

import "github.com/bout-arena/bout/internal/api"

// Achievements lists those that a team has earned, without their titles.
func (t *Tx) Achievements(team int64) []api.Achievement {
	fields := func(a *api.Achievement) []any { return []any{&a.ID, &a.Earned, &a.Match, (*timeField)(&a.At)} }
	return list(t, fields, `SELECT id, TRUE, match, at FROM achievements WHERE team = ?`, team)
}

// Earners lists the teams that have earned an achievement and are not disqualified, the earliest first.
func (t *Tx) Earners(id string) []api.Earner {
	fields := func(e *api.Earner) []any {
		return []any{&e.Team, &e.DisplayName, &e.Match, (*timeField)(&e.At), &e.Times}
	}
	return list(t, fields, `SELECT t.name, t.display_name, a.match, a.at, e.times FROM teams t
		CROSS JOIN achievements a ON a.team = t.id AND a.id = ?1 CROSS JOIN earnings e ON e.team = t.id AND e.id = ?1
		WHERE t.house = '' AND NOT t.disqualified ORDER BY a.at, a.match, t.folded`, id)
}

// AwardAchievements gives the teams what they earned in a ladder match, or a revealed finals match.
func (t *Tx) AwardAchievements(m *Match) {
	if m.State != api.Done || m.Hidden || m.Kind != api.LadderMatch && m.Kind != api.FinalMatch {
		return
	}
	for seat, p := range m.Result.Players {
		for _, id := range p.Achievements {
			// A finals match can be revealed after later ones have been played.
			t.exec(`INSERT INTO achievements (team, id, match, at) SELECT team, ?, ?, ? FROM versions WHERE id = ?
				ON CONFLICT DO UPDATE SET match = excluded.match, at = excluded.at WHERE (excluded.at, excluded.match) < (at, match)`, id, m.ID, m.FinishedAt, m.Seats[seat])
		}
	}
}

// RevokeAchievements takes back what was first earned in a match that no longer counts, unless another
// match earned it too.
func (t *Tx) RevokeAchievements(m *Match) {
	for _, b := range t.SeatedBots(m.Seats...) {
		for _, id := range column[string](t, `DELETE FROM achievements WHERE team = ? AND match = ? RETURNING id`, b.Team, m.ID) {
			t.exec(`INSERT INTO achievements (team, id, match, at)
				SELECT ?1, ?2, m.id, m.finished_at FROM appearances a JOIN matches m ON m.id = a.match
				WHERE a.team = ?1 AND a.kind IN ('ladder', 'final') AND m.state = 'done' AND NOT m.hidden AND EXISTS (
					SELECT 1 FROM json_each(m.seats) seat, json_each(m.result, '$.players[' || seat.key || '].achievements') earned
					WHERE seat.value = a.version AND earned.value = ?2)
				ORDER BY m.finished_at, m.id LIMIT 1`, b.Team, id)
		}
	}
}
