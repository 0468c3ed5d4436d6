package tournament

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/combin"
	"pgregory.net/rapid"
)

func TestEveryFormatAtEverySize(t *testing.T) {
	for _, format := range Formats() {
		t.Run(string(format), func(t *testing.T) {
			t.Parallel()
			for n := 2; n <= 65; n++ {
				c := Config{Format: format, Entrants: botNames(n), Games: 1}
				if format == Gauntlet {
					c.Against = []string{"easy", "hard"}
				}
				checkTournament(t, c, uint64(n))
			}
			for players := 3; players <= 8 && !format.IsBracket(); players++ {
				// A round-robin of many seats has a match for every combination.
				for n := players; n <= map[bool]int{true: players + 3, false: 3*players + 1}[format == RoundRobin]; n++ {
					c := Config{Format: format, Entrants: botNames(n), Players: players, Games: 1}
					if format == Gauntlet {
						c.Against = []string{"easy", "hard"}
					}
					checkTournament(t, c, uint64(n))
				}
			}
		})
	}
}

func TestRandomTournaments(t *testing.T) {
	for _, format := range Formats() {
		t.Run(string(format), func(t *testing.T) {
			t.Parallel()
			rapid.Check(t, func(t *rapid.T) {
				c := Config{Format: format, Players: 2, Games: rapid.IntRange(1, 5).Draw(t, "games")}
				if !c.Format.IsBracket() {
					c.Players = rapid.SampledFrom([]int{2, 2, 3, 4, 4, 8}).Draw(t, "players")
					c.MinPlayers = rapid.IntRange(2, c.Players).Draw(t, "fewest players")
				}
				limit := 65
				if format == RoundRobin {
					limit = []int{2: 65 / c.Games, 3: 12, 4: 9, 8: 10}[c.Players]
				}
				n, against := rapid.IntRange(c.MinEntrants(), limit).Draw(t, "bots"), 0
				if format == Gauntlet {
					against = rapid.IntRange(c.Players-1, c.Players+1-c.Players/8).Draw(t, "against")
				}
				if format == Heats {
					c.Advance = rapid.IntRange(1, c.Players-1).Draw(t, "advance")
					c.Qualify = rapid.SampledFrom([]int{0, 0, 2, 4, 8}).Draw(t, "qualify")
				}
				if format == Swiss {
					c.Rounds = rapid.IntRange(0, min(n-1+n%2, 12)).Draw(t, "rounds")
				}
				name := rapid.StringOfN(rapid.RuneFrom([]rune("abR1/% é\x1b")), 1, 4, -1)
				names := rapid.SliceOfNDistinct(name, n+against, n+against, rapid.ID).Draw(t, "names")
				c.Entrants, c.Against = names[:n], names[n:]
				checkTournament(t, c, rapid.Uint64().Draw(t, "seed"))
			})
		})
	}
}

func checkTournament(t failer, c Config, seed uint64) {
	rng, ref := rand.New(rand.NewPCG(seed, 0)), byChance(seed)
	tour := mustNew(t, c)
	c = tour.Config()
	least, exact := tour.Total()
	matches, results := play(t, tour, ref, 1+rng.IntN(40), rng)
	if total, known := tour.Total(); total != len(matches) || !known || least > total || exact && least != total {
		t.Fatalf("%+v: played %d; Total was %d, %v and is %d, %v", c, len(matches), least, exact, total, known)
	}
	checkStandings(t, tour, results)
	checkSeats(t, c, matches)
	for _, s := range tour.Standings() {
		// Only a bye in every round of Swiss, or into the next stage, leaves a bot without a match.
		if s.Played == 0 && (s.Byes == 0 || c.Format != Swiss && c.Qualify == 0) {
			t.Fatalf("%+v: %q never played", c, s.Name)
		}
	}
	switch c.Format {
	case RoundRobin, Gauntlet:
		checkLeague(t, c, matches)
	case Swiss:
		checkSwiss(t, tour)
	case Heats:
		checkHeats(t, tour)
	default:
		checkElimination(t, tour)
	}

	checkResume(t, tour, ref, matches, results, rng)
}

