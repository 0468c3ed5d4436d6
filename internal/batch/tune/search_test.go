package tune

import (
	"flag"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/bot/param"
)

var runs = flag.Int("runs", 20, "searches of each objective")

// searchSeeds is what --games 3000 gives the search in self-play.
const searchSeeds = 1200

// run searches with duels in which each set of values is so many Elo short of the best. With no noise given, a
// duel is two matches, won or lost. Otherwise it gives the difference with that much normal noise, like a margin.
func run(specs param.Specs, rng *rand.Rand, seeds int, noise float64, loss func(game.Params) float64) game.Params {
	s := newSearch(specs, specs.Values(), rng.Int64())
	for seed := range seeds {
		values, _ := s.tries(seed)
		lead := loss(values[1]) - loss(values[0])
		difference := lead + noise*rng.NormFloat64()
		if noise == 0 {
			chance := 1 / (1 + math.Pow(10, -lead/400))
			difference = (math.Copysign(1, chance-rng.Float64()) + math.Copysign(1, chance-rng.Float64())) / 2
		}
		s.learn(difference, 0)
	}
	return s.best()
}

func each(f func(e float64) float64) func([]float64) float64 {
	return func(errors []float64) (sum float64) {
		for _, e := range errors {
			sum += f(e)
		}
		return sum
	}
}

func bowl(depth float64) func([]float64) float64 {
	return each(func(e float64) float64 { return depth * e * e })
}

// With -v -runs 200, this prints the figures in docs/tuning.md.
func TestTheSearchOnKnownObjectives(t *testing.T) {
	for _, tc := range []struct {
		name       string
		parameters int
		// loss takes each parameter's distance from its best, which lies between low and high of its range.
		loss             func([]float64) float64
		low, high, noise float64
		// The search must leave no more than this share of the starting loss, and get this share of runs within a tenth.
		left, within float64
	}{
		{"bowl", 3, bowl(1500), 0.15, 0.85, 0, 0.01, 1},
		{"shallow bowl", 3, bowl(200), 0.15, 0.85, 0, 0.08, 0.5},
		{"bowl at an edge", 3, bowl(600), 0, 0.15, 0, 0.02, 0.9},
		{"bowl by margin", 3, bowl(1000), 0.1, 0.9, 10, 0.002, 1},
		{"twelve parameters", 12, bowl(500), 0.15, 0.85, 0, 0.03, 0.7},
		{"slanting valley", 3, func(e []float64) float64 {
			return 1500*(e[0]+e[1])*(e[0]+e[1]) + 200*(e[0]-e[1])*(e[0]-e[1]) + 400*e[2]*e[2]
		}, 0.15, 0.85, 0, 0.02, 0.8},
		{"lopsided bowl", 3, each(func(e float64) float64 { return 400 * max(e, -3*e) * max(e, -3*e) }), 0.15, 0.85, 0, 0.04, 0.25},
		{"narrow peak", 3, each(func(e float64) float64 { return 100 * (1 - math.Exp(-e*e/(2*0.12*0.12))) }), 0.15, 0.85, 0, 0.2, 0.6},
		{"cliff by margin", 3, each(func(e float64) float64 { return max(-150*e, math.Copysign(150, e)) }), 0.15, 0.85, 10, 0.4, 0},
	} {
		var before, after, hits float64
		for n := range *runs {
			rng := rand.New(rand.NewPCG(uint64(n), 7))
			var specs param.Specs
			var bests []float64
			for i := range tc.parameters {
				specs = append(specs, param.Spec{Name: fmt.Sprint(i), Kind: param.Float, Value: rng.Float64(), Max: 1, Tunable: true})
				bests = append(bests, tc.low+(tc.high-tc.low)*rng.Float64())
			}
			errors := func(values game.Params) (errors []float64) {
				for i, spec := range specs {
					errors = append(errors, values[spec.Name].(float64)-bests[i])
				}
				return errors
			}
			found := errors(run(specs, rng, searchSeeds, tc.noise, func(values game.Params) float64 { return tc.loss(errors(values)) }))
			before, after = before+tc.loss(errors(specs.Values())), after+tc.loss(found)
			if max(slices.Max(found), -slices.Min(found)) <= 0.1 {
				hits++
			}
		}
		n := float64(*runs)
		t.Logf("%-18s %3.0f%% within a tenth; the loss fell from %.0f to %.1f", tc.name, 100*hits/n, before/n, after/n)
		if after > tc.left*before || hits < tc.within*n {
			t.Errorf("%s: want %.0f%% within a tenth, and at most %v of the loss left", tc.name, 100*tc.within, tc.left)
		}
	}
}

