package farm_test

import (
	"testing"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/farm"
	"github.com/bout-arena/bout/games/internal/alloctest"
)

// midMatch is a greedy match at a step with crops on the field.
func midMatch() *farm.State {
	s := opening(preset("standard"))
	for i, actions := range script(preset("standard"), "greedy") {
		if s.Step(actions, nil); i > 150 && len(position(s).Crops) == 10 {
			break
		}
	}
	return s
}

func TestTheSteadyStateAllocatesNothing(t *testing.T) {
	for name := range farm.Def().Presets {
		for _, bot := range []string{"random", "greedy"} {
			start, steps := opening(preset(name)), script(preset(name), bot)
			var (
				s   farm.State
				log game.Log
			)
			allocations := alloctest.Count(2, func() {
				s.CopyFrom(start)
				for _, actions := range steps {
					log.Reset()
					s.Step(actions, &log)
				}
			})
			if allocations != 0 {
				t.Errorf("%s under %s: a match makes %v allocations", bot, name, allocations)
			}
		}
	}
}

// A view allocates when a farmer first shows an item or an upgrade, so this starts after the loadout.
func TestViewsAndCopiesAllocateNothing(t *testing.T) {
	start, steps := opening(preset("standard")), script(preset("standard"), "greedy")
	start.Step(steps[0], nil)
	anotherMatch := opening(preset("draft"))
	var (
		s, other farm.State
		view     farm.View
	)
	allocations := alloctest.Count(2, func() {
		s.CopyFrom(start)
		for _, actions := range steps[1:] {
			s.Step(actions, nil)
			s.View(0, &view)
			s.Position()
			other.CopyFrom(&s)
			other.CopyFrom(anotherMatch)
		}
	})
	if allocations != 0 {
		t.Errorf("a view, a position and a copy at each step of a match make %v allocations", allocations)
	}
}

func BenchmarkStep(b *testing.B) {
	start, steps := opening(preset("standard")), script(preset("standard"), "greedy")
	var (
		s   farm.State
		log game.Log
	)
	b.ReportAllocs()
	for next := len(steps); b.Loop(); next++ {
		if next == len(steps) {
			s.CopyFrom(start)
			next = 0
		}
		s.Step(steps[next], &log)
	}
}

func BenchmarkView(b *testing.B) {
	s := midMatch()
	var view farm.View
	b.ReportAllocs()
	for b.Loop() {
		s.View(0, &view)
	}
}

func BenchmarkCopy(b *testing.B) {
	s := midMatch()
	var other farm.State
	b.ReportAllocs()
	for b.Loop() {
		other.CopyFrom(s)
	}
}
