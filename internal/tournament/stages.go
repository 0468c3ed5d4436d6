package tournament

import "slices"

// stages is a schedule in which results decide the later pairings.
type stages struct {
	*ledger
	// finished is the format's rule for a matchup whose matches are all in.
	finished     func(*matchup)
	lastRound    int
	maxTieBreaks int

	matchups []*matchup
	opened   map[slot]*matchup // by first slot
	queue    []*matchup        // those that may have matches to hand out
	early    map[slot]outcome  // results of matches that are not scheduled yet
	ready    []outcome         // early results whose matches are now scheduled
	seated   map[seating]int   // counts left-over matches
	regular  int               // the matches that are sure to be played
	extra    int               // tie-breaks and a second final
}

type seating struct{ bot, seat int }

func newStages(l *ledger, lastRound, maxTieBreaks int) *stages {
	return &stages{
		ledger: l, lastRound: lastRound, maxTieBreaks: maxTieBreaks, regular: int(l.minMatches()),
		opened: map[slot]*matchup{}, early: map[slot]outcome{}, seated: map[seating]int{},
	}
}

func (s *stages) total() (int, bool) {
	total := s.regular + s.extra
	return total, !s.Format.Eliminates() || s.matches == total
}

func (s *stages) add(round int, bracket Bracket, index int, sides ...int) *matchup {
	d := &matchup{
		round: round, bracket: bracket, index: index, sides: sides, winner: noBot,
		regular: make([]counts, len(sides)), tieBreak: make([]counts, len(sides)),
	}
	s.matchups = append(s.matchups, d)
	return d
}

// addByes lists the bots that sit a round out, after its first index matchups.
func (s *stages) addByes(round int, bracket Bracket, index int, bots []int) {
	for i, bot := range bots {
		d := s.add(round, bracket, index+i, bot, noBot)
		d.decided, d.winner = true, bot
	}
}

// open starts a matchup whose bots are all known.
func (s *stages) open(d *matchup) {
	size := len(d.sides)
	s.balanceSeats(d)
	d.played = newBitSet((s.seeds() + s.maxTieBreaks) * size)
	s.opened[s.slot(d.round, d.sides, 0)] = d
	s.extend(d, s.games(size))
}

// balanceSeats gives the left-over matches the seats that their bots have had least. Among equals, the first
// side takes the seats that it has had least, or else the matchups of a round take turns, so that the
// winners' seats can be balanced in the next round.
func (s *stages) balanceSeats(d *matchup) {
	size := len(d.sides)
	seatings := func(offset int) (all []seating) {
		for place := range s.games(size) % size {
			for seat := range size {
				all = append(all, seating{d.sides[(seat+place+offset)%size], seat})
			}
		}
		return all
	}
	var best []int
	for turn := range size {
		offset, cost := (d.index+turn)%size, make([]int, 2)
		for _, at := range seatings(offset) {
			if cost[0] += s.seated[at]; at.bot == d.sides[0] {
				cost[1] += s.seated[at]
			}
		}
		if best == nil || slices.Compare(cost, best) < 0 {
			best, d.offset = cost, offset
		}
	}
	for _, at := range seatings(d.offset) {
		s.seated[at]++
	}
}

// extend gives a matchup more matches, starting on a new seed.
func (s *stages) extend(d *matchup, matches int) {
	size := len(d.sides)
	d.cursor = (d.places + size - 1) / size * size
	d.places, d.waiting = d.cursor+matches, matches
	s.queue = append(s.queue, d)
	for at := s.slot(d.round, d.sides, d.cursor); at.place < d.places && len(s.early) > 0; at.place++ {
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
				return s.match(d.round, d.bracket, d.sides, place, d.offset), true
			}
		}
	}
	return Match{}, false
}

func (s *stages) record(o outcome) error {
	if !s.possible(o) {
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

// possible reports whether any results could lead to a match of this size, round and place.
func (s *stages) possible(o outcome) bool {
	size := len(o.seats)
	tieBreak := o.place - s.seeds()*size
	return (size == s.Players || s.Format == Heats) && o.round <= s.lastRound &&
		(o.place < s.games(size) || tieBreak >= 0 && tieBreak < s.maxTieBreaks*size)
}

func (s *stages) matchupOf(o outcome) *matchup { return s.opened[slot{o.round, o.members, 0}] }

func (s *stages) apply(o outcome) {
	d := s.matchupOf(o)
	d.played.add(o.place)
	s.enter(o)
	results := d.regular
	if o.place >= s.games(len(d.sides)) {
		results = d.tieBreak
	}
	for seat, bot := range o.seats {
		results[slices.Index(d.sides, bot)].add(o.counts(seat))
	}
	if d.waiting--; d.waiting == 0 {
		s.finished(d)
	}
}
