package tournament

import (
	"slices"
	"sort"
)

// A league is a schedule that does not depend on results: a round-robin or a gauntlet. Its pairings
// are numbered, not stored.
type league struct {
	*ledger
	pairings int
	byName   []int // the entrants in order of name, then the opponents likewise
	position []int // each bot's index in byName
	stride   int
	played   bitSet
	cursor   int
}

func newLeague(l *ledger) *league {
	g := &league{ledger: l, pairings: int(l.pairings()), byName: sequence(len(l.names)), position: make([]int, len(l.names))}
	slices.SortFunc(g.byName[:len(l.Entrants)], l.compareNames)
	slices.SortFunc(g.byName[len(l.Entrants):], l.compareNames)
	for i, bot := range g.byName {
		g.position[bot] = i
	}
	g.played = newBitSet(g.pairings * l.Games)
	// Stepping through the pairings by the golden ratio has all bots advance at much the same
	// pace, so that standings mean something before the end.
	g.stride = int(0.618 * float64(g.pairings))
	for gcd(g.stride, g.pairings) != 1 {
		g.stride++
	}
	return g
}

func (g *league) total() (int, bool) { return g.pairings * g.Games, true }

// next plays one seed in every pairing before it moves to the next seed.
func (g *league) next() (Match, bool) {
	for g.cursor < g.seeds()*g.pairings*g.Players {
		turn, rotation := g.cursor/g.Players, g.cursor%g.Players
		g.cursor++
		pairing, place := turn%g.pairings*g.stride%g.pairings, turn/g.pairings*g.Players+rotation
		if place < g.Games && !g.played.has(pairing*g.Games+place) {
			bots, offset := g.table(pairing)
			return g.match(1, Main, bots, place, offset), true
		}
	}
	return Match{}, false
}

func (g *league) record(o outcome) error {
	pairing, ok := g.number(o.seats)
	if !ok || o.round != 1 || o.place >= g.Games {
		return ErrUnknownMatch
	}
	bit := pairing*g.Games + o.place
	if g.played.has(bit) {
		return ErrRecorded
	}
	g.played.add(bit)
	g.enter(o)
	return nil
}

// table returns a pairing's bots, and the offset that balances its left-over matches.
func (g *league) table(pairing int) (bots []int, offset int) {
	n := len(g.Entrants)
	if g.Format == Gauntlet {
		opponents, offset := nthSubset(g.byName[n:], g.Players-1, pairing/n)
		return append([]int{g.byName[pairing%n]}, opponents...), offset
	}
	return nthSubset(g.byName, g.Players, pairing)
}

// nthSubset returns size of the bots, by the combinatorial number system, and the sum of their positions.
func nthSubset(bots []int, size, number int) (subset []int, sum int) {
	subset = make([]int, size)
	for k := size; k > 0; k-- {
		position := sort.Search(len(bots), func(i int) bool { return choose(i+1, k) > float64(number) })
		number -= int(choose(position, k))
		subset[k-1] = bots[position]
		sum += position
	}
	return subset, sum
}

// number is the inverse of table, for bots in any order.
func (g *league) number(bots []int) (pairing int, ok bool) {
	if len(bots) != g.Players {
		return 0, false
	}
	positions := make([]int, len(bots))
	for i, bot := range bots {
		positions[i] = g.position[bot]
	}
	slices.Sort(positions)
	if g.Format != Gauntlet {
		return subsetNumber(positions, 0), true
	}
	n := len(g.Entrants)
	return subsetNumber(positions[1:], n)*n + positions[0], positions[0] < n && positions[1] >= n
}

// subsetNumber is the inverse of nthSubset, for rising positions that count from first.
func subsetNumber(positions []int, first int) (number int) {
	for i, position := range positions {
		number += int(choose(position-first, i+1))
	}
	return number
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// sequence returns 0 to n-1.
func sequence(n int) []int {
	s := make([]int, n)
	for i := range s {
		s[i] = i
	}
	return s
}
