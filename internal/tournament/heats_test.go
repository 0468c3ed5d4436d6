package tournament

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// checkHeats follows the field from round to round.
func checkHeats(t failer, tour *Tournament) {
	c := tour.Config()
	field := slices.Sorted(slices.Values(c.Entrants))
	for _, round := range tour.Rounds() {
		var seated, next []string
		for _, p := range round.Pairings {
			if p.Sides[1].Bye {
				seated, next = append(seated, p.Sides[0].Name), append(next, p.Sides[0].Name)
				continue
			}
			size := len(p.Sides)
			if size < c.MinPlayers || size > c.Players || p.Advance >= size || round.Bracket != Final && p.Advance < c.Advance {
				t.Fatalf("%+v: a heat of %d, from which %d go on", c, size, p.Advance)
			}
			through := 0
			for _, a := range p.Sides {
				if seated = append(seated, a.Name); a.Place <= p.Advance {
					through, next = through+1, append(next, a.Name)
					checkWentOnByRight(t, c, p, a)
				}
			}
			if through != p.Advance {
				t.Fatalf("%+v: %d went on from %+v", c, through, p)
			}
		}
		if slices.Sort(seated); !slices.Equal(seated, field) {
			t.Fatalf("%+v: round %d has %q, want %q", c, round.Number, seated, field)
		}
		field = slices.Sorted(slices.Values(next))
	}
	standings := tour.Standings()
	rounds, first := tour.Rounds(), slices.IndexFunc(standings, func(s Standing) bool { return s.Rank > 1 })
	if len(field) > max(c.Qualify, 1) || first != len(field) || !slices.Contains(field, standings[0].Name) || (first == 1) != (rounds[len(rounds)-1].Bracket == Final) {
		t.Fatalf("%+v: %q are left, and the standings begin %+v", c, field, standings[:2])
	}
}

func checkWentOnByRight(t failer, c Config, p Pairing, a Side) {
	for _, b := range p.Sides {
		lead := slices.Compare([]float64{a.Points - a.TieBreakPoints, a.TieBreakPoints}, []float64{b.Points - b.TieBreakPoints, b.TieBreakPoints})
		bySeed := lead == 0 && a.Seed < b.Seed && p.OnSeeding && len(p.Matches) == c.games(len(p.Sides))+MaxTieBreaks*len(p.Sides)
		if b.Place > p.Advance && lead <= 0 && !bySeed {
			t.Fatalf("%+v: %q went on before %q in %+v", c, a.Name, b.Name, p)
		}
	}
}

func TestHeatsOfFourAtEverySize(t *testing.T) {
	for _, fewest := range []int{2, 4} {
		for n := fewest; n <= 40; n++ {
			checkTournament(t, Config{Format: Heats, Entrants: botNames(n), Players: 4, MinPlayers: fewest}, uint64(n))
		}
	}
	checkTournament(t, Config{Format: Heats, Entrants: botNames(150), Players: 4, MinPlayers: 2}, 1)
}

func TestQualifyingHeatsLeaveTheFinalToTheNextStage(t *testing.T) {
	for n, rounds := range map[int]int{4: 1, 8: 1, 9: 2, 16: 2, 150: 6} {
		tour := mustNew(t, Config{Format: Heats, Entrants: botNames(n), Players: 4, MinPlayers: 2, Qualify: 4})
		play(t, tour, byChance(1), 5, rand.New(rand.NewPCG(1, 0)))
		want := map[bool]string{true: "Qualified", false: "Winner"}[n > 4]
		if got := tour.Rounds(); len(got) != rounds || DescribeExit(Heats, got, true, 0, 0) != want || n > 4 && tour.Standings()[3].Rank != 1 {
			t.Errorf("%d bots played %d rounds, want %d and four left: %+v", n, len(got), rounds, tour.Standings()[:4])
		}
	}
}

func TestHowHeatsAreDealt(t *testing.T) {
	for _, tc := range []struct {
		name, bots string
		fewest     int
		rounds     []string
		ranking    string
	}{
		{"seeds are dealt back and forth", "abcdefgh", 2, []string{"main 1: 1-4-5-8 2-3-6-7", "final 2: 1-2-3-4"}, "1a 2b 3c 4d 5e 5f 7g 7h"},
		{"the best seed has the short heat", "abcdefg", 2, []string{"main 1: 1-4-5 2-3-6-7", "final 2: 1-2-3-4"}, "1a 2b 3c 4d 5e 5f 7g"},
		{"a heat must put someone out", "abcde", 2, []string{"main 1: 2-3-4-5 1-0", "final 2: 1-2-3"}, "1a 2b 3c 4d 5e"},
		{"a game for four gets four in its final", "abcde", 4, []string{"main 1: 2-3-4-5 1-0", "final 2: 1-2-3-4"}, "1a 2b 3c 4d 5e"},
		{"a small field is a final", "abc", 2, []string{"final 1: 1-2-3"}, "1a 2b 3c"},
	} {
		tour, _, _ := playOut(t, Config{Format: Heats, Entrants: strings.Split(tc.bots, ""), Players: 4, MinPlayers: tc.fewest}, firstNameWins)
		if got := picture(tour); !slices.Equal(got, tc.rounds) || ranking(tour) != tc.ranking {
			t.Errorf("%s: %q and %s, want %q and %s", tc.name, got, ranking(tour), tc.rounds, tc.ranking)
		}
	}
}

