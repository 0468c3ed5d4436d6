package contest_test

import (
	"context"
	"sync/atomic"
	"testing"

	"github.com/bout-arena/bout/internal/runner"
)

func TestAPushOvertakesTheLadderMatchesOfLostWorkers(t *testing.T) {
	f := start(t, "")
	var stranded atomic.Int32
	f.intercept(func(ctx context.Context, job runner.Job, next runner.Runner) (runner.Result, error) {
		if job.Urgent {
			return next.Run(ctx, job)
		}
		stranded.Add(1)
		<-ctx.Done()
		return runner.Result{}, ctx.Err()
	})
	f.team("ann", 1)
	f.team("bob", 2)
	f.until("the ladder to fill both slots", func() bool { return stranded.Load() == 2 })
	f.slots.Store(1)
	f.team("cy", 3)
	equal(t, "ladder matches in hand", stranded.Load(), 2)
}
