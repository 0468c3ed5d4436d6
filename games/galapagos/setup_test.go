package galapagos

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

// The expected values were measured on 5,000 maps of the contest's engine.
func TestMapsAreLikeTheContests(t *testing.T) {
	const maps = 5000
	var plants, squares float64
	var sizes [6]float64
	var totals stats
	for seed := range uint64(maps) {
		v := look(start(original(), seed))
		plants += float64(len(v.Plants))
		squares += float64(len(v.Plants) * len(v.Plants))
		for _, p := range v.Plants {
			sizes[p.Size]++
		}
		for _, c := range v.Creatures {
			for stat, value := range c.stats() {
				totals[stat] += value
			}
		}
	}
	near := func(what string, got, want, allowed float64) {
		if t.Logf("%s: %.3f", what, got); math.Abs(got-want) > allowed {
			t.Errorf("%s = %.3f, want %v ± %v", what, got, want, allowed)
		}
	}
	mean := plants / maps
	near("plants on a map", mean, 39.7, 0.6)
	near("their standard deviation", math.Sqrt(squares/maps-mean*mean), 8.5, 0.6)
	for i, want := range []float64{0.527, 0.286, 0.137, 0.045, 0.005} {
		near("share of size "+string(rune('1'+i)), sizes[i+1]/plants, want, 0.01)
	}
	for stat, want := range []float64{3.88, 3.75, 3.13, 2.42, 1.83} {
		near("mean "+statNames[stat], float64(totals[stat])/(maps*14), want, 0.05)
	}
}

func TestMapsAreMirroredAndWellFormed(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for seed := range uint64(300) {
		r := standard()
		r.MapWidth, r.MapHeight = 2+random.IntN(12), 1+random.IntN(8)
		r.StartingCreatures = 1 + random.IntN(r.MapWidth/2*r.MapHeight)
		r.TotalStartStats, r.PlantModifier = 5+random.IntN(31), 5*random.Float64()
		v := look(start(r, seed))
		if _, err := FromView(r, &v, rand.PCG{}); err != nil || len(v.Creatures) != 2*r.StartingCreatures {
			t.Fatalf("%+v: %d creatures, error %v", r, len(v.Creatures), err)
		}
		for i := 0; i < len(v.Plants); i += 2 {
			p, twin := v.Plants[i], v.Plants[i]
			twin.ID, twin.X = p.ID+1, r.MapWidth-1-p.X
			if v.Plants[i+1] != twin || p.ID != 2+i || p.Size < 1 || p.GrowthRate < 10 || p.GrowthRate > 29 || p.TurnsUntilGrowth != p.GrowthRate-1 {
				t.Fatalf("plants %+v and %+v", p, v.Plants[i+1])
			}
		}
		for i := 0; i < len(v.Creatures); i += 2 {
			c, twin := v.Creatures[i], v.Creatures[i]
			twin.ID, twin.X, twin.Owner = c.ID+1, r.MapWidth-1-c.X, 1
			if v.Creatures[i+1] != twin || c.Owner != 0 || c.X >= r.MapWidth/2 || !c.CanEat || c.StatTotal() != r.TotalStartStats ||
				max(c.Energy, c.Carnivorism, c.Herbivorism, c.Speed, c.Defense) > 7 || c.CurrentHealth != 98+10*c.Energy {
				t.Fatalf("creatures %+v and %+v", c, v.Creatures[i+1])
			}
		}
	}
}

func TestImpossibleRulesAreRefusedByName(t *testing.T) {
	for name, change := range map[string]func(*Rules){
		"totalStartStats must be from 5 to 35": func(r *Rules) { r.TotalStartStats = 36 },
		"totalStartStats must be from 5 to 10": func(r *Rules) { r.MaxStartStat = 2 },
		"startingCreatures is 301":             func(r *Rules) { r.MapWidth, r.StartingCreatures = 31, 301 },
		"minGrowthRate":                        func(r *Rules) { r.MinGrowthRate = 30 },
		"minStat":                              func(r *Rules) { r.MinStat = 11 },
		"mapWidth":                             func(r *Rules) { *r = Rules{} },
		"startTime":                            func(r *Rules) { r.StartTime, r.TimeInc = 0, 0 },
	} {
		r := standard()
		change(&r)
		if _, err := New(r, 2, rand.PCG{}); err == nil || !strings.HasPrefix(err.Error(), name) {
			t.Errorf("error = %v, want one that begins %q", err, name)
		}
	}
}
