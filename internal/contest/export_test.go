package contest

import (
	"context"
	"fmt"
	"time"

	"github.com/bout-arena/bout/internal/contest/store"
)

// AtRest reports whether there is nothing to play, and if so brings the leaderboard up to date.
func (c *Contest) AtRest() bool {
	ctx, resting := context.Background(), false
	err := c.write(ctx, func(tx *store.Tx) error {
		counts := c.count(tx, Caller{role: adminRole})
		resting = counts.Running+counts.Waiting == 0 && (c.state.Load().Paused.Ladder || c.ladder.Next() == nil)
		return nil
	})
	return err == nil && resting && c.refit(ctx) == nil
}

// Tallied counts the results that the ratings are fitted to.
func (c *Contest) Tallied() (n int) {
	_ = c.read(context.Background(), func(tx *store.Tx) error {
		n = int(tx.Int(`SELECT sum(wins + draws + losses) FROM tallies WHERE epoch = ?`, c.state.Load().Epoch))
		return nil
	})
	return n
}

// LimitDatabase has SQLite fail as on a full disk, once it needs more pages than these, or than it has.
func (c *Contest) LimitDatabase(pages int) error {
	return c.write(context.Background(), func(tx *store.Tx) error {
		tx.Int(fmt.Sprint("PRAGMA max_page_count = ", pages))
		return nil
	})
}

// InventHistory gives a team points in its history, as the fitter does.
func (c *Contest) InventHistory(name string, points int, gap time.Duration) error {
	return c.write(context.Background(), func(tx *store.Tx) error {
		t, err := findTeam(tx, Caller{}, name)
		for i := 1; i <= points && err == nil; i++ {
			addPoint(tx, t.id, historyPoint{at: int64(i) * gap.Milliseconds()}, Rating{})
		}
		return err
	})
}
