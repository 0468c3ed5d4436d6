package contest

import (
	"context"
	"errors"
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/contest/teams"
)

// AtRest reports whether there is nothing to play, and if so brings the leaderboard up to date.
func (c *Contest) AtRest(admin auth.Caller) bool {
	ctx := context.Background()
	return c.db.Write(ctx, func(tx *store.Tx) error {
		counts, err := c.Scheduler.Counts(ctx, admin)
		if counts.Running+counts.Waiting > 0 || !c.db.State().Paused.Ladder && c.Ladder.QueueRotation(tx) != nil {
			return errors.New("there is more to play") // This also rolls the rotation back.
		}
		return err
	}) == nil && c.Ladder.Refit(ctx) == nil
}

// Tallied counts the results that the ratings are fitted to, and those of them that are no repeats.
func (c *Contest) Tallied() (counts [2]int) {
	_ = c.db.Read(context.Background(), func(tx *store.Tx) error {
		for _, t := range tx.Tallies(c.db.State().Epoch) {
			n := int(t.Wins + t.Draws + t.Losses)
			counts = [2]int{counts[0] + n, counts[1] + n - int(t.Repeated)}
		}
		return nil
	})
	return counts
}

// LimitDatabase has SQLite fail as on a full disk, once it needs more pages than these, or than it has.
func (c *Contest) LimitDatabase(pages int) error {
	return c.db.SetMaxPages(context.Background(), pages)
}

// InventHistory gives a team points in its history, as the fitter does.
func (c *Contest) InventHistory(name string, points int, gap time.Duration) error {
	return c.db.Write(context.Background(), func(tx *store.Tx) error {
		t, err := teams.Find(tx, auth.Caller{}, name)
		for i := 1; i <= points && err == nil; i++ {
			tx.AddPoint(store.Point{Team: t.ID, At: store.Millis(int64(i) * gap.Milliseconds())}, api.Rating{})
		}
		return err
	})
}
