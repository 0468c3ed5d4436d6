package tournament

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// mixedField draws a tournament in which some bots never start.
func mixedField(t *rapid.T) Config {
	c := Config{Format: rapid.SampledFrom(Formats()).Draw(t, "format"), Games: rapid.IntRange(1, 4).Draw(t, "games")}
	c.Entrants = botNames(rapid.IntRange(4, 9).Draw(t, "bots"))
	for i := range c.Entrants {
		if i > 0 && rapid.Bool().Draw(t, "fails") {
			c.Entrants[i] = failing + c.Entrants[i]
		}
	}
	c.Entrants = rapid.Permutation(c.Entrants).Draw(t, "seeding")
	switch c.Format {
	case RoundRobin:
		c.Players = rapid.IntRange(2, 4).Draw(t, "players")
	case Gauntlet:
		c.Against = []string{"house", failing}
	}
	return c
}

func TestABotThatNeverStartsEarnsNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := mixedField(t)
		tour := mustNew(t, c)
		play(t, tour, byChance(1), 3, rand.New(rand.NewPCG(1, 1)))
		names := slices.Concat(c.Entrants, c.Against)
		fails := func(bot int) bool { return strings.HasPrefix(names[bot], failing) }
		standings := tour.Standings()
		for i, s := range standings {
			if fails(s.Index) && (s.Points != 0 || s.Wins+s.Draws != 0 || s.Losses != s.Played*(tour.Config().Players-1)) {
				t.Fatalf("%+v", s)
			}
			if c.Format.Eliminates() && i > 0 && fails(standings[i-1].Index) && !fails(s.Index) {
				t.Fatalf("%+v is behind %+v", s, standings[i-1])
			}
		}
		for _, tally := range tour.Field().Tallies {
			if fails(tally.A) && tally.Wins+tally.Draws > 0 || fails(tally.B) && tally.Losses+tally.Draws > 0 {
				t.Fatalf("%v is rated on %+v", names, tally)
			}
		}
	})
}

func TestABrokenBotGetsNothingForAFirstRoundBye(t *testing.T) {
	tour, _, _ := playOut(t, Config{Format: Swiss, Rounds: 1, Entrants: []string{"a", "b", "c"}, Broken: []string{"c"}}, allDrawn)
	if last := tour.Standings()[2]; last.Name != "c" || last.Byes != 1 || last.Points != 0 {
		t.Errorf("%+v", last)
	}
}

func TestAnUpgradeKeepsPairingsAndPublishedResults(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c, rng := mixedField(t), rand.New(rand.NewPCG(1, 1))
		original := mustResume(t, c)
		matches, results := play(t, original, byChance(1), 1, rng)

		// The first release did not know which bots failed to start.
		released := mustResume(t, c)
		for _, r := range results {
			r.FailedToStart = nil
			mustRecord(t, released, r)
		}
		if original.Upgrade() != OriginalScoring || !reflect.DeepEqual(original.Standings(), released.Standings()) || !reflect.DeepEqual(original.Field(), released.Field()) {
			t.Fatalf("finished as %+v, want %+v", original.Standings(), released.Standings())
		}

		resumed, kept := mustResume(t, c), rapid.IntRange(0, len(results)-1).Draw(t, "kept")
		mustRecord(t, resumed, results[:kept]...)
		if got := resumed.Upgrade(); got != UpgradedScoring {
			t.Fatalf("unfinished, it has scoring %d", got)
		}
		if rest, _ := play(t, resumed, byChance(1), 1, rng); !reflect.DeepEqual(rest, matches[kept:]) {
			t.Fatalf("resumed with %+v, want %+v", rest, matches[kept:])
		}
		for _, s := range resumed.Standings() {
			if strings.HasPrefix(s.Name, failing) && s.Points != 0 {
				t.Fatalf("%+v", s)
			}
		}
	})
}

func TestSwissTies(t *testing.T) {
	for _, tc := range []struct{ name, bots, wins, original, want string }{
		// The rounds are a-d b-e c-f, then a-e b-f c-d. Level are b, c, e and f, who have not all met, and of
		// whom e had the hardest field, and c the easiest.
		{"points among the tied count only if all have met", "abcdef", "ad", "1a 2b 2f 4e 5c 6d", "1a 2e 3b 3f 5c 6d"},
		// The rounds are a-c b-d, then a-e b-c, with byes for e and d. Level are b, c, d and e. With the byes,
		// c and e have the higher Buchholz, and all four have the same Sonneborn-Berger.
		{"a bye counts in the tie-breaks", "abcde", "ac bd ae cb", "1a 2b 2c 4d 4e", "1a 2c 2e 4b 4d"},
	} {
		for scoring, want := range map[Scoring]string{OriginalScoring: tc.original, CurrentScoring: tc.want} {
			tour := mustResume(t, Config{Format: Swiss, Entrants: strings.Split(tc.bots, ""), Rounds: 2, Scoring: scoring})
			play(t, tour, byList(tc.wins), 1, rand.New(rand.NewPCG(1, 1)))
			if got := ranking(tour); got != want {
				t.Errorf("%s, scoring %d: %s after %q, want %s", tc.name, scoring, got, picture(tour), want)
			}
		}
	}
}
