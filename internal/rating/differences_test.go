package rating

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func difference(xs ...float64) Difference {
	var d Differences
	for _, x := range xs {
		d.Add(x)
	}
	return d.Estimate()
}

func TestStudentsOwnData(t *testing.T) {
	// The hours of sleep gained, from the paper of 1908: t = 4.0621 on 9 degrees of freedom, p = 0.002833.
	d := difference(1.2, 2.4, 1.3, 1.3, 0, 1, 1.8, 0.8, 4.6, 1.4)
	for i, want := range []float64{1.58, 0.7001142, 2.4598858, 1 - 0.002833/2} {
		if got := []float64{d.Mean, d.Low, d.High, d.Superiority}[i]; math.Abs(got-want) > 1e-6 {
			t.Errorf("%+v has %v, want %v", d, got, want)
		}
	}
}

func TestTheIntervalHasTheTablesWidth(t *testing.T) {
	for n, want := range map[int]float64{2: 12.7062, 4: 3.1824, 30: 2.0452, 2_000_000: 1.96} {
		// Values of ±1 have a standard error of 1/√(n−1).
		if got := difference(slices.Repeat([]float64{1, -1}, n/2)...).High * math.Sqrt(float64(n-1)); math.Abs(got-want) > 1e-4 {
			t.Errorf("%d seeds: %v standard errors, want %v", n, got, want)
		}
	}
}

func TestEqualDifferencesGoByTheSignTest(t *testing.T) {
	a, b := 0.1, 0.2
	for _, tc := range []struct {
		xs   []float64
		want Verdict
	}{
		{nil, Undecided},
		{[]float64{500}, Undecided},
		{slices.Repeat([]float64{500}, 5), Undecided}, // p = 2/32
		{slices.Repeat([]float64{500}, 6), Stronger},  // p = 2/64
		{slices.Repeat([]float64{-0.001}, 6), Weaker},
		{slices.Repeat([]float64{0}, 1000), Undecided},
		{[]float64{a + b, 0.3}, Undecided},
	} {
		if d := difference(tc.xs...); d.Verdict() != tc.want || !d.Regularised || !(d.Low < d.Mean && d.Mean < d.High) || math.IsInf(d.High, 0) {
			t.Errorf("%.8v: %+v is %s, want %s", tc.xs, d, d.Verdict(), tc.want)
		}
	}
}

func TestSharesGiveTheDifferenceOfPerformances(t *testing.T) {
	s := NewShares(4)
	for range 50 {
		s.Add(4, 2)
		s.Add(2, 2)
	}
	// 75% is 400 log₁₀ 3 Elo above 50%.
	if e := s.Estimate(); math.Abs(e.Elo-190.849) > 1e-3 || e.Score != 0.75 || e.Verdict() != Stronger {
		t.Errorf("%+v", e)
	}
}

func TestSharesAreNeverDegenerate(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		stake := 4 << rng.IntN(5)
		s, kinds := NewShares(stake), []int{0, 0, stake, stake, 1, stake - 1, rng.IntN(stake)}
		pick := func() int { return kinds[rng.IntN(len(kinds))] }
		var d Differences
		for n, usual := rng.IntN(30), [2]int{pick(), pick()}; n > 0; n-- {
			seed := usual
			if rng.IntN(10) == 0 {
				seed = [2]int{pick(), pick()}
			}
			s.Add(seed[0], seed[1])
			d.Add(float64(seed[0] - seed[1]))
		}
		e, llr := s.Estimate(), SPRT{Elo1: 10}.LLR(s)
		if sum := e.Low + e.High + e.NormalizedElo + llr; !(e.Low < e.Elo && e.Elo < e.High) || math.IsNaN(sum) || math.IsInf(sum, 0) || e.Verdict() != d.Estimate().Verdict() {
			t.Fatalf("%+v: %+v, LLR %v", s, e, llr)
		}
	}
}

func TestTheSequentialTestOfSharesKeepsItsErrorRates(t *testing.T) {
	const runs = 200
	test := SPRT{Elo0: 0, Elo1: 100, Alpha: 0.05, Beta: 0.05}
	var rng *rand.Rand
	// halfPoints plays four matches, with the opponents 150 Elo ahead of the old bot.
	halfPoints := func(elo float64) (sum int) {
		for range 4 {
			if rng.Float64() < 1/(1+math.Pow(10, (150-elo)/400)) {
				sum += 2
			}
		}
		return sum
	}
	for lead, wrong := range map[float64]Verdict{0: Stronger, 100: Weaker} {
		rng = rand.New(rand.NewPCG(3, uint64(lead)))
		errors := 0
		for range runs {
			s := NewShares(8)
			for test.Verdict(s) == Undecided {
				s.Add(halfPoints(lead), halfPoints(0))
			}
			if test.Verdict(s) == wrong {
				errors++
			}
		}
		// 5% of 200 is 10, give or take 3.
		if errors > 19 {
			t.Errorf("with a lead of %v, %d of %d runs ended %s", lead, errors, runs, wrong)
		}
	}
}
