package tournament

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestEveryPairingOfARoundPlaysItsMapsFromEverySeat(t *testing.T) {
	for _, tc := range []struct {
		Config
		want [][]int // by round
	}{
		{Config{Format: RoundRobin, Maps: 3}, [][]int{{0, 1, 2}}},
		{Config{Format: Swiss, Maps: 2, Rounds: 2}, [][]int{{0, 1}, {0, 1}}},
		{Config{Format: SingleElimination, Maps: 5, Games: 4}, [][]int{{0, 1}, {2, 3}, {0, 4}}},
		{Config{Format: Heats, Players: 4, MinPlayers: 2, Maps: 3, Games: 4}, [][]int{{0}, {1}}},
	} {
		// Drawn matches bring every tie-break.
		tc.Entrants = botNames(7)
		_, matches, _ := playOut(t, tc.Config, allDrawn)
		played := map[string][]int{}
		for _, m := range matches {
			for seat, name := range m.Seats {
				key := fmt.Sprint(m.Round, " ", name, " ", seat)
				played[key] = append(played[key], tc.MapOf(m.ID, len(m.Seats)))
			}
		}
		for key, maps := range played {
			slices.Sort(maps)
			if want := tc.want[key[0]-'1']; !slices.Equal(slices.Compact(maps), want) {
				t.Errorf("%s: round, bot and seat %s have the maps %v, want %v", tc.Format, key, maps, want)
			}
		}
	}
}

func TestDealtGamesKeepEachMapToOneRound(t *testing.T) {
	for _, format := range Formats() {
		for n := 2; n <= 17; n++ {
			c := Config{Format: format, Entrants: botNames(n), Maps: 11}
			if format == Gauntlet {
				c.Against = []string{"house"}
			}
			c.Games = c.DealtGames()
			matches, _ := play(t, mustNew(t, c), byChance(uint64(n)), 5, rand.New(rand.NewPCG(1, 0)))
			roundOf := map[int]int{}
			for _, m := range matches {
				played := c.MapOf(m.ID, len(m.Seats))
				if other, seen := roundOf[played]; seen && other != m.Round {
					t.Fatalf("%s of %d: rounds %d and %d both play map %d", format, n, other, m.Round, played)
				}
				roundOf[played] = m.Round
			}
			if format.IsLeague() && len(roundOf) != c.Maps {
				t.Errorf("%s of %d played %d maps, want all", format, n, len(roundOf))
			}
		}
	}
}
