package rating

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// simulate plays matches between random entrants, and returns their true ratings, of mean 0. Seats
// finish in order of rating plus Gumbel noise, which gives each two the Bradley-Terry odds.
func simulate(rng *rand.Rand, entrants, players, matches int) (Field, []float64) {
	truth := make([]float64, entrants)
	var mean float64
	for i := range truth {
		truth[i] = 200 * rng.NormFloat64()
		mean += truth[i] / float64(entrants)
	}
	for i := range truth {
		truth[i] -= mean
	}
	f := Field{Entrants: entrants, Players: players}
	for range matches {
		var seats []int
		var form []float64
		for len(seats) < players {
			if bot := rng.IntN(entrants); !slices.Contains(seats, bot) {
				seats, form = append(seats, bot), append(form, truth[bot]-eloPerLogit*math.Log(rng.ExpFloat64()))
			}
		}
		for i, a := range seats {
			for j, b := range seats {
				if form[i] > form[j] {
					f.Tallies = append(f.Tallies, Tally{A: a, B: b, Wins: 1})
				}
			}
		}
	}
	return f, truth
}

func TestFitOfTwo(t *testing.T) {
	r := Fit(Field{Entrants: 3, Tallies: []Tally{{A: 2, B: 0, Wins: 7000, Draws: 1000, Losses: 2000}}, Priors: []float64{0, 250, 0}})
	near(t, "difference", r[2].Elo-r[0].Elo, 400*math.Log10(3), 0.01)
	near(t, "sum", r[2].Elo+r[0].Elo, 0, 0.001)
	// The log-odds have variance 1/(npq), and each rating is half of them.
	near(t, "margin", r[2].High-r[2].Elo, 1.96*400/math.Ln10/math.Sqrt(10000*0.75*0.25)/2, 0.001)
	near(t, "the idle entrant", r[1].Elo, 250, 0)
	near(t, "its margin", r[1].High-r[1].Elo, 1176, 0.5)
}

func TestRepeatsScaleTheWeightAndKeepTheShare(t *testing.T) {
	fit := func(tallies ...Tally) Rating { return Fit(Field{Entrants: 2, Tallies: tallies})[0] }
	// Of 300 results 76 are distinct, and three in four of all are wins.
	got, want := fit(Tally{B: 1, Wins: 225, Repeats: 224}, Tally{A: 1, Wins: 75}), fit(Tally{B: 1, Wins: 57, Losses: 19})
	if got != want || got.Low <= 0 {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

// checkOptimum checks that each entrant's surplus of points is what holds it from its prior.
func checkOptimum(t interface{ Fatalf(string, ...any) }, f Field, ratings []Rating) {
	surplus, matches := make([]float64, f.Entrants), make([]float64, f.Entrants)
	for _, x := range f.Tallies {
		n := float64(x.Wins + x.Draws + x.Losses)
		s := float64(x.Wins) + float64(x.Draws)/2 - n/(1+math.Pow(10, (ratings[x.B].Elo-ratings[x.A].Elo)/400))
		surplus[x.A], matches[x.A] = surplus[x.A]+s, matches[x.A]+n
		surplus[x.B], matches[x.B] = surplus[x.B]-s, matches[x.B]+n
	}
	for i, r := range ratings {
		pull := (r.Elo - f.prior(i)) / (600 * 600) * 400 / math.Ln10
		if !finite(r.Low, r.High) || !(r.Low < r.Elo && r.Elo < r.High) || math.Abs(surplus[i]-pull) > 1e-6*(1+matches[i]) {
			t.Fatalf("entrant %d: %+v has a surplus of %v against a pull of %v", i, r, surplus[i], pull)
		}
	}
}

func TestFitIsOptimalInAnyOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 30).Draw(t, "entrants")
		bot := rapid.IntRange(0, n-1)
		count := rapid.OneOf(rapid.Just(0), rapid.IntRange(0, 3), rapid.IntRange(0, 10_000_000))
		f := Field{Entrants: n, Priors: rapid.SliceOfN(rapid.Float64Range(-5000, 5000), n, n).Draw(t, "priors")}
		f.Tallies = rapid.SliceOfN(rapid.Custom(func(t *rapid.T) Tally {
			return Tally{bot.Draw(t, "a"), bot.Draw(t, "b"), count.Draw(t, "wins"), count.Draw(t, "draws"), count.Draw(t, "losses"), 0}
		}), 0, 60).Draw(t, "tallies")
		want := Fit(f)
		checkOptimum(t, f, want)

		tallies := rapid.Permutation(f.Tallies).Draw(t, "order")
		f.Tallies = nil
		for _, x := range tallies {
			f.Tallies = append(f.Tallies, Tally{A: x.B, B: x.A, Losses: x.Wins, Draws: x.Draws}, Tally{A: x.A, B: x.B, Losses: x.Losses})
		}
		if got := Fit(f); !slices.Equal(got, want) {
			t.Fatalf("%v, but %v in another order", want, got)
		}
	})
}

// ladder has each version play only the next few, which is the slowest shape to fit.
func ladder(entrants int) Field {
	rng := rand.New(rand.NewPCG(3, 3))
	f := Field{Entrants: entrants}
	for a := range entrants {
		for b := a + 1; b < min(a+3, entrants); b++ {
			wins := rng.IntN(11)
			f.Tallies = append(f.Tallies, Tally{A: a, B: b, Wins: wins, Losses: 10 - wins})
		}
	}
	return f
}

func TestFitOfAHugeField(t *testing.T) {
	f := ladder(50_000)
	checkOptimum(t, f, Fit(f))
}

func TestFitCoverage(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	for _, tc := range []struct{ entrants, players, matches, runs int }{
		{2, 2, 100, 2000}, {8, 2, 56, 500}, {30, 2, 900, 100}, {10, 3, 240, 300}, {10, 4, 200, 300}, {3000, 2, 90_000, 1},
	} {
		covered := 0
		for range tc.runs {
			f, truth := simulate(rng, tc.entrants, tc.players, tc.matches)
			for i, r := range Fit(f) {
				if r.Low <= truth[i] && truth[i] <= r.High {
					covered++
				}
			}
		}
		rate := float64(covered) / float64(tc.runs*tc.entrants)
		t.Logf("%+v: %.3f", tc, rate)
		near(t, "coverage", rate, 0.95, 0.02)
	}
}

func BenchmarkFit(b *testing.B) {
	rng := rand.New(rand.NewPCG(5, 5))
	thousand, _ := simulate(rng, 1000, 2, 1_000_000)
	huge, _ := simulate(rng, 50_000, 2, 1_000_000)
	for name, f := range map[string]Field{"1000": thousand, "50000": huge, "50000-in-a-chain": ladder(50_000)} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				Fit(f)
			}
		})
	}
}
