package store

import "github.com/bout-arena/bout/internal/api"

// A history that passes maxPoints loses pointsThinned of them.
const maxPoints, pointsThinned = 200, 20

// Point is a row of history, without its rating.
type Point struct {
	Team                   int64
	At                     Millis
	Epoch, Version, Played int
}

// History lists a team's ratings, oldest first.
func (t *Tx) History(team int64) []api.RatingPoint {
	fields := func(p *api.RatingPoint) []any {
		return []any{(*timeField)(&p.At), &p.Epoch, &p.Version, &p.Elo, &p.Low, &p.High}
	}
	return list(t, fields, `SELECT at, epoch, number, elo, low, high FROM history WHERE team = ? ORDER BY at`, team)
}

// LastPoints lists the newest point of each team that has any.
func (t *Tx) LastPoints() []Point {
	fields := func(p *Point) []any { return []any{&p.Team, &p.At, &p.Epoch, &p.Version, &p.Played} }
	return list(t, fields, `SELECT h.team, h.at, h.epoch, h.number, h.played FROM teams t CROSS JOIN history h
		WHERE h.team = t.id AND h.at = (SELECT max(at) FROM history WHERE team = t.id)`)
}

// AddPoint extends a history. One that is too long loses points where they are closest together, but no
// two neighbours, nor the first or the last.
func (t *Tx) AddPoint(p Point, r api.Rating) {
	t.exec(`INSERT INTO history (team, at, epoch, number, played, elo, low, high)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?)`, p.Team, p.At, p.Epoch, p.Version, p.Played, r.Elo, r.Low, r.High)
	if value[int](t, `SELECT count(*) FROM history WHERE team = ?`, p.Team) > maxPoints {
		t.exec(`DELETE FROM history WHERE team = ?1 AND at IN (SELECT at FROM (
				SELECT at, row_number() OVER byTime AS n, lead(at) OVER byTime - lag(at) OVER byTime AS gap FROM history WHERE team = ?1 WINDOW byTime AS (ORDER BY at)
			) WHERE n % 2 = 0 AND gap IS NOT NULL ORDER BY gap LIMIT +?2)`, p.Team, pointsThinned)
	}
}
