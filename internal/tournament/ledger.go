package tournament

import (
	"cmp"
	"slices"

	"github.com/bout-arena/bout/internal/rating"
)

// A ledger adds up the results.
type ledger struct {
	*roster
	accounts []account
	meetings map[couple]meeting
	matches  int
	repeats  int
	partial  map[slot][]outcome  // unfinished rotations of the seats, by their first slot
	seen     map[uint64]struct{} // the finished ones' hashes
}

// An account is one bot's totals.
type account struct {
	counts     counts
	played     int
	byes       int
	halfPoints int
	reached    int
	out        bool
}

// counts holds losses, draws and wins: the index is the half-points.
type counts [3]int32

func (c counts) halfPoints() int  { return int(c[1]) + 2*int(c[2]) }
func (c counts) reversed() counts { return counts{c[2], c[1], c[0]} }
func (c counts) score() Score {
	return Score{Wins: int(c[2]), Draws: int(c[1]), Losses: int(c[0])}
}

// A couple is two bots, the lower index first.
type couple [2]int32

func newCouple(a, b int) couple { return couple{int32(min(a, b)), int32(max(a, b))} }

// A meeting is the results of a couple's first bot against its second.
type meeting struct {
	all, distinct counts
}

func newLedger(r *roster) *ledger {
	return &ledger{
		roster: r, accounts: make([]account, len(r.names)),
		meetings: map[couple]meeting{}, partial: map[slot][]outcome{}, seen: map[uint64]struct{}{},
	}
}

// enter counts a match.
func (l *ledger) enter(o outcome) {
	l.matches++
	for seat, bot := range o.seats[:l.Players] {
		a := &l.accounts[bot]
		a.played++
		for other := range l.Players {
			if other != seat {
				a.counts[o.halfPoints(seat, other)]++
				a.halfPoints += o.halfPoints(seat, other)
			}
		}
	}
	l.tally(o, func(m meeting, halfPoints int) meeting { m.all[halfPoints]++; return m })
	l.enterRotation(o)
}

// tally updates the meeting of each two seats in a match.
func (l *ledger) tally(o outcome, update func(m meeting, halfPoints int) meeting) {
	for seat, a := range o.seats[:l.Players] {
		for other, b := range o.seats[:l.Players] {
			if a < b {
				c := newCouple(a, b)
				l.meetings[c] = update(l.meetings[c], o.halfPoints(seat, other))
			}
		}
	}
}

// enterRotation counts a pairing's matches on one seed for the ratings, once it has them all and
// unless they are a repeat.
func (l *ledger) enterRotation(o outcome) {
	first, size := o.slot, l.Players
	first.place -= o.place % l.Players
	if l.leftOver(o.place) {
		size = l.Games % l.Players
	}
	l.partial[first] = append(l.partial[first], o)
	rotation := l.partial[first]
	if len(rotation) < size {
		return
	}
	delete(l.partial, first)
	if hash, known := hashRotation(rotation); known {
		if _, repeat := l.seen[hash]; repeat {
			l.repeats += size
			return
		}
		l.seen[hash] = struct{}{}
	}
	for _, o := range rotation {
		l.tally(o, func(m meeting, halfPoints int) meeting { m.distinct[halfPoints]++; return m })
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
			hash = mix(hash + uint64(bot)<<8 + uint64(o.ranks[seat]))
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
// A pairing's matches on one seed (a pair, with two players) count when all of them are in, and not
// if the same bots have played such matches with the same fingerprints and ranks before.
func (t *Tournament) Field() rating.Field {
	tallies := make([]rating.Tally, 0, len(t.ledger.meetings))
	for c, m := range t.ledger.meetings {
		if s := m.distinct.score(); s != (Score{}) {
			tallies = append(tallies, rating.Tally{A: int(c[0]), B: int(c[1]), Wins: s.Wins, Draws: s.Draws, Losses: s.Losses})
		}
	}
	slices.SortFunc(tallies, func(x, y rating.Tally) int { return cmp.Or(x.A-y.A, x.B-y.B) })
	return rating.Field{Entrants: len(t.roster.names), Tallies: tallies, Players: t.roster.Players}
}

// Repeats returns how many matches Field leaves out as repeats, which the user should be told.
// They still count in the standings.
func (t *Tournament) Repeats() int { return t.ledger.repeats }
