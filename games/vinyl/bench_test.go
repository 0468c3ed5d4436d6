package vinyl_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/internal/alloctest"
	"github.com/bout-arena/bout/games/vinyl"
	"github.com/bout-arena/bout/games/vinyl/house"
)

// recording is a stretch of a greedy match, with the bots' thinking already done.
type recording struct {
	start   *vinyl.State
	actions [][]vinyl.Action
}

// record plays the busy first steps of a match between two greedy bots, after its set-up.
func record(tb testing.TB, preset string, asteroidsOfEach, steps int) recording {
	rules := vinyl.Def().Presets[preset]()
	rules.VinylAsteroids, rules.UraniumAsteroids = asteroidsOfEach, asteroidsOfEach
	s, err := vinyl.New(rules, 2, *rand.NewPCG(1, 0))
	if err != nil {
		tb.Fatal(err)
	}
	setup := game.Setup[vinyl.Rules]{Rules: rules}
	greedy := house.Bots()[2].New(setup)
	r := recording{start: new(vinyl.State)}
	var view vinyl.View
	for step := range 1 + steps {
		actions := make([]vinyl.Action, 2)
		for seat := range actions {
			s.View(seat, &view)
			if err := greedy.Act(&game.Turn{}, &view, &actions[seat]); err != nil {
				tb.Fatal(err)
			}
			actions[seat].Orders = slices.Clone(actions[seat].Orders)
		}
		if s.Step(actions, nil); step == 0 {
			r.start.CopyFrom(s)
		} else {
			r.actions = append(r.actions, actions)
		}
	}
	return r
}

// BenchmarkStep times the first minute of a match, when every ship is busy. It reports the mean
// numbers of ships and asteroids.
func BenchmarkStep(b *testing.B) {
	for _, bc := range []struct {
		name, preset string
		each, steps  int
	}{
		{"standard", "standard", 11, 60},
		{"original", "original", 8, 60},
		{"whole match", "standard", 5, 300},
		{"tenfold asteroids", "standard", 110, 60},
	} {
		b.Run(bc.name, func(b *testing.B) {
			r := record(b, bc.preset, bc.each, bc.steps)
			var s vinyl.State
			var log game.Log
			b.ReportAllocs()
			for i := 0; b.Loop(); i = (i + 1) % bc.steps {
				if i == 0 {
					s.CopyFrom(r.start)
				}
				s.Step(r.actions[i], &log)
			}
			var view vinyl.View
			var ships, asteroids int
			s.CopyFrom(r.start)
			for _, actions := range r.actions {
				s.View(0, &view)
				ships, asteroids = ships+len(view.Teams[0].Ships)+len(view.Teams[1].Ships), asteroids+len(view.Asteroids)
				s.Step(actions, nil)
			}
			b.ReportMetric(float64(ships)/float64(bc.steps), "ships")
			b.ReportMetric(float64(asteroids)/float64(bc.steps), "asteroids")
		})
	}
}

// BenchmarkView and BenchmarkCopy have 8 ships and 14 asteroids.
func BenchmarkView(b *testing.B) {
	s := record(b, "standard", 7, 0).start
	var view vinyl.View
	b.ReportAllocs()
	for b.Loop() {
		s.View(0, &view)
	}
}

func BenchmarkCopy(b *testing.B) {
	s := record(b, "standard", 7, 0).start
	var into vinyl.State
	b.ReportAllocs()
	for b.Loop() {
		into.CopyFrom(s)
	}
}

func TestSteadyStateAllocatesNothing(t *testing.T) {
	for preset := range vinyl.Def().Presets {
		r := record(t, preset, 7, 300)
		var s vinyl.State
		var view vinyl.View
		var log game.Log
		allocations := alloctest.Count(3, func() {
			s.CopyFrom(r.start)
			for _, actions := range r.actions {
				s.Step(actions, &log)
				s.View(0, &view)
				s.Position()
			}
		})
		if allocations != 0 {
			t.Errorf("%s: a match of copying, stepping and viewing made %v allocations, want 0", preset, allocations)
		}
	}
}
