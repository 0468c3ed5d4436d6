package tournament

import "testing"

// Otherwise the next stage would fill its places with bots that were told that they are out, and with no tie-break.
func TestHeatsSendOnAsManyAsTheNextStageHasRoomFor(t *testing.T) {
	for _, tc := range []struct{ bots, advance, room, want int }{
		{5, 2, 4, 4},    // A bye, and three of a heat.
		{8, 1, 4, 4},    // Two of each heat.
		{20, 2, 12, 10}, // There is no room for a third from every heat.
		{8, 2, 8, 6},    // A heat still puts someone out.
	} {
		c := Config{Format: Heats, Entrants: botNames(tc.bots), Players: 4, MinPlayers: 2, Advance: tc.advance, Qualify: tc.room}
		tour, _, _ := playOut(t, c, firstNameWins)
		got := 0
		for _, s := range tour.Standings() {
			if !s.Out {
				got++
			}
		}
		if got != tc.want {
			t.Errorf("%+v: %d went on", tc, got)
		}
	}
}
