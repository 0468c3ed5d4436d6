package house

import (
	"math/rand/v2"
	"testing"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/internal/alloctest"
	"github.com/bout-arena/bout/games/vinyl"
)

type outcome struct {
	scores     []float64
	available  float64 // the vinyl that there was
	rejections []game.Rejection
	views      []vinyl.View // seat 0's
}

func play(tb testing.TB, rules vinyl.Rules, seed uint64, makers ...func(setup) bot) outcome {
	tb.Helper()
	s, err := vinyl.New(rules, 2, *rand.NewPCG(seed, 0))
	if err != nil {
		tb.Fatal(err)
	}
	bots := make([]bot, len(makers))
	for seat, newBot := range makers {
		bots[seat] = newBot(setup{Seat: seat, Rules: rules, Seed: int64(seed) + int64(seat)})
	}
	var o outcome
	var log game.Log
	for len(s.ToAct()) > 0 {
		actions := make([]vinyl.Action, len(bots))
		for seat, b := range bots {
			var view vinyl.View
			s.View(seat, &view)
			if err := b.Act(&game.Turn{}, &view, &actions[seat]); err != nil {
				tb.Fatal(err)
			}
			if seat == 0 && view.Phase == vinyl.PhasePlay {
				o.views = append(o.views, view)
			}
		}
		s.Step(actions, &log)
	}
	for _, a := range o.views[0].Asteroids {
		if a.Material == vinyl.Vinyl {
			o.available += a.Mass
		}
	}
	o.scores, o.rejections = s.Result().Scores, log.Rejections
	return o
}

func preset(name string, changes ...func(*vinyl.Rules)) vinyl.Rules {
	rules := vinyl.Def().Presets[name]()
	for _, change := range changes {
		change(&rules)
	}
	return rules
}

func TestGreedyBringsHomeMostOfTheVinyl(t *testing.T) {
	for name, rules := range map[string]vinyl.Rules{
		"standard":       preset("standard"),
		"original":       preset("original"),
		"slow":           preset("standard", func(r *vinyl.Rules) { r.MaxSpeed = 10 }),
		"fast":           preset("standard", func(r *vinyl.Rules) { r.MaxSpeed, r.MaxThrust = 60, 120 }),
		"weak engines":   preset("standard", func(r *vinyl.Rules) { r.MaxThrust, r.MaxTurn = 10, 0.5 }),
		"must shatter":   preset("original", func(r *vinyl.Rules) { r.AsteroidMass, r.VinylAsteroids = 90, 3 }),
		"must refuel":    preset("standard", func(r *vinyl.Rules) { r.ThrustPerFuel, r.VinylAsteroids, r.UraniumAsteroids = 30, 15, 15 }),
		"with no shield": preset("standard", func(r *vinyl.Rules) { r.StartShield = 0 }),
	} {
		var scored, available float64
		for seed := range uint64(10) {
			seat := int(seed % 2)
			makers := []func(setup) bot{newIdle, newIdle}
			makers[seat] = newGreedy
			o := play(t, rules, seed, makers...)
			scored, available = scored+o.scores[seat], available+o.available
			// A ship that takes three seconds to turn cannot always dodge the other station.
			if o.scores[1-seat] != 0 && rules.MaxTurn > 1 || len(o.rejections) > 0 {
				t.Errorf("%s, seed %d: gave idle %v tons, with rejections %v", name, seed, o.scores[1-seat], o.rejections)
			}
		}
		if scored < 0.95*available {
			t.Errorf("%s: greedy brought home %.0f of %.0f tons", name, scored, available)
		}
	}
}

func TestGreedyBeatsRandomAndNeitherBreaksARule(t *testing.T) {
	for _, name := range []string{"standard", "original"} {
		for seed := range uint64(10) {
			if o := play(t, preset(name), seed, newGreedy, newRandom); o.scores[0] <= o.scores[1] || len(o.rejections) > 0 {
				t.Errorf("%s, seed %d: scores %v, rejections %v", name, seed, o.scores, o.rejections)
			}
		}
	}
}

func TestGreedyAllocatesNothing(t *testing.T) {
	rules := preset("original")
	views, b := play(t, rules, 1, newGreedy, newGreedy).views, newGreedy(setup{Rules: rules})
	var turn game.Turn
	var action vinyl.Action
	if n := alloctest.Count(2, func() {
		for i := range views {
			_ = b.Act(&turn, &views[i], &action)
		}
	}); n != 0 {
		t.Errorf("%v allocations in a match, want 0", n)
	}
}

func BenchmarkGreedy(b *testing.B) {
	rules := preset("standard")
	views, greedy := play(b, rules, 1, newGreedy, newGreedy).views, newGreedy(setup{Rules: rules})
	var turn game.Turn
	var action vinyl.Action
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		_ = greedy.Act(&turn, &views[i%len(views)], &action)
	}
}
