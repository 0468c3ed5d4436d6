package tournament

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/rating"
)

func TestBadConfigs(t *testing.T) {
	two := botNames(2)
	for want, c := range map[string]Config{
		`unknown format "league"`:      {Format: "league", Entrants: two},
		"at least 2 bots":              {Format: Swiss},
		"at least 3 bots":              {Entrants: two, Players: 3},
		"2 or more players":            {Entrants: botNames(9), Players: 1},
		"at most 3 can advance, not 4": {Format: Heats, Entrants: botNames(9), Players: 4, Advance: 4},
		"only for heats":               {Entrants: two, Advance: 1},
		"heats needs at least 3 bots":  {Format: Heats, Entrants: two, Players: 4, MinPlayers: 3},
		"use heats for 3":              {Format: SingleElimination, Entrants: botNames(9), Players: 3},
		"at least 1 match":             {Entrants: two, Games: -1},
		"one bot to play against":      {Format: Gauntlet, Entrants: two},
		"or use gauntlet":              {Entrants: two, Against: []string{"x"}},
		"only for swiss":               {Entrants: two, Rounds: 2},
		"takes 1 to 3 rounds":          {Format: Swiss, Entrants: botNames(4), Rounds: 4},
		"the limit is":                 {Entrants: botNames(5000), Players: 4, Games: 1 << 30},
		`two bots are named "same"`:    {Format: Gauntlet, Entrants: []string{"same"}, Against: []string{"same"}},
		"number 2 has no name":         {Entrants: []string{"a", ""}},
	} {
		if _, err := New(c); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want one with %q", err, want)
		}
	}
}

func TestBadResultsChangeNothing(t *testing.T) {
	ab, ranks := []string{"a", "b"}, []int{1, 2}
	for _, format := range []Format{RoundRobin, Swiss, SingleElimination, DoubleElimination, Heats} {
		tour := mustNew(t, Config{Format: format, Entrants: ab, Games: 1})
		for _, id := range []string{"", "r1/a/b", "r1/b/a/0", "r01/a/b/0", "r0/a/b/0", "r9/a/b/0", "r1/a/b/-1", "r1/a/b/1", "r1/a/b/8", "r1/a/c/0"} {
			if err := tour.Record(Result{ID: id, Seats: ab, Ranks: ranks}); !errors.Is(err, ErrUnknownMatch) {
				t.Errorf("%s: recording %q gave %v", format, id, err)
			}
		}
		for _, r := range []Result{
			{ID: "r1/a/c/0", Seats: []string{"a", "c"}, Ranks: ranks},
			{ID: "r1/a/a/0", Seats: []string{"a", "a"}, Ranks: ranks},
			{ID: "r1/a/b/0", Seats: ab, Ranks: []int{1}},
			{ID: "r1/a/b/0", Seats: ab, Ranks: []int{0, 1}},
		} {
			if tour.Record(r) == nil {
				t.Errorf("%s: recorded %+v", format, r)
			}
		}
		if tour.Played() != 0 || len(tour.Unplaced()) != 0 {
			t.Errorf("%s: a bad result was kept", format)
		}
	}
	gauntlet := mustNew(t, Config{Format: Gauntlet, Entrants: ab, Against: []string{"c"}})
	if err := gauntlet.Record(Result{ID: "r1/a/b/0", Seats: ab, Ranks: ranks}); !errors.Is(err, ErrUnknownMatch) {
		t.Errorf("two entrants of a gauntlet met: %v", err)
	}
}