var mixed = param.Specs{
	{Name: "depth", Kind: param.Integer, Value: 1.0, Min: 1, Max: 5, Tunable: true},
	{Name: "fixed", Kind: param.Text, Value: "as it is"},
	{Name: "flag", Kind: param.Integer, Value: 0.0, Max: 1, Tunable: true},
	{Name: "held", Kind: param.Integer, Value: 2.0, Max: 9, Tunable: true, Set: true},
	{Name: "hunt", Kind: param.Boolean, Value: false, Tunable: true},
	{Name: "rate", Kind: param.Float, Value: 0.000123456789, Min: 0.0001, Max: 0.0002, Tunable: true},
	{Name: "style", Kind: param.Choice, Value: "b", Choices: []any{"a", "b", 3.0, "d", "e"}, Tunable: true},
	{Name: "vast", Kind: param.Float, Value: 1.0, Min: -math.MaxFloat64, Max: math.MaxFloat64, Tunable: true},
}

func TestEveryKindOfParameterIsFoundAndStaysLegal(t *testing.T) {
	want := game.Params{"depth": 4.0, "flag": 1.0, "hunt": true, "style": "e"}
	hits := 0
	for n := range *runs {
		found := run(mixed, rand.New(rand.NewPCG(uint64(n), 1)), searchSeeds, 0, func(values game.Params) (loss float64) {
			for name, value := range values {
				if n == 0 {
					if _, err := mixed.With(name, param.Format(value)); err != nil || values["held"] != 2.0 || values["fixed"] != "as it is" {
						t.Fatalf("it tried %v: %v", values, err)
					}
				}
				if best, matters := want[name]; matters && value != best {
					loss += 60
				}
			}
			return loss + 20*math.Abs(values["depth"].(float64)-4)
		})
		maps.DeleteFunc(found, func(name string, _ any) bool { return want[name] == nil })
		if maps.Equal(found, want) {
			hits++
		}
	}
	if t.Logf("%d of %d found all four", hits, *runs); hits < *runs*8/10 {
		t.Error("want 8 in 10")
	}
}

func TestTiesChangeNothing(t *testing.T) {
	s := newSearch(mixed, mixed.Values(), 1)
	for range 100 {
		s.learn(0, 0)
	}
	if !maps.Equal(s.best(), mixed.Values()) {
		t.Errorf("it went to %v", s.best())
	}
}

func TestItLeavesValuesThatForfeitAtLevelScores(t *testing.T) {
	specs := param.Specs{{Name: "x", Kind: param.Float, Value: 0.6, Max: 1, Tunable: true}}
	s := newSearch(specs, specs.Values(), 1)
	for seed := range 100 {
		values, _ := s.tries(seed)
		forfeits := func(side int) int { return int(values[side]["x"].(float64) + 0.5) }
		s.learn(0, forfeits(0)-forfeits(1))
	}
	if x := s.best()["x"].(float64); x >= 0.5 {
		t.Errorf("it ended at %v, and forfeits from 0.5", x)
	}
}

func TestAHistoryIsBoundedAndEvenlySpaced(t *testing.T) {
	var h history
	s := newSearch(mixed, mixed.Values(), 1)
	for range 1000 {
		h.add(2*s.seeds, s)
		s.learn(0, 0)
	}
	for i, at := range h.snapshots {
		if at.matches != 8*i || len(h.snapshots) != 250 {
			t.Fatalf("snapshot %d of %d is after %d matches", i, len(h.snapshots), at.matches)
		}
	}
}
