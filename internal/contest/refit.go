package contest

import (
	"context"
	"time"

	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/runner"
)

const (
	// After a fit the fitter rests for leastRest, or restFactor times as long as the fit took.
	leastRest  = 50 * time.Millisecond
	restFactor = 9
	// historyGap is how often a team that plays on gains a point in its history.
	historyGap = 15 * time.Minute
	// A history that passes mostPoints loses thinning of them.
	mostPoints, thinning = 200, 20
)

// keepFitting fits the ratings whenever they are stale, on a tenth of a core at most.
func (c *Contest) keepFitting(ctx context.Context) {
	for {
		select {
		case <-c.stale:
		case <-ctx.Done():
			return
		}
		began := time.Now()
		if err := c.refit(ctx); err != nil {
			return
		}
		runner.Sleep(ctx, max(leastRest, restFactor*time.Since(began)))
	}
}

// refit fails only if ctx ends.
func (c *Contest) refit(ctx context.Context) error {
	c.mu.Lock()
	snapshot := c.ladder.Snapshot()
	c.mu.Unlock()
	standings := snapshot.Fit()

	c.mu.Lock()
	defer c.mu.Unlock()
	c.fit.standings = standings
	c.ladder.Adopt(standings)
	if c.field == nil {
		c.reloadField()
	} else {
		c.publish()
	}
	if err := c.db.Write(ctx, c.recordRatings); err != nil && ctx.Err() == nil {
		c.log.Error("cannot record the ratings' history", "error", err)
	}
	return ctx.Err()
}

type historyPoint struct {
	at                    int64
	epoch, number, played int
}

func lastPoints(tx *store.Tx) map[int64]historyPoint {
	points := map[int64]historyPoint{}
	for scan := range tx.Rows(`SELECT h.team, h.at, h.epoch, h.number, h.played FROM teams t CROSS JOIN history h
		WHERE h.team = t.id AND h.at = (SELECT max(at) FROM history WHERE team = t.id)`) {
		var team int64
		var p historyPoint
		scan(&team, &p.at, &p.epoch, &p.number, &p.played)
		points[team] = p
	}
	return points
}

// worthKeeping gives a version points closer together while its rating still moves.
func (p historyPoint) worthKeeping(last historyPoint) bool {
	return p.played > 0 && (p.epoch != last.epoch || p.number != last.number || p.played >= 2*last.played ||
		p.played != last.played && p.at-last.at >= historyGap.Milliseconds())
}

// recordRatings stores which versions are ranked, and extends the history.
func (c *Contest) recordRatings(tx *store.Tx) error {
	b := c.board.Load()
	for _, t := range c.field {
		if id, number := c.fit.rankedVersion(t); id != t.ranked {
			tx.Exec(`UPDATE teams SET ranked = ? WHERE id = ?`, id, t.id)
			tx.OnCommit(func() { t.ranked, t.rankedNumber = id, number })
		}
		s, last := b.byTeam[t.id], c.fit.points[t.id]
		if p := (historyPoint{max(c.millis(), last.at+1), b.Epoch, s.Version, s.Played}); p.worthKeeping(last) {
			addPoint(tx, t.id, p, s.Rating)
			tx.OnCommit(func() { c.fit.points[t.id] = p })
		}
	}
	return nil
}

// addPoint extends a history. One that is too long loses points where they are closest together, but no
// two neighbours, nor the first or the last.
func addPoint(tx *store.Tx, team int64, p historyPoint, r Rating) {
	tx.Exec(`INSERT INTO history VALUES (?, ?, ?, ?, ?, ?, ?, ?)`, team, p.at, p.epoch, p.number, p.played, r.Elo, r.Low, r.High)
	if tx.Int(`SELECT count(*) FROM history WHERE team = ?`, team) > mostPoints {
		tx.Exec(`DELETE FROM history WHERE team = ?1 AND at IN (SELECT at FROM (
				SELECT at, row_number() OVER byTime AS n, lead(at) OVER byTime - lag(at) OVER byTime AS gap FROM history WHERE team = ?1 WINDOW byTime AS (ORDER BY at)
			) WHERE n % 2 = 0 AND gap IS NOT NULL ORDER BY gap LIMIT ?2)`, team, thinning)
	}
}
