package tournament

import (
	"cmp"
	"slices"
)

type swiss struct {
	*stages
	round      int
	unfinished int // matchups in this round
	byes       []int
	// before holds each bot's points at the start of the round.
	before []float64
}

func newSwiss(l *ledger) *stages {
	s := &swiss{stages: newStages(l, l.Rounds, 0)}
	s.finished = s.finish
	s.startRound()
	return s.stages
}

func (s *swiss) finish(d *matchup) {
	d.decided = true
	if order := s.order(d); s.compare(d, order[0], order[1]) != 0 {
		d.winner = d.sides[order[0]]
	}
	if s.unfinished--; s.unfinished > 0 {
		return
	}
	for _, bot := range s.byes {
		s.records[bot].byes++
	}
	if s.round < s.Rounds {
		s.startRound()
	}
}

func (s *swiss) startRound() {
	s.round++
	scoring := s.Scoring
	if scoring == UpgradedScoring {
		scoring = OriginalScoring
	}
	s.before = s.points(scoring)
	order := sequence(len(s.names))
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(s.before[b], s.before[a]), a-b) })
	var tables [][]int
	if s.Players == 2 {
		tables, s.byes = s.pairWithBye(order)
	} else {
		tables, s.byes = s.group(order)
	}
	s.unfinished = len(tables)
	for i, bots := range tables {
		s.open(s.add(s.round, Main, i, bots...))
	}
	s.addByes(s.round, Main, len(tables), s.byes)
}

// pairWithBye leaves out, in an odd field, the lowest bot that has had no bye and without which the
// rest need no rematch; failing that, the lowest that has had no bye.
func (s *swiss) pairWithBye(order []int) (pairs [][]int, bye []int) {
	if len(order)%2 == 0 {
		pairs, _ = s.pair(order)
		return pairs, nil
	}
	for i, bot := range slices.Backward(order) {
		if s.records[bot].byes > 0 {
			continue
		}
		rest, noRematch := s.pair(slices.Concat(order[:i], order[i+1:]))
		if noRematch {
			return rest, []int{bot}
		}
		if pairs == nil {
			pairs, bye = rest, []int{bot}
		}
	}
	return pairs, bye
}

// pair pairs an even number of bots, given best first, and reports whether no two have met.
func (s *swiss) pair(order []int) (pairs [][]int, noRematch bool) {
	for rest := slices.Clone(order); len(rest) > 0; {
		// A group is the bots on equal points, and the next best if that makes it even.
		size := 2
		for size < len(rest) && s.before[rest[size]] == s.before[rest[size-1]] {
			size += 2
		}
		half := size / 2
		for i, bot := range rest[:half] {
			s.moveToFront(bot, rest[half+i:])
			pairs = append(pairs, []int{bot, rest[half+i]})
		}
		rest = rest[size:]
	}
	noRematch = true
	for i, pair := range pairs {
		if s.met(pair[0], pair[1]) && !s.exchange(pairs, i) {
			noRematch = false
		}
	}
	return pairs, noRematch
}

// moveToFront moves to the front the first candidate that bot has not met, preferring one that is
// not due the same seat. It takes none on fewer points than the one there, since an exchange may
// yet keep the group together.
func (s *swiss) moveToFront(bot int, candidates []int) {
	best := 0
	for i, other := range candidates {
		if s.before[other] != s.before[candidates[0]] {
			break
		}
		if s.met(bot, other) {
			continue
		}
		if s.seatBalance(bot)*s.seatBalance(other) <= 0 {
			best = i
			break
		}
		if s.met(bot, candidates[best]) {
			best = i
		}
	}
	chosen := candidates[best]
	copy(candidates[1:], candidates[:best])
	candidates[0] = chosen
}

// exchange undoes the rematch pairs[i] by trading opponents with the nearest pair that allows it.
// By the pigeonhole principle there is one while each bot has met fewer than half the bots.
func (s *swiss) exchange(pairs [][]int, i int) bool {
	a, b := pairs[i][0], pairs[i][1]
	for distance := 1; distance < len(pairs); distance++ {
		for _, j := range []int{i + distance, i - distance} {
			if j < 0 || j >= len(pairs) {
				continue
			}
			for side, c := range pairs[j] {
				if d := pairs[j][1-side]; !s.met(a, c) && !s.met(b, d) {
					pairs[i], pairs[j] = []int{a, c}, []int{b, d}
					return true
				}
			}
		}
	}
	return false
}

// seatBalance returns a bot's left-over matches in the first seat, less those in the second.
func (s *swiss) seatBalance(bot int) int {
	return s.seated[seating{bot, 0}] - s.seated[seating{bot, 1}]
}

func (s *swiss) met(a, b int) bool {
	_, met := s.headToHeads[newBotPair(a, b)]
	return met
}