// checkResume checks that any of the results, in any order, resume to the same end, with the same matches.
func checkResume(t failer, tour *Tournament, ref ranker, matches []Match, results []Result, rng *rand.Rand) {
	c := tour.Config()
	resumed := mustNew(t, c)
	kept := shuffled(rng, results)[:min(rng.IntN(2*len(results)), len(results))]
	mustRecord(t, resumed, kept...)
	if resumed.Played()+len(resumed.Unplaced()) != len(kept) {
		t.Fatalf("%+v: of %d results, %d count and %d wait", c, len(kept), resumed.Played(), len(resumed.Unplaced()))
	}
	if len(kept) > 0 && !errors.Is(resumed.Record(kept[0]), ErrRecorded) {
		t.Fatalf("%+v: %s was recorded twice", c, kept[0].ID)
	}
	rest, _ := play(t, resumed, ref, 1+rng.IntN(40), rng)
	byID := map[string]Match{}
	for _, m := range matches {
		byID[m.ID] = m
	}
	if len(byID) != len(matches) || len(kept)+len(rest) != len(matches) {
		t.Fatalf("%+v: %d matches, %d IDs; resumed with %d and played %d", c, len(matches), len(byID), len(kept), len(rest))
	}
	for _, m := range rest {
		if !reflect.DeepEqual(m, byID[m.ID]) {
			t.Fatalf("%+v: resumed with %+v, want %+v", c, m, byID[m.ID])
		}
	}
	state := func(x *Tournament) []any {
		return []any{x.Standings(), x.Rounds(), x.Field(), x.Repeats(), x.Unplaced()}
	}
	if got, want := state(resumed), state(tour); !reflect.DeepEqual(got, want) {
		t.Fatalf("%+v: resumed to\n%+v, want\n%+v", c, got, want)
	}
}

// checkStandings counts the results afresh.
func checkStandings(t failer, tour *Tournament, results []Result) {
	c := tour.Config()
	played, cells := map[string]int{}, map[[2]string]Score{}
	for _, r := range results {
		for i, a := range r.Seats {
			played[a]++
			for j, b := range r.Seats {
				s := cells[[2]string{a, b}]
				switch {
				case r.Ranks[i] < r.Ranks[j]:
					s.Wins++
				case r.Ranks[i] > r.Ranks[j]:
					s.Losses++
				case i != j:
					s.Draws++
				}
				cells[[2]string{a, b}] = s
			}
		}
	}
	standings := tour.Standings()
	for _, s := range standings {
		want := Standing{Name: s.Name, Index: s.Index, Played: played[s.Name], Byes: s.Byes, Reached: s.Reached, Out: s.Out, Place: s.Place, Rank: 1}
		if c.Format == Swiss {
			beaten := s.Byes * (c.Players - 1)
			want.Points = float64(beaten * c.Games)
			want.Buchholz, want.SonnebornBerger = float64(beaten)*s.Points, float64(beaten*c.Games)*s.Points
		}
		allMet := c.Format != Gauntlet
		for _, a := range standings {
			for _, b := range standings {
				if a.Points == s.Points && b.Points == s.Points && a.Name != b.Name && cells[[2]string{a.Name, b.Name}] == (Score{}) {
					allMet = false
				}
			}
		}
		for _, other := range standings {
			cell := cells[[2]string{s.Name, other.Name}]
			if got := tour.Versus(s.Index, other.Index); got != cell {
				t.Fatalf("%q against %q is %v, want %v", s.Name, other.Name, got, cell)
			}
			points := float64(cell.Wins) + float64(cell.Draws)/2
			want.Score = Score{want.Wins + cell.Wins, want.Draws + cell.Draws, want.Losses + cell.Losses}
			want.Points += points
			want.SonnebornBerger += points * other.Points
			if c.Format == Swiss {
				want.Buchholz += float64((cell.Wins+cell.Draws+cell.Losses)/c.Games) * other.Points
			}
			if other.Points == s.Points && allMet {
				want.PointsAmongTied += points
			}
			if other.Index < len(c.Entrants) && ahead(c, other, s) {
				want.Rank++
			}
		}
		if s.Index >= len(c.Entrants) {
			want.Rank = 0
		}
		if s != want {
			t.Fatalf("%+v: standing %+v, want %+v", c, s, want)
		}
	}
}

