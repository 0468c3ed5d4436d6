package compare_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/batch"
	"github.com/bout-arena/bout/internal/batch/compare"
	"github.com/bout-arena/bout/internal/batch/paired"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/rating"
	"github.com/bout-arena/bout/internal/runner"
)

// dice is a runner by which the bot "new" wins with this chance. Its losses take longer than its wins.
type dice float64

func (chance dice) Run(_ context.Context, job runner.Job) (runner.Result, error) {
	seat := 0
	if job.Bots[1].Name == "new" {
		seat = 1
	}
	rng := rand.New(rand.NewPCG(uint64(job.Seed), uint64(seat)))
	result := &match.Result{Seed: job.Seed, Fingerprint: fmt.Sprintf("%016x", rng.Uint64())}
	winner := seat
	if rng.Float64() >= float64(chance) {
		winner = 1 - seat
		for range 20 {
			runtime.Gosched()
		}
	}
	for n, b := range job.Bots {
		result.Players = append(result.Players, match.PlayerResult{Name: b.Name, Rank: 2, Status: match.OK, ThinkMs: float64(2 + 4*n)})
		if n == winner {
			result.Players[n].Rank, result.Players[n].Score = 1, rng.Float64()
		}
	}
	return runner.Result{Match: result}, nil
}

func play(t *testing.T, chance dice, jobs, games int, test *rating.SPRT) *compare.Summary {
	t.Helper()
	s, err := compare.Play(t.Context(), &batch.Batch{Runner: chance, Jobs: jobs, Seed: 1},
		compare.Config{New: runner.Bot{Name: "new"}, Old: runner.Bot{Name: "old"}, Games: games, Test: test})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func sprt(elo0, elo1 float64) *rating.SPRT {
	return &rating.SPRT{Elo0: elo0, Elo1: elo1, Alpha: 0.001, Beta: 0.001}
}

func TestVerdictsAndTheirWordsWhateverTheJobs(t *testing.T) {
	for _, tc := range []struct {
		chance  dice
		games   int
		test    *rating.SPRT
		verdict rating.Verdict
		words   string
	}{
		{0.75, 400, nil, rating.Stronger, "new is stronger than old, by about"},
		{0.25, 400, nil, rating.Weaker, "new is weaker than old, by about"},
		{0.5, 10, nil, rating.Undecided, "Try --games 40"},
		{1, 40, nil, rating.Stronger, "Elo: it won all 40 matches"},
		{0, 40, nil, rating.Weaker, "Elo: it lost all 40 matches"},
		{1, 4, nil, rating.Undecided, "new won all 4 matches against old, but so few could be luck. Try --games 20."},
		{1, 1, nil, rating.Undecided, "no answer yet"},
		{0.7, 20000, sprt(0, 50), rating.Stronger, "new is stronger than old"},
		{0.3, 20000, sprt(0, 50), rating.Weaker, "new is not stronger by 50 Elo than old, and looks weaker"},
		{0.5, 20000, sprt(-50, 0), rating.Stronger, "no more than 50 Elo weaker"},
		{0.3, 20000, sprt(-50, 0), rating.Weaker, "new is weaker than old"},
		{0.5, 100, sprt(0, 1), rating.Undecided, "Raise --games"},
	} {
		s := play(t, tc.chance, 1, tc.games, tc.test)
		stopsEarly := tc.test != nil && tc.verdict != rating.Undecided
		if s.Verdict != tc.verdict || !strings.Contains(s.Conclusion(), tc.words) || !s.Finished || (s.Games < tc.games) != stopsEarly {
			t.Errorf("%+v: %s after %d matches: %s", tc, s.Verdict, s.Games, s.Conclusion())
		}
		if parallel := play(t, tc.chance, 16, tc.games, tc.test); !reflect.DeepEqual(parallel, s) {
			t.Errorf("16 jobs gave %+v\n1 job gave %+v", parallel, s)
		}
	}
}

// scripted is a runner that asks a function how the bot "new" did in a match: its opponent never forfeits.
type scripted func(seed int64) (result match.PlayerResult, fingerprint int64)

func (f scripted) Run(_ context.Context, job runner.Job) (runner.Result, error) {
	own, fingerprint := f(job.Seed)
	own.Name = "new"
	players := []match.PlayerResult{own, {Name: "old", Rank: 3 - own.Rank, Status: match.OK}}
	if job.Bots[1].Name == "new" {
		slices.Reverse(players)
	}
	return runner.Result{Match: &match.Result{Steps: 5, Seed: job.Seed, Fingerprint: fmt.Sprintf("%016x", fingerprint), Players: players}}, nil
}

// playScript plays 300 matches. The script is told the number of each pair.
func playScript(t *testing.T, script scripted) (*compare.Summary, error) {
	numbers := map[int64]int64{}
	for n := range 150 {
		numbers[engine.NthSeed(1, n)] = int64(n)
	}
	run := scripted(func(seed int64) (match.PlayerResult, int64) { return script(numbers[seed]) })
	return compare.Play(t.Context(), &batch.Batch{Runner: run, Jobs: 4, Seed: 1}, compare.Config{New: runner.Bot{Name: "new"}, Old: runner.Bot{Name: "old"}, Games: 300})
}

func TestWinsThatRepeatEachOtherAllCount(t *testing.T) {
	s, err := playScript(t, func(pair int64) (match.PlayerResult, int64) {
		if pair%5 == 0 {
			return match.PlayerResult{Rank: 2, Status: match.OK}, 2 + pair
		}
		return match.PlayerResult{Rank: 1, Status: match.OK}, 1
	})
	// Odds of 4 to 1 are 400 log₁₀ 4 Elo.
	if err != nil || s.Verdict != rating.Stronger || s.Elo != 240.824 || s.PairCounts != (rating.Pairs{0: 30, 4: 120}) || s.DistinctPairs != 31 || s.RepeatsNote() == "" {
		t.Errorf("%+v, %v", s, err)
	}
}

func TestOnlyABotThatNeverAnswersAStepStopsTheComparison(t *testing.T) {
	for _, tc := range []struct {
		name         string
		step         *int
		failingPairs int64
		stops        bool
	}{
		{"it never starts", nil, 150, true},
		{"it always crashes on its first step", new(0), 150, true},
		{"it always crashes later", new(3), 150, false},
		{"it fails to start on three seeds", nil, 3, false},
	} {
		s, err := playScript(t, func(pair int64) (match.PlayerResult, int64) {
			if pair < tc.failingPairs {
				return match.PlayerResult{Rank: 2, Status: match.Crashed, ForfeitStep: tc.step, Reason: "exited", LogTail: "line 3: oops"}, 1
			}
			return match.PlayerResult{Rank: 1, Status: match.OK}, 2
		})
		if tc.stops && (s != nil || !strings.Contains(fmt.Sprint(err), "bot new cannot play: it exited\nline 3: oops")) ||
			!tc.stops && (err != nil || s.Games != 300 || s.New.Forfeits != 2*int(tc.failingPairs)) {
			t.Errorf("%s: %+v, %v", tc.name, s, err)
		}
	}
}

func TestCrashesAtLevelScoresAreNoLeadInMargin(t *testing.T) {
	// It wins a fifth of the seeds by 10, and crashes at 0 to 0 on the rest.
	run := scripted(func(seed int64) (match.PlayerResult, int64) {
		if seed%5 == 0 {
			return match.PlayerResult{Rank: 1, Score: 10, Status: match.OK}, seed
		}
		return match.PlayerResult{Rank: 2, Status: match.Crashed, ForfeitStep: new(1)}, seed
	})
	s, err := compare.Play(t.Context(), &batch.Batch{Runner: run, Jobs: 1, Seed: 1},
		compare.Config{New: runner.Bot{Name: "new"}, Old: runner.Bot{Name: "old"}, Field: paired.Field{By: paired.Margin}, Games: 300})
	if err != nil || s.Difference.Low <= 0 || s.Verdict != rating.Weaker || !strings.Contains(s.Conclusion(), "as it is by points") {
		t.Errorf("%+v, %v", s, err)
	}
}

func TestThinkTimeIsAMeanOverBothSeats(t *testing.T) {
	// Seat 0 takes 2 ms, and seat 1 takes 6.
	if s := play(t, 0.5, 1, 10, nil); s.New.MeanThinkMs != 4 || s.Old.MeanThinkMs != 4 {
		t.Errorf("got %+v and %+v, want 4 ms each", s.New, s.Old)
	}
}

func TestABotThatAlwaysForfeitsIsCalledBroken(t *testing.T) {
	for _, tc := range []struct {
		verdict  rating.Verdict
		forfeits int
		broken   bool
	}{{rating.Undecided, 20, true}, {rating.Stronger, 20, true}, {rating.Stronger, 19, false}} {
		s := compare.Summary{
			Games: 20, Score: compare.Score{Wins: 20}, Pairs: 10, DistinctPairs: 1, Verdict: tc.verdict,
			New: compare.Side{Name: "new"}, Old: compare.Side{Name: "old", Forfeits: tc.forfeits},
		}
		words := s.Conclusion()
		if strings.Contains(words, "old forfeited every match") != tc.broken || !strings.Contains(words, string(tc.verdict)) || strings.Contains(words, "randomness") {
			t.Errorf("%+v: %s", tc, words)
		}
	}
}

func TestAnUndecidedComparisonAdvisesWhatWouldDecideIt(t *testing.T) {
	conclude := func(games int, by paired.Measure, run runner.Runner) string {
		s, err := compare.Play(t.Context(), &batch.Batch{Runner: run, Jobs: 1, Seed: 1},
			compare.Config{New: runner.Bot{Name: "new"}, Old: runner.Bot{Name: "old"}, Games: games, Field: paired.Field{By: by}})
		if err != nil {
			t.Fatal(err)
		}
		return s.Conclusion()
	}
	steady := scripted(func(seed int64) (match.PlayerResult, int64) {
		return match.PlayerResult{Rank: 1, Score: 7, Status: match.OK}, seed
	})
	if short, advised := conclude(2, paired.Margin, steady), conclude(12, paired.Margin, steady); !strings.Contains(short, "try --games 12.") || !strings.Contains(advised, "new is stronger") {
		t.Errorf("got %q, and then %q", short, advised)
	}
	var matches int
	firstSeatWins := scripted(func(seed int64) (match.PlayerResult, int64) {
		matches++
		return match.PlayerResult{Rank: 2 - matches%2, Status: match.OK}, seed
	})
	if got := conclude(40, paired.Points, firstSeatWins); !strings.Contains(got, "check that they differ") {
		t.Errorf("bots that split every seed got %q", got)
	}
}
