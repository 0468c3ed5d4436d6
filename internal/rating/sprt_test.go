package rating

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"
)

func testOf(elo0, elo1 float64) SPRT { return SPRT{elo0, elo1, DefaultErrorRate, DefaultErrorRate} }

// The figures are from fastchess's tests.
func TestLLROfKnownCounts(t *testing.T) {
	near(t, "LLR", testOf(0.5, 2.5).LLR(Pairs{223, 9863, 21279, 10037, 246}), -3.07, 0.005)
	near(t, "LLR", testOf(0, 2).LLR(Pairs{871, 26175, 55983, 26678, 821}), -4.98, 0.005)
	lower, upper := SPRT{0, 5, 0.05, 0.1}.Bounds()
	near(t, "lower bound", lower, math.Log(0.1/0.95), 1e-12)
	near(t, "upper bound", upper, math.Log(0.9/0.05), 1e-12)
}

func TestUnbrokenWinsHaveTheBinomialLLR(t *testing.T) {
	for _, n := range []int{100, 100_000, 100_000_000} {
		want := float64(n) * math.Log(1/(1+math.Pow(10, -10.0/400))/0.5)
		near(t, "LLR", testOf(0, 10).LLR(Pairs{4: n}), want, want/1000)
	}
}

func TestLLRIsFiniteAndSymmetric(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := anyPairs().Draw(t, "pairs")
		elo0 := rapid.Float64Range(-1000, 999).Draw(t, "elo0")
		elo1 := rapid.Float64Range(elo0+1, 1000).Draw(t, "elo1")
		llr := testOf(elo0, elo1).LLR(p)
		mirror := testOf(-elo1, -elo0).LLR(Pairs{p[4], p[3], p[2], p[1], p[0]})
		if !finite(llr) || math.Abs(llr+mirror) > 1e-4*(1+math.Abs(llr)) {
			t.Fatalf("LLR %v, but %v from the other side", llr, mirror)
		}
	})
}

func TestCheck(t *testing.T) {
	if err := testOf(-5, 5).Check(); err != nil {
		t.Error(err)
	}
	for _, s := range []SPRT{
		testOf(5, 5), testOf(5, 0), testOf(math.NaN(), 5), testOf(0, math.Inf(1)),
		{0, 5, 0, 0.05}, {0, 5, 0.05, 0.5}, {0, 5, math.NaN(), 0.05},
	} {
		if s.Check() == nil {
			t.Errorf("%+v was accepted", s)
		}
	}
}

func TestSPRTErrorRates(t *testing.T) {
	const runs = 1500
	for _, tc := range []struct {
		test  SPRT
		truth model
		wrong Verdict
		rate  float64
	}{
		{testOf(0, 40), model{0, 0, 0}, Stronger, 0.05},
		{testOf(0, 40), model{40, 0, 0}, Weaker, 0.05},
		{testOf(0, 20), model{0, 0.6, 0.1}, Stronger, 0.05},
		{SPRT{0, 20, 0.05, 0.2}, model{20, 0.6, 0.1}, Weaker, 0.2},
	} {
		t.Run(fmt.Sprint(tc.test, tc.truth), func(t *testing.T) {
			t.Parallel()
			rng := rand.New(rand.NewPCG(2, 2))
			wrong := 0
			for range runs {
				var pairs Pairs
				for tc.test.Verdict(pairs) == Undecided {
					pairs[tc.truth.pair(rng)]++
				}
				if tc.test.Verdict(pairs) == tc.wrong {
					wrong++
				}
			}
			rate := float64(wrong) / runs
			t.Logf("wrong in %.3f", rate)
			near(t, "error rate", rate, tc.rate, 3*math.Sqrt(tc.rate*(1-tc.rate)/runs))
		})
	}
}
