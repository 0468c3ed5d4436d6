package tournament

import (
	"cmp"
	"slices"
)

// What a side of a matchup holds instead of a bot.
const (
	undecided = -1
	noBot     = -2
)

// A matchup is a pairing in Swiss, elimination or heats.
type matchup struct {
	round   int
	bracket Bracket
	index   int // within its round and bracket
	sides   []int
	// regular and tieBreak hold each side's results.
	regular, tieBreak []counts
	advance           int // from a heat
	decided           bool
	onSeeding         bool
	winner            int

	// Places run from 0 through the regular matches, and on from the next full rotation for tie-breaks.
	places    int
	waiting   int // matches without a result
	played    bitSet
	cursor    int
	offset    int
	tieBreaks int // rotations

	winnerTo, loserTo entry
}

// An entry is one side of a later matchup; it leads nowhere if matchup is nil.
type entry struct {
	matchup *matchup
	side    int
}

func (s *stages) sidePoints(d *matchup, side int) (regular, tieBreak float64) {
	return d.regular[side].score(s.Scoring).Points(), d.tieBreak[side].score(s.Scoring).Points()
}

// compare orders two sides, the better first. Tie-breaks only part those that were level, so that
// they cannot cost a bot a place that it has won. A bot that only fills a seat comes last.
func (s *stages) compare(d *matchup, a, b int) int {
	if s.isOpponent(d.sides[a]) || s.isOpponent(d.sides[b]) {
		return d.sides[a] - d.sides[b]
	}
	regularA, tieBreakA := s.sidePoints(d, a)
	regularB, tieBreakB := s.sidePoints(d, b)
	return cmp.Or(cmp.Compare(regularB, regularA), cmp.Compare(tieBreakB, tieBreakA))
}

// order returns the sides, best first, and level ones by seed.
func (s *stages) order(d *matchup) []int {
	order := sequence(len(d.sides))
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(s.compare(d, a, b), d.sides[a]-d.sides[b]) })
	return order
}

// cut returns the order of a matchup from which so many go on. If that is not settled, it has added a tie-break.
func (s *stages) cut(d *matchup, advance int) (order []int, settled bool) {
	order = s.order(d)
	level := s.compare(d, order[advance-1], order[advance]) == 0
	if level && d.tieBreaks < s.maxTieBreaks {
		d.tieBreaks++
		s.extra += len(d.sides)
		s.extend(d, len(d.sides))
		return nil, false
	}
	d.onSeeding = level
	return order, true
}

// placings returns each side's place in a decided matchup.
func (s *stages) placings(d *matchup) []int {
	order, places := s.order(d), make([]int, len(d.sides))
	for i, side := range order {
		places[side] = i + 1
		atCut := d.onSeeding && i == max(d.advance, 1)
		if i > 0 && !atCut && s.compare(d, order[i-1], side) == 0 {
			places[side] = places[order[i-1]]
		}
	}
	return places
}
