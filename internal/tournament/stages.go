package tournament

import "cmp"

// What a side of a matchup holds instead of a bot.
const (
	undecided = -1
	noBot     = -2
)

// A matchup is a pairing in Swiss or elimination.
type matchup struct {
	round   int
	bracket Bracket
	index   int // within its round and bracket
	sides   [2]int
	counts  counts // of sides[0]
	decided bool
	winner  int

	// Places run from 0 to Games, and on from the next even number for tie-breaks.
	places    int
	waiting   int // matches without a result
	played    bitSet
	cursor    int
	offset    int
	tieBreaks int // pairs

	winnerTo, loserTo entry
}

// An entry is one side of a later matchup; it leads nowhere if matchup is nil.
type entry struct {
	matchup *matchup
	side    int
}

// stages is a schedule in which results decide the later pairings.
type stages struct {
	*ledger
	// finished is the format's rule for a matchup whose matches are all in.
	finished func(*matchup)

	matchups  []*matchup
	opened    map[slot]*matchup // by first slot
	queue     []*matchup        // those that may have matches to hand out
	early     map[slot]outcome  // results of matches that are not scheduled yet
	ready     []outcome         // early results whose matches are now scheduled
	firstSeat []int             // each bot's left-over matches in the first seat, less those in the second
	extra     int               // tie-breaks and a second final
}

func newStages(l *ledger) *stages {
	return &stages{ledger: l, opened: map[slot]*matchup{}, early: map[slot]outcome{}, firstSeat: make([]int, len(l.names))}
}

func (s *stages) total() (int, bool) {
	total := int(s.pairings())*s.Games + s.extra
	return total, !s.Eliminates() || s.matches == total
}

func (s *stages) add(round int, bracket Bracket, index int) *matchup {
	d := &matchup{round: round, bracket: bracket, index: index, sides: [2]int{undecided, undecided}, winner: noBot}
	s.matchups = append(s.matchups, d)
	return d
}

func (s *stages) slot(d *matchup, place int) slot {
	return slot{d.round, s.sorted(table{d.sides[0], d.sides[1]}), place}
}

// open starts a matchup between two bots. A left-over match's first seat goes to the one that has had
// it less. If they are even, the first side takes the seat that it has had less, or else the matchups
// of a round alternate, so that the winners' seats can be balanced in the next round.
func (s *stages) open(d *matchup) {
	if s.Games%2 == 1 {
		first, second := s.firstSeat[d.sides[0]], s.firstSeat[d.sides[1]]
		if cmp.Or(first-second, first, d.index%2) > 0 {
			d.offset = 1
		}
		s.firstSeat[d.sides[d.offset]]++
		s.firstSeat[d.sides[1-d.offset]]--
	}
	d.played = newBitSet(s.Games + 1 + 2*TieBreakPairs)
	s.opened[s.slot(d, 0)] = d
	s.extend(d, s.Games)
}

// extend gives a matchup more matches, starting on a new seed.
func (s *stages) extend(d *matchup, matches int) {
	d.cursor = d.places + d.places%2
	d.places, d.waiting = d.cursor+matches, matches
	s.queue = append(s.queue, d)
	for at := s.slot(d, d.cursor); at.place < d.places && len(s.early) > 0; at.place++ {
		if o, ok := s.early[at]; ok {
			delete(s.early, at)
			s.ready = append(s.ready, o)
		}
	}
}

func (s *stages) next() (Match, bool) {
	for ; len(s.queue) > 0; s.queue = s.queue[1:] {
		for d := s.queue[0]; d.cursor < d.places; {
			place := d.cursor
			d.cursor++
			if !d.played.has(place) {
				return s.match(d.round, d.bracket, table{d.sides[0], d.sides[1]}, place, d.offset), true
			}
		}
	}
	return Match{}, false
}

func (s *stages) record(o outcome) error {
	if !s.possible(o.slot) {
		return ErrUnknownMatch
	}
	if _, held := s.early[o.slot]; held {
		return ErrRecorded
	}
	d := s.matchupOf(o)
	if d == nil || o.place >= d.places {
		s.early[o.slot] = o
		return nil
	}
	if d.played.has(o.place) {
		return ErrRecorded
	}
	for s.ready = append(s.ready, o); len(s.ready) > 0; {
		last := len(s.ready) - 1
		o, s.ready = s.ready[last], s.ready[:last]
		s.apply(o)
	}
	return nil
}

// possible reports whether any results could lead to a match in this round and place.
func (s *stages) possible(at slot) bool {
	if !s.Eliminates() {
		return at.round <= s.Rounds && at.place < s.Games
	}
	lastRound := depth(len(s.Entrants))
	if s.Format == DoubleElimination {
		lastRound = 2*lastRound + 1
	}
	tieBreak := at.place - (s.Games + s.Games%2)
	return at.round <= lastRound && (at.place < s.Games || tieBreak >= 0 && tieBreak < 2*TieBreakPairs)
}

func (s *stages) matchupOf(o outcome) *matchup { return s.opened[slot{o.round, o.members, 0}] }

func (s *stages) apply(o outcome) {
	d := s.matchupOf(o)
	d.played.add(o.place)
	s.enter(o)
	seat := 0
	if o.seats[0] != d.sides[0] {
		seat = 1
	}
	d.counts[o.versus(seat, 1-seat)]++
	if d.waiting--; d.waiting == 0 {
		s.finished(d)
	}
}

// leader returns the bot with more points in the matchup, or noBot.
func (d *matchup) leader() int {
	switch {
	case d.counts[win] > d.counts[loss]:
		return d.sides[0]
	case d.counts[win] < d.counts[loss]:
		return d.sides[1]
	}
	return noBot
}
