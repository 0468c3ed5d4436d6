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
	seeds := (g.Games + g.Players - 1) / g.Players
	for g.cursor < seeds*g.pairings*g.Players {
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
	pairing, ok := g.number(o.members)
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

// table returns a pairing's bots, and the offset that balances its left-over matches. A
// round-robin's pairings are numbered in the combinatorial number system.
func (g *league) table(pairing int) (bots table, offset int) {
	n := len(g.Entrants)
	if g.Format == Gauntlet {
		return table{g.byName[pairing%n], g.byName[n+pairing/n]}, pairing / n
	}
	for k := g.Players; k > 0; k-- {
		position := sort.Search(n, func(i int) bool { return int(choose(i+1, k)) > pairing })
		pairing -= int(choose(position, k))
		bots[k-1] = g.byName[position]
		offset += position
	}
	return bots, offset
}

// number is the inverse of table, for bots in order of name.
func (g *league) number(members table) (pairing int, ok bool) {
	if g.Format == Gauntlet {
		n := len(g.Entrants)
		entrant, opponent := min(members[0], members[1]), max(members[0], members[1])
		return (g.position[opponent]-n)*n + g.position[entrant], !g.isOpponent(entrant) && g.isOpponent(opponent)
	}
	for i, bot := range members[:g.Players] {
		pairing += int(choose(g.position[bot], i+1))
	}
	return pairing, true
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