func ahead(c Config, a, b Standing) bool {
	if c.Format.Eliminates() {
		return b.Out && (!a.Out || a.Reached > b.Reached || a.Reached == b.Reached && a.Place < b.Place)
	}
	key := func(s Standing) []float64 {
		return []float64{s.Points, s.PointsAmongTied, s.Buchholz, s.SonnebornBerger}
	}
	return slices.Compare(key(a), key(b)) > 0
}

// checkSeats checks that no bot has a seat twice on one seed of a pairing, and the overall balance.
func checkSeats(t failer, c Config, matches []Match) {
	taken := map[string]bool{}
	for _, m := range matches {
		for seat, name := range m.Seats {
			key := fmt.Sprintf("%d %q %d %d %q", m.Round, slices.Sorted(slices.Values(m.Seats)), m.Seed, seat, name)
			if taken[key] {
				t.Fatalf("%+v: %+v repeats a seat", c, m)
			}
			taken[key] = true
		}
	}
	spread := seatSpread(matches)
	if c.Games%c.Players == 0 && spread > 0 || c.Format == RoundRobin && c.Players == 2 && spread > 1 {
		t.Fatalf("%+v: a bot's seats differ by %d", c, spread)
	}
}

func checkLeague(t failer, c Config, matches []Match) {
	seeds := map[string][]int{}
	for _, m := range matches {
		key := fmt.Sprintf("%q", slices.Sorted(slices.Values(m.Seats)))
		seeds[key] = append(seeds[key], m.Seed)
		entrants := slices.DeleteFunc(slices.Clone(m.Seats), func(name string) bool { return slices.Contains(c.Against, name) })
		if c.Format == Gauntlet && len(entrants) != 1 {
			t.Fatalf("%+v is not an entrant against opponents", m)
		}
	}
	n := len(c.Entrants)
	want := combin.Binomial(max(n, c.Players), c.Players)
	if c.Format == Gauntlet {
		want = n * combin.Binomial(len(c.Against), c.Players-1)
	}
	if len(seeds) != want {
		t.Fatalf("%+v: %d pairings, want %d", c, len(seeds), want)
	}
	wantSeeds := make([]int, c.Games)
	for place := range wantSeeds {
		wantSeeds[place] = place / c.Players
	}
	for key, got := range seeds {
		if slices.Sort(got); !slices.Equal(got, wantSeeds) {
			t.Fatalf("%s played seeds %v, want %v", key, got, wantSeeds)
		}
	}
}

func checkSwiss(t failer, tour *Tournament) {
	c, rounds := tour.Config(), tour.Rounds()
	n := len(c.Entrants)
	if len(rounds) != c.Rounds {
		t.Fatalf("%+v: %d rounds", c, len(rounds))
	}
	if c.Players > 2 {
		checkSwissGroups(t, tour)
		return
	}
	met := map[botPair]bool{}
	for _, round := range rounds {
		seen := map[int]bool{}
		for _, p := range round.Pairings {
			a, b := p.Sides[0].Seed, p.Sides[1].Seed
			seen[a], seen[b] = true, true
			mustBeNew := p.Sides[1].Bye || round.Number <= max(n/2, depth(n))
			if met[newBotPair(a, b)] && mustBeNew {
				t.Fatalf("%+v: round %d repeats %+v", c, round.Number, p)
			}
			met[newBotPair(a, b)] = true
		}
		if len(seen) != n+n%2 || 2*len(round.Pairings) != len(seen) {
			t.Fatalf("%+v: not everyone is in %+v once", c, round)
		}
	}
}

