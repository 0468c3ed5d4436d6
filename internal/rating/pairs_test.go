package rating

import (
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"
)

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %v, want %v ± %v", what, got, want, tolerance)
	}
}

func finite(values ...float64) bool {
	for _, v := range values {
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return false
		}
	}
	return true
}

// A model plays matches with a given Elo difference, share of draws, and advantage in score to
// the first seat.
type model struct{ elo, draws, seat float64 }

func (m model) halfPoints(rng *rand.Rand, advantage float64) int {
	win := 1/(1+math.Pow(10, -m.elo/400)) + advantage - m.draws/2
	switch u := rng.Float64(); {
	case u < win:
		return 2
	case u < win+m.draws:
		return 1
	}
	return 0
}

func (m model) pair(rng *rand.Rand) int {
	return m.halfPoints(rng, m.seat) + m.halfPoints(rng, -m.seat)
}

func anyPairs() *rapid.Generator[Pairs] {
	return rapid.Custom(func(t *rapid.T) (p Pairs) {
		for i := range p {
			p[i] = rapid.OneOf(rapid.Just(0), rapid.IntRange(0, 5), rapid.IntRange(0, 100_000_000)).Draw(t, "count")
		}
		return p
	})
}

// The figures are from fastchess's tests.
func TestEstimateOfKnownCounts(t *testing.T) {
	e := Pairs{34, 54, 63, 64, 75}.Estimate()
	near(t, "Elo", e.Elo, 55.58, 0.005)
	near(t, "margin", e.Margin(), 27.65, 0.005)
	near(t, "normalized Elo", e.NormalizedElo, 57.94, 0.005)
	if e.Regularised {
		t.Error("full counts were regularised")
	}
	// Mean 0.55 and variance 0.1225 over 100 pairs: Φ(0.05/0.035).
	near(t, "superiority", Pairs{20, 0, 50, 0, 30}.Estimate().Superiority, 0.9234, 0.00005)
}

func TestVerdicts(t *testing.T) {
	for p, want := range map[Pairs]Verdict{
		{}: Undecided, {4: 1}: Undecided, {4: 3}: Undecided, {2: 1000}: Undecided, {3: 2}: Undecided,
		{4: 4}: Stronger, {3: 20}: Stronger, {0: 4}: Weaker, {75, 64, 63, 54, 34}: Weaker,
	} {
		if got := p.Estimate().Verdict(); got != want {
			t.Errorf("%v: %s, want %s", p, got, want)
		}
	}
}

func TestEstimatesAreAlwaysUsable(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := anyPairs().Draw(t, "pairs")
		e := p.Estimate()
		if !finite(e.Score, e.Low, e.High, e.Superiority, e.NormalizedElo) || !(e.Low < e.Elo && e.Elo < e.High) {
			t.Fatalf("%+v", e)
		}
		mirror := Pairs{p[4], p[3], p[2], p[1], p[0]}.Estimate()
		if math.Abs(e.Elo+mirror.Elo) > 0.01 || math.Abs(e.Low+mirror.High) > 0.01 {
			t.Fatalf("%+v, but %+v from the other side", e, mirror)
		}
	})
}

func TestIntervalCoverage(t *testing.T) {
	const runs = 2000
	rng := rand.New(rand.NewPCG(1, 1))
	for _, m := range []model{{0, 0, 0}, {50, 0.3, 0}, {20, 0, 0.4}, {400, 0, 0}} {
		for _, pairs := range []int{5, 20, 200} {
			covered := 0
			for range runs {
				var p Pairs
				for range pairs {
					p[m.pair(rng)]++
				}
				if e := p.Estimate(); e.Low <= m.elo && m.elo <= e.High {
					covered++
				}
			}
			rate := float64(covered) / runs
			t.Logf("%+v, %d pairs: %.3f", m, pairs, rate)
			// Regularisation may make short or one-sided runs cautious, but never rash.
			if rate < 0.92 || pairs == 200 && m.elo < 400 && rate > 0.97 {
				t.Errorf("%+v, %d pairs: coverage %.3f, want 0.95", m, pairs, rate)
			}
		}
	}
}
