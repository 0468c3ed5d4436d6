package ceremony

import (
	"cmp"
	"math"
	"slices"

	"github.com/bout-arena/bout/internal/tournament"
)

// suggest chooses a match from each of the round's closest pairings. It looks at no other round, so
// that a choice says nothing of a later one.
func (r *round) suggest() {
	wanted := 1
	if r.knockOut() && r.bracket != tournament.Losers {
		wanted = 2
	}
	for _, p := range r.closestFirst() {
		// A last round is shown even if it is a walkover.
		if best := p.best(); wanted > 0 && best != nil && (!best.Forfeit || len(r.pairings) == 1) {
			p.suggested = best
			wanted--
		}
	}
}

// closestFirst orders the pairings by the gap in points at their cut, and then by that in their best match's scores.
func (r *round) closestFirst() []*pairing {
	gaps := make(map[*pairing][2]float64, len(r.pairings))
	for _, p := range r.pairings {
		gap := [2]float64{math.Inf(1), 0}
		if best := p.best(); best != nil && !best.Forfeit {
			sides, cut := p.ByPlace(), p.cut()
			gap = [2]float64{math.Abs(sides[cut-1].Points-sides[cut].Points) / float64(len(p.matches)), best.margin(cut)}
		}
		gaps[p] = gap
	}
	return slices.SortedStableFunc(slices.Values(r.pairings), func(a, b *pairing) int {
		return cmp.Or(cmp.Compare(gaps[a][0], gaps[b][0]), cmp.Compare(gaps[a][1], gaps[b][1]))
	})
}

// cut is how many of the sides come out well.
func (p *pairing) cut() int { return max(p.Advance, 1) }

// best returns the match most worth watching, or nil if none has a replay. That is one played to its end,
// then one that the pairing's winner won, lest the hall be puzzled by the result, and then the closest.
func (p *pairing) best() *Match {
	watchable := slices.DeleteFunc(slices.Clone(p.matches), func(m *Match) bool { return m.Replay == "" })
	if len(watchable) == 0 {
		return nil
	}
	flaws := func(m *Match) (n int) {
		if m.Forfeit {
			n += 2
		}
		if m.winner() != p.Winner {
			n++
		}
		return n
	}
	return slices.MinFunc(watchable, func(a, b *Match) int {
		return cmp.Or(flaws(a)-flaws(b), cmp.Compare(a.margin(p.cut()), b.margin(p.cut())))
	})
}

// winner is "" if the first rank is shared.
func (m *Match) winner() string {
	first := slices.Index(m.Ranks, 1)
	if first < 0 || slices.Contains(m.Ranks[first+1:], 1) {
		return ""
	}
	return m.Seats[first]
}

// margin is the gap between the scores either side of a cut, from 0 to 1. A match in which neither scored is not close.
func (m *Match) margin(cut int) float64 {
	seats := make([]int, len(m.Seats))
	for seat := range seats {
		seats[seat] = seat
	}
	slices.SortStableFunc(seats, func(a, b int) int { return m.Ranks[a] - m.Ranks[b] })
	above, below := m.Scores[seats[cut-1]], m.Scores[seats[cut]]
	if above == 0 && below == 0 {
		return 1
	}
	return math.Abs(above-below) / (math.Abs(above) + math.Abs(below))
}
