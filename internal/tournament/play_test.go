package tournament

import (
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// A ranker gives a match's ranks.
type ranker func(Match) []int

func botNames(n int) []string {
	names := make([]string, n)
	for i := range names {
		names[i] = fmt.Sprintf("bot%04d", i+1)
	}
	return names
}

func mustNew(t failer, c Config) *Tournament {
	t.Helper()
	c.Scoring = CurrentScoring
	return mustResume(t, c)
}

// mustResume leaves the scoring as it is given.
func mustResume(t failer, c Config) *Tournament {
	t.Helper()
	tour, err := New(c)
	if err != nil {
		t.Fatalf("New(%+v): %v", c, err)
	}
	return tour
}

func mustRecord(t failer, tour *Tournament, results ...Result) {
	t.Helper()
	for _, r := range results {
		if err := tour.Record(r); err != nil {
			t.Fatalf("%v", err)
		}
	}
}

func hashOf(parts ...any) uint64 {
	h := fnv.New64a()
	fmt.Fprint(h, parts...)
	return mix(h.Sum64())
}

// byChance ranks the seats at random, but always alike for one seed and seating.
func byChance(salt uint64) ranker {
	return func(m Match) []int {
		ranks := make([]int, len(m.Seats))
		for seat := range ranks {
			ranks[seat] = 1 + int(hashOf(salt, m.Round, m.Seed, m.Seats, seat)%uint64(len(ranks)))
		}
		return ranks
	}
}

func firstNameWins(m Match) []int {
	sorted := slices.Sorted(slices.Values(m.Seats))
	ranks := make([]int, len(m.Seats))
	for seat, name := range m.Seats {
		ranks[seat] = 1 + slices.Index(sorted, name)
	}
	return ranks
}

// byList takes wins such as "ab ca", each a winner and a loser. Other matches are drawn.
func byList(wins string) ranker {
	return func(m Match) []int {
		switch {
		case strings.Contains(wins, m.Seats[0]+m.Seats[1]):
			return []int{1, 2}
		case strings.Contains(wins, m.Seats[1]+m.Seats[0]):
			return []int{2, 1}
		}
		return []int{1, 1}
	}
}

func allDrawn(m Match) []int { return slices.Repeat([]int{1}, len(m.Seats)) }

// failing starts the name of a bot that never starts.
const failing = "failing"

// play finishes a tournament with some matches always under way, which end in a random order.
func play(t failer, tour *Tournament, ref ranker, jobs int, rng *rand.Rand) (matches []Match, results []Result) {
	t.Helper()
	var running []Match
	for {
		for len(running) < jobs {
			m, ok := tour.Next()
			if !ok {
				break
			}
			running = append(running, m)
		}
		if tour.Done() != (len(running) == 0) {
			t.Fatalf("Done is %v with %d matches under way", tour.Done(), len(running))
		}
		if len(running) == 0 {
			return matches, results
		}
		i := rng.IntN(len(running))
		m := running[i]
		running = slices.Delete(running, i, i+1)
		r := Result{ID: m.ID, Seats: m.Seats, Ranks: ref(m), Fingerprint: 1 + hashOf(m.Seed, m.Seats)%2}
		for seat, name := range m.Seats {
			r.FailedToStart = append(r.FailedToStart, strings.HasPrefix(name, failing))
			if r.FailedToStart[seat] {
				r.Ranks[seat] = len(m.Seats)
			} else if slices.ContainsFunc(m.Seats, func(name string) bool { return strings.HasPrefix(name, failing) }) {
				r.Ranks[seat] = 1
			}
		}
		mustRecord(t, tour, r)
		matches, results = append(matches, m), append(results, r)
	}
}

func playOut(t testing.TB, c Config, ref ranker) (*Tournament, []Match, []Result) {
	t.Helper()
	tour := mustNew(t, c)
	matches, results := play(t, tour, ref, 1, rand.New(rand.NewPCG(1, 1)))
	return tour, matches, results
}

func shuffled[T any](rng *rand.Rand, s []T) []T {
	s = slices.Clone(s)
	rng.Shuffle(len(s), func(i, j int) { s[i], s[j] = s[j], s[i] })
	return s
}

// seatSpread returns the most that any bot's number of matches of one size differs between two seats.
func seatSpread(matches []Match) int {
	sat := map[string][]int{}
	for _, m := range matches {
		for seat, name := range m.Seats {
			name = fmt.Sprint(len(m.Seats), " ", name)
			if sat[name] == nil {
				sat[name] = make([]int, len(m.Seats))
			}
			if !m.TieBreak {
				sat[name][seat]++
			}
		}
	}
	spread := 0
	for _, counts := range sat {
		spread = max(spread, slices.Max(counts)-slices.Min(counts))
	}
	return spread
}
