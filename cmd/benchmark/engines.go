package main

import (
	"errors"
	"math/rand/v2"
	"runtime"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/dungeon"
	dungeonhouse "github.com/bout-arena/bout/games/dungeon/house"
	"github.com/bout-arena/bout/games/farm"
	farmhouse "github.com/bout-arena/bout/games/farm/house"
	"github.com/bout-arena/bout/games/galapagos"
	galapagoshouse "github.com/bout-arena/bout/games/galapagos/house"
	"github.com/bout-arena/bout/games/vinyl"
	vinylhouse "github.com/bout-arena/bout/games/vinyl/house"
)

// engineTargets are in microseconds.
type engineTargets struct{ step, view, copy target }

// measureEngines times each engine through its Go API, as a bot that searches would call it.
func measureEngines(b *bench) error {
	// Vinyl's targets are for 8 busy ships and 14 asteroids, which is the mean of such a first minute.
	busyVinyl := standard(vinyl.Def())
	busyVinyl.Turns, busyVinyl.VinylAsteroids, busyVinyl.UraniumAsteroids = 60, 11, 11
	return errors.Join(
		measureEngine[farm.State](b, farm.Def(), standard(farm.Def()), 2, farmhouse.Bots(), engineTargets{step: atMost(0.3)}),
		measureEngine[galapagos.State](b, galapagos.Def(), standard(galapagos.Def()), 2, galapagoshouse.Bots(), engineTargets{step: atMost(1)}),
		measureEngine[dungeon.State](b, dungeon.Def(), standard(dungeon.Def()), 4, dungeonhouse.Bots(), engineTargets{atMost(0.5), atMost(2), atMost(0.2)}),
		measureMapGenerator(b),
		measureEngine[vinyl.State](b, vinyl.Def(), busyVinyl, 2, vinylhouse.Bots(), engineTargets{step: atMost(4), copy: atMost(0.1)}),
	)
}

func standard[R, V, A any](def game.Def[R, V, A]) R { return def.Presets["standard"]() }

// copiable is a pointer to a game's State.
type copiable[S, V, A any] interface {
	*S
	game.State[V, A]
	CopyFrom(*S)
}

func measureEngine[S any, P copiable[S, V, A], R, V, A any](
	b *bench, def game.Def[R, V, A], rules R, seats int, house game.House[R, V, A], targets engineTargets,
) error {
	// Views and copies are of positions from all through the matches, after their set-up.
	const spread, repeats = 8, 16
	var openings, positions []P
	var matches [][][]A
	state, steps := P(new(S)), 0
	for seed := range int64(b.size(10)) {
		s, err := newScript(def, rules, seats, seed+1, houseBot(house, "greedy"))
		if err != nil {
			return err
		}
		opening, err := s.opening()
		if err != nil {
			return err
		}
		openings, matches, steps = append(openings, opening.(P)), append(matches, s.actions), steps+s.steps()
		state.CopyFrom(opening.(P))
		for step, actions := range s.actions {
			if step%(2+s.steps()/spread) == 1 {
				positions = append(positions, new(S))
				positions[len(positions)-1].CopyFrom(state)
			}
			state.Step(actions, nil)
		}
	}
	var view V
	var log game.Log
	stepping := task{steps, func() error {
		for i, match := range matches {
			state.CopyFrom(openings[i])
			for _, actions := range match {
				log.Reset()
				state.Step(actions, &log)
			}
		}
		return nil
	}}
	viewing := task{len(positions), func() error {
		for _, position := range positions {
			position.View(position.ToAct()[0], &view)
		}
		return nil
	}}
	// A search copies one position many times.
	copying := task{len(positions) * repeats, func() error {
		for _, position := range positions {
			for range repeats {
				state.CopyFrom(position)
			}
		}
		return nil
	}}
	times, err := timeTasks(b, stepping, viewing, copying)
	if err != nil {
		return err
	}
	b.report(row{figure: def.Name + ": a step", value: times[0], unit: "µs", target: targets.step})
	b.report(row{figure: def.Name + ": a view", value: times[1], unit: "µs", target: targets.view})
	b.report(row{figure: def.Name + ": a copy of the state", value: times[2], unit: "µs", target: targets.copy})
	b.report(row{figure: def.Name + ": allocations in all three", value: allocations(stepping, viewing, copying), target: atMost(0)})
	return nil
}

// allocations takes the least of some rounds, as the runtime's own goroutines allocate now and then.
func allocations(tasks ...task) float64 {
	least := ^uint64(0)
	for range 3 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		for _, t := range tasks {
			_ = t.work() // It has been timed without an error.
		}
		runtime.ReadMemStats(&after)
		least = min(least, after.Mallocs-before.Mallocs)
	}
	return float64(least)
}

func measureMapGenerator(b *bench) error {
	rules, maps := standard(dungeon.Def()), b.size(60)
	times, err := timeTasks(b, task{maps, func() (err error) {
		for seed := 0; seed < maps && err == nil; seed++ {
			_, err = dungeon.New(rules, 2+seed%3, *rand.NewPCG(uint64(seed), 0))
		}
		return err
	}})
	if err == nil {
		b.report(row{figure: "dungeon: a generated map", value: times[0], unit: "µs", target: atMost(300)})
	}
	return err
}
