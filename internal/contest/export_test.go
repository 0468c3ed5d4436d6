package contest

import (
	"context"

	"github.com/bout-arena/bout/internal/store"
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
