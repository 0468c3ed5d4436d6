package main

import (
	"fmt"
	"runtime"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/player"
	"github.com/bout-arena/bout/internal/match/replay"
	"github.com/bout-arena/bout/internal/sandbox"
)

// growthAllowance is in kilobytes. It leaves room for a buffer that a larger view has doubled.
const growthAllowance = 64

// measureMemory finds what the referee comes to hold in a match of ten times the usual length: with
// house bots and with processes, and with a replay and without.
func measureMemory(b *bench) error {
	for _, a := range axes() {
		if a.what != turns {
			continue
		}
		rules, err := a.rules(a.large)
		if err != nil {
			return err
		}
		growth, steps, err := greatestGrowth(b, rules)
		if err != nil {
			return fmt.Errorf("%s: %w", a.game, err)
		}
		b.report(row{figure: fmt.Sprintf("%s: memory gained in %d steps", a.game, steps), value: growth / 1e3, unit: "KB", target: atMost(growthAllowance)})
		if b.quick {
			break // The referee is the same for every game, and each engine's tests count its allocations.
		}
	}
	return nil
}

func greatestGrowth(b *bench, rules *engine.Rules) (bytes float64, steps int, err error) {
	r, err := record(b.ctx, rules, "greedy", 1)
	if err != nil {
		return 0, 0, err
	}
	argv, err := instantBot(b.dir, []*recording{r})
	if err != nil {
		return 0, 0, err
	}
	for _, newPlayer := range []func() match.Player{
		func() match.Player { return player.House("greedy") },
		func() match.Player { return player.Process(sandbox.Command{Argv: argv}, nil) },
	} {
		for _, withReplay := range []bool{false, true} {
			growth, err := heapGrowth(b, matchOf(rules, r.seed, newPlayer(), newPlayer()), r, withReplay)
			if err != nil {
				return 0, 0, err
			}
			bytes = max(bytes, growth)
		}
	}
	return bytes, len(r.steps), nil
}

// heapGrowth returns the bytes by which the live heap after a match's last step exceeds that after a tenth of them.
func heapGrowth(b *bench, config match.Config, r *recording, withReplay bool) (float64, error) {
	if withReplay {
		recorder, err := replay.NewRecorder()
		if err != nil {
			return 0, err
		}
		defer recorder.Close()
		config.Watchers = append(config.Watchers, recorder.Watch)
	}
	m, err := match.Start(b.ctx, config)
	if err != nil {
		return 0, err
	}
	defer m.Close()
	var early float64
	for step := 0; !m.Over(); step++ {
		if step == len(r.steps)/10 {
			early = liveHeap()
		}
		if err := m.Step(b.ctx); err != nil {
			return 0, err
		}
	}
	growth := liveHeap() - early
	result, err := m.Finish(b.ctx)
	if err != nil {
		return 0, err
	}
	return growth, r.check(result)
}

func liveHeap() float64 {
	// A sync.Pool lets go in the second collection.
	runtime.GC()
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}
