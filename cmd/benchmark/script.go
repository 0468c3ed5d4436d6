package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/game/wire"
	"github.com/bout-arena/bout/internal/engine"
)

// script is a match with the bots' thinking already done, for timing an engine alone.
type script[R, V, A any] struct {
	def     game.Def[R, V, A]
	rules   R
	seats   int
	seed    int64
	actions [][]A
}

type newBot[R, V, A any] = func(game.Setup[R]) game.Bot[V, A]

func houseBot[R, V, A any](house game.House[R, V, A], name string) newBot[R, V, A] {
	for _, bot := range house {
		if bot.Name == name {
			return bot.New
		}
	}
	panic("there is no house bot called " + name)
}

func (s *script[R, V, A]) opening() (game.State[V, A], error) {
	return s.def.New(s.rules, s.seats, *rand.NewPCG(uint64(s.seed), 0))
}

// newScript plays a match with the same kind of bot in every seat.
func newScript[R, V, A any](def game.Def[R, V, A], rules R, seats int, seed int64, bot newBot[R, V, A]) (*script[R, V, A], error) {
	s := &script[R, V, A]{def: def, rules: rules, seats: seats, seed: seed}
	state, err := s.opening()
	if err != nil {
		return nil, err
	}
	bots := make([]game.Bot[V, A], seats)
	for seat := range bots {
		bots[seat] = bot(game.Setup[R]{Seat: seat, Rules: rules, Seed: engine.BotSeed(seed, seat)})
	}
	var view V
	for len(state.ToAct()) > 0 {
		actions := make([]A, seats)
		for _, seat := range state.ToAct() {
			var action A
			state.View(seat, &view)
			if err := bots[seat].Act(&game.Turn{Step: len(s.actions)}, &view, &action); err != nil {
				return nil, err
			}
			// A bot may reuse the memory of its action.
			text, err := wire.Append(nil, &action)
			if err = errors.Join(err, wire.Unmarshal(text, &actions[seat])); err != nil {
				return nil, err
			}
		}
		state.Step(actions, nil)
		s.actions = append(s.actions, actions)
	}
	return s, nil
}

// play does all that an engine does in a match: it sets up, shows each view, and steps.
func (s *script[R, V, A]) play() error {
	state, err := s.opening()
	if err != nil {
		return err
	}
	var view V
	var log game.Log
	for _, actions := range s.actions {
		for _, seat := range state.ToAct() {
			state.View(seat, &view)
		}
		log.Reset()
		state.Step(actions, &log)
	}
	if len(state.ToAct()) > 0 {
		return fmt.Errorf("%s did not end when its script did", s.def.Name)
	}
	return nil
}

func (s *script[R, V, A]) steps() int { return len(s.actions) }

// task is some work that is quick, and the same each time.
type task struct {
	// units is the number of steps, views or copies in it.
	units int
	work  func() error
}

// timeTasks returns the microseconds of CPU for a unit of each task. They take turns, and the fastest
// round of each counts, since all that disturbs one makes it slower.
func timeTasks(b *bench, tasks ...task) ([]float64, error) {
	const roundMicros = 20_000
	samples, repeats := make([][]float64, len(tasks)), slices.Repeat([]int{1}, len(tasks))
	for range 1 + b.size(10) {
		for i, t := range tasks {
			spent, err := cpuOf(func() (err error) {
				for n := 0; n < repeats[i] && err == nil; n++ {
					err = t.work()
				}
				return err
			})
			if err != nil {
				return nil, err
			}
			// A clock that is too coarse for the work, as on Windows, gives no sample.
			if spent == 0 {
				repeats[i] *= 10
				continue
			}
			each := micros(spent) / float64(repeats[i])
			samples[i], repeats[i] = append(samples[i], each/float64(t.units)), b.size(1+int(roundMicros/each))
		}
	}
	fastest := make([]float64, len(tasks))
	for i := range tasks {
		if len(samples[i]) == 0 {
			return nil, errCoarseClock
		}
		fastest[i] = slices.Min(samples[i])
	}
	return fastest, nil
}