func checkSwissGroups(t failer, tour *Tournament) {
	c := tour.Config()
	byes := make([]int, len(c.Entrants))
	for _, round := range tour.Rounds() {
		var seeds []int
		for _, p := range round.Pairings {
			if p.Sides[1].Bye {
				byes[p.Sides[0].Seed-1]++
				p.Sides = p.Sides[:1]
			}
			for _, side := range p.Sides {
				seeds = append(seeds, side.Seed-1)
			}
		}
		n := len(c.Entrants)
		if slices.Sort(seeds); !slices.Equal(seeds, sequence(n)) || len(round.Pairings) != n/c.Players+n%c.Players {
			t.Fatalf("%+v: not everyone is in %+v once, at full tables", c, round)
		}
		if slices.Max(byes)-slices.Min(byes) > 1 {
			t.Fatalf("%+v: byes %v", c, byes)
		}
	}
}

func checkElimination(t failer, tour *Tournament) {
	c, rounds := tour.Config(), tour.Rounds()
	nameAt := func(at Position) string {
		i := slices.IndexFunc(rounds, func(r Round) bool { return r.Number == at.Round && r.Bracket == at.Bracket })
		return rounds[i].Pairings[at.Pairing].Sides[at.Side].Name
	}
	lost := map[string]int{}
	for _, round := range rounds {
		for _, p := range round.Pairings {
			winner, loser := p.Sides[0], p.Sides[1]
			if winner.Name != p.Winner {
				winner, loser = loser, winner
			}
			for name, to := range map[string]Position{winner.Name: p.WinnerTo, loser.Name: p.LoserTo} {
				if to != (Position{}) && (to.Round <= round.Number || nameAt(to) != name) {
					t.Fatalf("%+v: %q did not move on from %+v", c, name, p)
				}
			}
			if loser.Bye {
				if round.Bracket == Main && (round.Number > 1 || winner.Seed > 1<<depth(len(c.Entrants))-len(c.Entrants)) {
					t.Fatalf("%+v: a bye in round %d for seed %d", c, round.Number, winner.Seed)
				}
				continue
			}
			lost[loser.Name]++
			bySeed := winner.Points == loser.Points && winner.Seed < loser.Seed && len(p.Matches) == c.Games+2*MaxTieBreaks
			if !p.Decided || winner.Points <= loser.Points && !bySeed {
				t.Fatalf("%+v: wrong winner in %+v", c, p)
			}
		}
	}
	lives := map[Format]int{SingleElimination: 1, DoubleElimination: 2}[c.Format]
	for i, s := range tour.Standings() {
		if s.Out != (i > 0) || s.Out != (lost[s.Name] == lives) || lost[s.Name] > lives {
			t.Fatalf("%+v: %+v lost %d pairings", c, s, lost[s.Name])
		}
	}
}

func TestABotJoinsAFinishedRoundRobin(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := Config{Players: rapid.IntRange(2, 4).Draw(t, "players"), Games: rapid.IntRange(1, 4).Draw(t, "games")}
		n := rapid.IntRange(c.Players, []int{2: 24, 3: 10, 4: 8}[c.Players]).Draw(t, "bots")
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		names := shuffled(rng, botNames(n+1))
		c.Entrants = names[1:]
		before, results := play(t, mustNew(t, c), byChance(1), 4, rng)

		c.Entrants = shuffled(rng, names)
		tour := mustNew(t, c)
		mustRecord(t, tour, shuffled(rng, results)...)
		added, more := play(t, tour, byChance(1), 4, rng)
		for _, m := range added {
			if !slices.Contains(m.Seats, names[0]) {
				t.Fatalf("%+v is played again without %s", m, names[0])
			}
		}
		all := slices.Concat(before, added)
		checkLeague(t, c, all)
		checkStandings(t, tour, slices.Concat(results, more))
		if spread := seatSpread(all); c.Players == 2 && spread > 2 {
			t.Fatalf("a bot's seats differ by %d", spread)
		}
	})
}
