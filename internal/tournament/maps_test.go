package tournament

import (
	"fmt"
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
