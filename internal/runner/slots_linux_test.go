package runner_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/runner/cpu"
	"github.com/bout-arena/bout/internal/sandbox"
	"github.com/bout-arena/bout/internal/testutil/testbot"
)

// A quota alone would let a bot with many threads take time from the match on the next core.
func TestSandboxedMatchesThatRunTogetherShareNoCPU(t *testing.T) {
	testbot.Need(t, "bwrap", "/usr/bin/python3")
	allowed := cpu.Allowed()
	if len(allowed) < 2 {
		t.Skip("it takes two CPUs")
	}
	// Each job looks its bot up while it holds its slot, so the two are known to run together.
	var both sync.WaitGroup
	both.Add(2)
	dir := t.TempDir()
	local := runner.NewLocal(runner.LocalConfig{
		Games: engine.Games{toyGame}, Slots: 2, Sandbox: new(sandbox.Policy),
		Source: func(_ context.Context, _ *engine.Game, hash string) (*bot.Source, error) {
			both.Done()
			both.Wait()
			const script = "import os, sys; sys.exit(' '.join(map(str, sorted(os.sched_getaffinity(0)))))"
			return &bot.Source{Name: hash, Dir: dir, Launch: game.Launch{Run: []string{"/usr/bin/python3", "-c", script}}}, nil
		},
	})
	defer local.Close()
	terms := newFixture(t, runner.LocalConfig{}).Terms
	var jobs sync.WaitGroup
	got := make([]string, 2)
	for i := range got {
		jobs.Go(func() {
			result, err := local.Run(t.Context(), terms.MatchJob(1, program(fmt.Sprint("bot", i)), house("idle")))
			if err != nil {
				t.Error(err)
				return
			}
			got[i] = result.Match.Players[0].LastLine
			if after := cpu.Allowed(); !slices.Equal(after, allowed) {
				t.Errorf("the caller is left on CPUs %v of %v", after, allowed)
			}
		})
	}
	jobs.Wait()
	first, second := strings.Fields(got[0]), strings.Fields(got[1])
	if len(first) == 0 || len(second) == 0 || slices.ContainsFunc(first, func(n string) bool { return slices.Contains(second, n) }) {
		t.Errorf("the bots may run on CPUs %q", got)
	}
}
