package store

import "github.com/bout-arena/bout/internal/api"

// Achievements lists those that a team has earned, without their titles.
func (t *Tx) Achievements(team int64) []api.Achievement {
	fields := func(a *api.Achievement) []any { return []any{&a.ID, &a.Earned, &a.Match, (*timeField)(&a.At)} }
	return list(t, fields, `SELECT id, TRUE, match, at FROM achievements WHERE team = ?`, team)
}

// Award says who earned an achievement first and most often, among the teams that are not disqualified. It has no title.
func (t *Tx) Award(id string) api.Award {
	a := api.Award{ID: id, First: []api.Earner{}, Most: []api.Earner{}}
	for scan := range t.rows(`WITH earners AS MATERIALIZED (
			SELECT a.team, a.match, a.at, e.times FROM teams t
			CROSS JOIN achievements a ON a.team = t.id AND a.id = ?1 CROSS JOIN earnings e ON e.team = t.id AND e.id = ?1
			WHERE t.house = '' AND NOT t.disqualified
		)
		SELECT t.name, t.display_name, match, at, times, (SELECT count(*) FROM earners),
			match = (SELECT match FROM earners ORDER BY at, match LIMIT 1) AS earliest, times = (SELECT max(times) FROM earners) AS most
		FROM earners CROSS JOIN teams t ON t.id = team WHERE earliest OR most ORDER BY at, match, t.folded`, id) {
		var e api.Earner
		var first, most bool
		if scan(&e.Team, &e.DisplayName, &e.Match, (*timeField)(&e.At), &e.Times, &a.Teams, &first, &most); first {
			a.First = append(a.First, e)
		}
		if most {
			a.Most = append(a.Most, e)
		}
	}
	return a
}

// AwardAchievements gives the teams what they earned in a ladder match, or a revealed finals match.
func (t *Tx) AwardAchievements(m *Match) {
	if m.State != api.Done || m.Hidden || m.Kind != api.LadderMatch && m.Kind != api.FinalMatch {
		return
	}
	for seat, p := range m.Result.Players {
		for _, id := range p.Achievements {
			// A finals match counts from when it became public.
			t.exec(`INSERT INTO achievements (team, id, match, at) SELECT team, ?, ?, ? FROM versions WHERE id = ?
				ON CONFLICT DO UPDATE SET match = excluded.match, at = excluded.at WHERE (excluded.at, excluded.match) < (at, match)`, id, m.ID, max(m.FinishedAt, m.RevealedAt), m.Seats[seat])
		}
	}
}

// RevokeAchievements takes back what was first earned in a match that no longer counts, unless another
// match earned it too.
func (t *Tx) RevokeAchievements(m *Match) {
	for _, b := range t.SeatedBots(m.Seats...) {
		for _, id := range column[string](t, `DELETE FROM achievements WHERE team = ? AND match = ? RETURNING id`, b.Team, m.ID) {
			t.exec(`INSERT INTO achievements (team, id, match, at)
				SELECT ?1, ?2, m.id, max(m.finished_at, m.revealed_at) AS at FROM appearances a JOIN matches m ON m.id = a.match
				WHERE a.team = ?1 AND a.kind IN ('ladder', 'final') AND m.state = 'done' AND NOT m.hidden AND EXISTS (
					SELECT 1 FROM json_each(m.seats) seat, json_each(m.result, '$.players[' || seat.key || '].achievements') earned
					WHERE seat.value = a.version AND earned.value = ?2)
				ORDER BY at, m.id LIMIT 1`, b.Team, id)
		}
	}
}
