package main

import (
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/player"
	"github.com/bout-arena/bout/internal/sandbox"
)

// measureMatch finds the referee's CPU for a whole farm match, with the starting and ending of two
// processes, and on whichever cores the system likes.
func measureMatch(b *bench) error {
	g, err := games().Find("farm")
	if err != nil {
		return err
	}
	rules, recordings, err := recordSeeds(b.ctx, g, "greedy", 1)
	if err != nil {
		return err
	}
	argv, err := instantBot(b.dir, recordings)
	if err != nil {
		return err
	}
	r, command := recordings[0], sandbox.Command{Argv: argv}
	costs := make([]float64, b.size(31))
	for i := range costs {
		cpu, err := cpuOf(func() error {
			result, err := match.Run(b.ctx, matchOf(rules, r.seed, player.Process(command, nil), player.Process(command, nil)))
			if err != nil {
				return err
			}
			return r.check(result)
		})
		if err != nil {
			return err
		}
		costs[i] = millis(cpu)
	}
	if median(costs) == 0 {
		return errCoarseClock
	}
	b.report(row{figure: "farm: CPU for a match of two new processes", value: median(costs), unit: "ms", target: atMost(30)})
	return nil
}
