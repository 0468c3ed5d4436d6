package tournament

import (
	"cmp"
	"slices"

	"github.com/bout-arena/bout/internal/rating"
)

// A ledger adds up the results.
type ledger struct {
	*roster
	records     []botRecord
	headToHeads map[botPair]headToHead
	matches     int
	repeats     int
	partial     map[slot][]outcome  // unfinished rotations of the seats, by their first slot
	seen        map[uint64]struct{} // the finished ones' hashes
}

// A botRecord is one bot's totals.
type botRecord struct {
	counts counts
	played int
	// started counts the matches in which the bot started.
	started int
	broken  bool
	byes    int
	reached int
	place   int // in the bot's last heat
	out     bool
}

// cannotPlay reports whether the bot is known to be broken, or has failed to start in all its matches.
func (a *botRecord) cannotPlay() bool { return a.broken || a.played > 0 && a.started == 0 }

// A verdict is one bot's result against another in one match.
type verdict int

const (
	loss verdict = iota
	draw
	win
	// doubleForfeit is a match in which neither bot started.
	doubleForfeit
)

// counts is indexed by verdict.
type counts [4]int32

func (c counts) reversed() counts { return counts{c[win], c[draw], c[loss], c[doubleForfeit]} }
func (c counts) decided() int     { return int(c[loss] + c[draw] + c[win]) }

func (c *counts) add(more counts) {
	for v, n := range more {
		c[v] += n
	}
}

func (c counts) score(scoring Scoring) Score {
	s := Score{Wins: int(c[win]), Draws: int(c[draw]), Losses: int(c[loss])}
	if scoring == OriginalScoring {
		s.Draws += int(c[doubleForfeit])
	} else {
		s.Losses += int(c[doubleForfeit])
	}
	return s
}

// A botPair is two bots, the lower index first.
type botPair [2]int32

func newBotPair(a, b int) botPair { return botPair{int32(min(a, b)), int32(max(a, b))} }

// A headToHead is the results of a pair's first bot against its second.
type headToHead struct {
	all counts
	// rated holds the results of finished rotations, and distinct those that were not repeats.
	rated, distinct counts
}

func newLedger(r *roster) *ledger {
	l := &ledger{
		roster: r, records: make([]botRecord, len(r.names)),
		headToHeads: map[botPair]headToHead{}, partial: map[slot][]outcome{}, seen: map[uint64]struct{}{},
	}
	for _, name := range r.Broken {
		if bot, ok := r.index[name]; ok {
			l.records[bot].broken = true
		}
	}
	return l
}

// points returns each bot's points, byes included. Being halves, their sums and products are exact.
func (l *ledger) points(scoring Scoring) []float64 {
	points := make([]float64, len(l.records))
	for bot, a := range l.records {
		points[bot] = a.counts.score(scoring).Points()
		if l.Format == Swiss && (scoring == OriginalScoring || !a.cannotPlay()) {
			points[bot] += float64(a.byes * l.Games * (l.Players - 1))
		}
	}
	return points
}

// enter counts a match.
func (l *ledger) enter(o outcome) {
	l.matches++
	for seat, bot := range o.seats {
		a := &l.records[bot]
		a.played++
		if !o.failedToStart[seat] {
			a.started++
		}
		a.counts.add(o.counts(seat))
	}
	l.tally(o, func(m headToHead, v verdict) headToHead { m.all[v]++; return m })
	l.enterRotation(o)
}

// tally updates the head-to-head record of each two seats in a match.
func (l *ledger) tally(o outcome, update func(headToHead, verdict) headToHead) {
	for seat, a := range o.seats {
		for other, b := range o.seats {
			if a < b {
				c := newBotPair(a, b)
				l.headToHeads[c] = update(l.headToHeads[c], o.versus(seat, other))
			}
		}
	}
}

// enterRotation counts a pairing's matches on one seed for the ratings, once it has them all.
func (l *ledger) enterRotation(o outcome) {
	first, seats := o.slot, len(o.seats)
	first.place -= o.place % seats
	size := cmp.Or(l.leftOver(seats, o.place), seats)
	l.partial[first] = append(l.partial[first], o)
	rotation := l.partial[first]
	if len(rotation) < size {
		return
	}
	delete(l.partial, first)
	hash, known := hashRotation(rotation)
	_, repeat := l.seen[hash]
	if repeat {
		l.repeats += size
	} else if known {
		l.seen[hash] = struct{}{}
	}
	for _, o := range rotation {
		l.tally(o, func(m headToHead, v verdict) headToHead {
			if m.rated[v]++; !repeat {
				m.distinct[v]++
			}
			return m
		})
	}
}

// hashRotation hashes who sat where, what they did and how they ranked, whatever the matches' order.
func hashRotation(rotation []outcome) (sum uint64, known bool) {
	for _, o := range rotation {
		if o.fingerprint == 0 {
			return 0, false
		}
		hash := mix(o.fingerprint)
		for seat, bot := range o.seats {
			hash = mix(hash + uint64(bot)<<32 + uint64(o.ranks[seat]))
		}
		sum += hash
	}
	return sum, true
}

// mix is the finaliser of SplitMix64. Unlike hash/maphash, it is the same in every run.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// Field returns the results for [rating.Fit], whose ratings are then indexed by [Standing.Index].
// A pairing's matches on one seed (a pair, with two players) count once all of them are in. They are
// repeats if the same bots have played matches with the same fingerprints and ranks before. A match
// in which neither of two bots started says nothing about them, and is left out.
func (t *Tournament) Field() rating.Field {
	tallies := make([]rating.Tally, 0, len(t.ledger.headToHeads))
	for c, m := range t.ledger.headToHeads {
		if t.roster.Scoring == OriginalScoring {
			m.distinct[draw] += m.distinct[doubleForfeit]
			m.rated = m.distinct
		}
		if r := m.rated; r.decided() > 0 {
			tallies = append(tallies, rating.Tally{
				A: int(c[0]), B: int(c[1]), Wins: int(r[win]), Draws: int(r[draw]), Losses: int(r[loss]), Repeats: r.decided() - m.distinct.decided(),
			})
		}
	}
	slices.SortFunc(tallies, func(x, y rating.Tally) int { return cmp.Or(x.A-y.A, x.B-y.B) })
	return rating.Field{Entrants: len(t.roster.names), Tallies: tallies, Players: t.roster.Players}
}

// Repeats returns how many matches repeated others, which the user should be told.
func (t *Tournament) Repeats() int { return t.ledger.repeats }