// byName ranks each seat by its bot's digit in the string for the match's seed, or else in the last.
func byName(ranks ...string) ranker {
	return func(m Match) (result []int) {
		for _, name := range m.Seats {
			result = append(result, int(ranks[min(m.Seed, len(ranks)-1)][name[0]-'a']-'0'))
		}
		return result
	}
}

func TestATieBreakOnlyPartsThoseWhoAreLevel(t *testing.T) {
	// Two tie-breaks would give d more points in all than a, which is level with b.
	tour, matches, _ := playOut(t, Config{Format: Heats, Entrants: strings.Split("abcd", ""), Players: 4}, byName("1134", "3321", "4321"))
	if want := "1b 2a 3c 4d"; ranking(tour) != want || len(matches) != 12 {
		t.Errorf("%s after %d matches, want %s after 12", ranking(tour), len(matches), want)
	}
}

func TestALevelFinalGoesToTheBetterSeed(t *testing.T) {
	tour, matches, _ := playOut(t, Config{Format: Heats, Entrants: strings.Split("zyxw", ""), Players: 4}, allDrawn)
	if want := "1z 2y 2x 2w"; ranking(tour) != want || len(matches) != 16 || !tour.Rounds()[0].Pairings[0].OnSeeding {
		t.Errorf("%s after %d matches, want %s after 16, on seeding", ranking(tour), len(matches), want)
	}
}

func TestAPlayOff(t *testing.T) {
	for _, tc := range []struct {
		name    string
		config  Config
		ref     ranker
		ranking string
		extra   int
	}{
		{"none follows a clear win", Config{}, firstNameWins, "1a 2b 3c 4d", 0},
		{"it is on new seeds", Config{Players: 4, MinPlayers: 2}, byName("3114", "2211"), "1c 2b 3a 4d", 2},
		{"a bot that fills a seat cannot win it", Config{Players: 4}, byName("3114", "1432"), "1c 2b 3a 4d", 4},
		{"after three rotations the seed decides", Config{Players: 4}, allDrawn, "1a 2b 2c 2d", 12},
		{"more than a match seats play heats", Config{}, allDrawn, "1a 2b 3c 3d", 3 * 6},
	} {
		c := tc.config
		c.Entrants = strings.Split("abcd", "")
		plain, regular, _ := playOut(t, c, tc.ref)
		c.PlayOff = true
		tour, matches, _ := playOut(t, c, tc.ref)
		if extra := len(matches) - len(regular); ranking(tour) != tc.ranking || extra != tc.extra {
			t.Errorf("%s: %s after %d more matches, want %s after %d", tc.name, ranking(tour), extra, tc.ranking, tc.extra)
		}
		if got, want := tour.Standings()[0].Points, plain.Standings()[0].Points; got != want {
			t.Errorf("%s: the winner has %v points, and had %v before", tc.name, got, want)
		}
	}
}

func TestAPlayOffLeavesOneWinner(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := Config{Format: rapid.SampledFrom([]Format{RoundRobin, Swiss, Gauntlet}).Draw(t, "format"), PlayOff: true}
		c.Players, c.Games = rapid.IntRange(2, 4).Draw(t, "players"), rapid.IntRange(1, 4).Draw(t, "games")
		c.MinPlayers = rapid.IntRange(2, c.Players).Draw(t, "fewest players")
		c.Entrants = botNames(rapid.IntRange(c.Players, map[Format]int{RoundRobin: 8, Swiss: 33, Gauntlet: 33}[c.Format]).Draw(t, "bots"))
		if c.Format == Gauntlet {
			c.Against = []string{"x", "y", "z"}[:c.Players-1]
		}
		seed, draws := rapid.Uint64().Draw(t, "seed"), rapid.Uint64Range(0, 10).Draw(t, "draws in ten")
		ref := func(m Match) []int {
			if hashOf(seed, m.ID)%10 < draws {
				return allDrawn(m)
			}
			return byChance(seed)(m)
		}
		rng, tour := rand.New(rand.NewPCG(seed, 0)), mustNew(t, c)
		matches, results := play(t, tour, ref, 5, rng)
		s := tour.Standings()
		if total, exact := tour.Total(); s[0].Rank != 1 || s[1].Rank != 2 || s[0].Points < s[1].Points || total != len(matches) || !exact {
			t.Fatalf("%+v: %d matches of %d, and the standings begin %+v", c, len(matches), total, s[:2])
		}
		checkResume(t, tour, ref, matches, results, rng)
	})
}

func TestSwissOfFourMixesTheField(t *testing.T) {
	tour, _, _ := playOut(t, Config{Format: Swiss, Entrants: botNames(16), Players: 4, Rounds: 2}, firstNameWins)
	want := []string{"main 1: 1-5-9-13 2-6-10-14 3-7-11-15 4-8-12-16", "main 2: 1-2-3-4 5-6-7-8 9-10-11-12 13-14-15-16"}
	if got := picture(tour); !slices.Equal(got, want) {
		t.Errorf("rounds %q, want %q", got, want)
	}
}