// Stored results are found by their IDs, so these must never change.
func TestMatchIDs(t *testing.T) {
	_, got, _ := playOut(t, Config{Entrants: []string{"bob", "a/n n"}, Games: 4}, allDrawn)
	first, second := []string{"a/n n", "bob"}, []string{"bob", "a/n n"}
	want := []Match{
		{ID: "r1/a%2Fn%20n/bob/0", Seats: first, Round: 1, Bracket: Main},
		{ID: "r1/a%2Fn%20n/bob/1", Seats: second, Round: 1, Bracket: Main},
		{ID: "r1/a%2Fn%20n/bob/2", Seats: first, Round: 1, Bracket: Main, Seed: 1},
		{ID: "r1/a%2Fn%20n/bob/3", Seats: second, Round: 1, Bracket: Main, Seed: 1},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func ranking(tour *Tournament) string {
	var places []string
	for _, s := range tour.Standings() {
		places = append(places, fmt.Sprint(s.Rank, s.Name))
	}
	return strings.Join(places, " ")
}

func TestTiesInTheStandings(t *testing.T) {
	for _, tc := range []struct{ name, bots, wins, want string }{
		{"the winner between two level bots is ahead", "abcd", "ba ac ad bc db cd", "1b 2a 3c 4d"},
		{"after a draw between them, beating a better bot tells", "abcd", "ac da bd cb dc", "1d 2b 3a 4c"},
		{"a cycle shares its rank", "abcd", "ab bc ca ad bd cd", "1a 1b 1c 4d"},
	} {
		tour, _, _ := playOut(t, Config{Entrants: strings.Split(tc.bots, ""), Games: 1}, byList(tc.wins))
		if got := ranking(tour); got != tc.want {
			t.Errorf("%s: %s, want %s", tc.name, got, tc.want)
		}
	}
}

// picture gives each round's pairings by seed, with 0 for a bye.
func picture(tour *Tournament) []string {
	var lines []string
	for _, round := range tour.Rounds() {
		line := fmt.Appendf(nil, "%s %d:", round.Bracket, round.Number)
		for _, p := range round.Pairings {
			separator := " "
			for _, side := range p.Sides {
				line, separator = fmt.Append(line, separator, side.Seed), "-"
			}
		}
		lines = append(lines, string(line))
	}
	return lines
}

func TestWhenTheBetterSeedAlwaysWins(t *testing.T) {
	for _, tc := range []struct {
		format        Format
		bots, ranking string
		rounds        []string
	}{
		{SingleElimination, "abcdef", "1a 2b 3c 3d 5e 5f", []string{"main 1: 1-0 4-5 2-0 3-6", "main 2: 1-4 2-3", "main 3: 1-2"}},
		{DoubleElimination, "abcdefgh", "1a 2b 3c 4d 5e 5f 7g 7h", []string{
			"main 1: 1-8 4-5 2-7 3-6", "main 2: 1-4 2-3", "losers 2: 8-5 7-6", "main 3: 1-2", "losers 3: 3-5 4-6",
			"losers 4: 3-4", "losers 5: 2-3", "final 6: 1-2",
		}},
		{Swiss, "abcdefgh", "1a 2b 3c 3e 5d 5f 7g 8h", []string{
			"main 1: 1-5 2-6 3-7 4-8", "main 2: 1-3 2-4 5-7 6-8", "main 3: 1-2 3-5 4-6 7-8",
		}},
		{Swiss, "abc", "1a 2b 3c", []string{"main 1: 1-2 3-0", "main 2: 1-3 2-0"}},
	} {
		tour, _, _ := playOut(t, Config{Format: tc.format, Entrants: strings.Split(tc.bots, "")}, firstNameWins)
		if got := picture(tour); !slices.Equal(got, tc.rounds) {
			t.Errorf("%s: rounds %q, want %q", tc.format, got, tc.rounds)
		}
		if tc.format != Swiss && ranking(tour) != tc.ranking {
			t.Errorf("%s: ranking %s, want %s", tc.format, ranking(tour), tc.ranking)
		}
	}
}

func TestALevelPairingPlaysNewSeedsThenGoesToTheBetterSeed(t *testing.T) {
	tour, matches, _ := playOut(t, Config{Format: SingleElimination, Entrants: []string{"z", "a"}, Games: 1}, allDrawn)
	var got []string
	for _, m := range matches {
		got = append(got, fmt.Sprintf("%d%s:%v", m.Seed, m.Seats[0], m.TieBreak))
	}
	want := []string{"0z:false", "1z:true", "1a:true", "2z:true", "2a:true", "3z:true", "3a:true"}
	if !slices.Equal(got, want) || ranking(tour) != "1z 2a" {
		t.Errorf("played %v to %s, want %v to 1z 2a", got, ranking(tour), want)
	}
}

func TestTheLosersWinnerMustWinTwoFinals(t *testing.T) {
	tour, _, _ := playOut(t, Config{Format: DoubleElimination, Entrants: []string{"a", "b"}}, func(m Match) []int {
		ranks := firstNameWins(m)
		if m.Bracket == Final {
			slices.Reverse(ranks)
		}
		return ranks
	})
	if got, want := picture(tour), []string{"main 1: 1-2", "final 2: 1-2", "final 3: 1-2"}; !slices.Equal(got, want) || ranking(tour) != "1b 2a" {
		t.Errorf("played %q to %s, want %q to 1b 2a", got, ranking(tour), want)
	}
}

func TestRevealingRoundByRound(t *testing.T) {
	for _, format := range []Format{Swiss, SingleElimination, DoubleElimination, Heats} {
		c := Config{Format: format, Entrants: botNames(13)}
		whole, matches, results := playOut(t, c, byChance(3))
		shown := mustNew(t, c)
		for revealed := 1; !shown.Done(); revealed++ {
			for i, m := range matches {
				if m.Round == revealed {
					mustRecord(t, shown, results[i])
				}
			}
			for i, round := range shown.Rounds() {
				for j, p := range round.Pairings {
					if round.Number > revealed && len(p.Matches) > 0 || round.Number <= revealed && !reflect.DeepEqual(p, whole.Rounds()[i].Pairings[j]) {
						t.Fatalf("%s after round %d shows %+v in round %d", format, revealed, p, round.Number)
					}
				}
			}
		}
	}
}

func TestAGauntletSeatsEveryEntrantAlike(t *testing.T) {
	_, matches, _ := playOut(t, Config{Format: Gauntlet, Entrants: botNames(5), Against: []string{"a", "z"}, Games: 1}, allDrawn)
	for _, m := range matches {
		if m.Seats[1] != "a" && m.Seats[0] != "z" {
			t.Errorf("seats %v; want every entrant first against a and second against z", m.Seats)
		}
	}
}

func TestSingleMatchesBalanceTheSeats(t *testing.T) {
	for _, tc := range []struct {
		format               Format
		players, bots, limit int
	}{{RoundRobin, 3, 12, 2}, {RoundRobin, 4, 12, 6}, {Swiss, 2, 64, 2}, {DoubleElimination, 2, 64, 2}} {
		c := Config{Format: tc.format, Entrants: botNames(tc.bots), Players: tc.players, Games: 1}
		_, matches, _ := playOut(t, c, firstNameWins)
		if spread := seatSpread(matches); spread > tc.limit {
			t.Errorf("%+v: a bot's seats differ by %d", tc, spread)
		}
	}
}

func TestRepeatedPairsAreRatedAndMarked(t *testing.T) {
	for _, tc := range []struct {
		name          string
		fingerprints  []uint64
		wins, repeats int
	}{
		{"the same pair three times", []uint64{7, 8, 7, 8, 7, 8}, 6, 4},
		{"one new match makes a new pair", []uint64{7, 8, 7, 9, 7, 8}, 6, 2},
		{"the same play from other seats is new", []uint64{7, 8, 8, 7, 7, 8}, 6, 2},
		{"unknown play is never a repeat", []uint64{0, 0, 0, 0, 0, 0}, 6, 0},
		{"half a pair waits", []uint64{7, 8, 9}, 2, 0},
	} {
		tour := mustNew(t, Config{Entrants: []string{"a", "b"}, Games: 6})
		for _, fingerprint := range tc.fingerprints {
			m, _ := tour.Next()
			mustRecord(t, tour, Result{m.ID, m.Seats, firstNameWins(m), nil, fingerprint})
		}
		want := rating.Field{Entrants: 2, Players: 2, Tallies: []rating.Tally{{A: 0, B: 1, Wins: tc.wins, Repeats: tc.repeats}}}
		if got := tour.Field(); !reflect.DeepEqual(got, want) || tour.Repeats() != tc.repeats || tour.Standings()[0].Wins != len(tc.fingerprints) {
			t.Errorf("%s: %+v with %d repeats, want %+v with %d", tc.name, got, tour.Repeats(), want, tc.repeats)
		}
	}
}

func BenchmarkTournament(b *testing.B) {
	for name, c := range map[string]Config{
		"round-robin/10x2222":     {Entrants: botNames(10), Games: 2222},
		"round-robin/320x2":       {Entrants: botNames(320)},
		"round-robin/1000x2":      {Entrants: botNames(1000)},
		"swiss/1001":              {Format: Swiss, Entrants: botNames(1001)},
		"double-elimination/1001": {Format: DoubleElimination, Entrants: botNames(1001)},
	} {
		b.Run(name, func(b *testing.B) {
			rng := rand.New(rand.NewPCG(1, 1))
			var tour *Tournament
			before := liveBytes()
			for b.Loop() {
				tour = mustNew(b, c)
				for m, ok := tour.Next(); ok; m, ok = tour.Next() {
					mustRecord(b, tour, Result{m.ID, m.Seats, []int{1 + rng.IntN(2), 1 + rng.IntN(2)}, nil, rng.Uint64()})
				}
			}
			b.ReportMetric((liveBytes()-before)/1e6, "MB-kept")
			b.ReportMetric(float64(tour.Played()), "matches")
		})
	}
}

func liveBytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}
