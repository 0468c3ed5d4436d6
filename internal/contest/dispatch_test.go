package contest_test

import (
	"context"
	"fmt"
	"sync/atomic"
	"testing"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/testutil/testbot"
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

func TestTeamsTakeTurnsAtChallenges(t *testing.T) {
	f := start(t, "")
	f.pause(api.LadderActivity, true)
	teams := map[rune]auth.Caller{'a': f.team("a", 1), 'b': f.team("b", 1), 'c': f.team("c", 1)}
	f.slots.Store(0)
	var started testbot.Output
	f.intercept(func(ctx context.Context, job runner.Job, next runner.Runner) (runner.Result, error) {
		fmt.Fprint(&started, job.Bots[0].Name[:1])
		return next.Run(ctx, job)
	})
	for _, name := range "aaaabbc" {
		must(f.Matches.Challenge(bg, teams[name], string(name)))
	}
	f.slots.Store(1)
	f.rest()
	equal(t, "the order of play", started.String(), "abcabaa")
}
