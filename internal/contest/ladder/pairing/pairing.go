package pairing

import (
	"cmp"
	"math"
	"slices"
)

// Two versions have nothing more to tell after this many repeats in a row: minRepeats if they have
// only ever played one way, and one more for each other way, up to maxRepeats.
const (
	minRepeats = 3
	maxRepeats = 12
)

// Next returns the versions for the next rotation, or nil if there is nothing to learn for now. The
// caller then Books its matches. New versions come first, and then the least certain.
func (l *Ladder) Next() []int64 { return l.next(l.wants) }

// NextPlacement is Next for the finals' entries whose placement matches are not all booked.
func (l *Ladder) NextPlacement() []int64 {
	return l.next(func(v *version) bool {
		return v.Entry && !v.stuck && v.Played+v.booked < l.maxMatches && v.compared/(l.seats-1)+v.booked < Placement
	})
}

func (l *Ladder) next(wants func(*version) bool) []int64 {
	for {
		var next *version
		for _, v := range l.players {
			if wants(v) && (next == nil || l.compareNeed(v, next) > 0) {
				next = v
			}
		}
		if next == nil {
			return nil
		}
		var ids []int64
		for _, v := range l.table(next, bestTable) {
			ids = append(ids, v.Version)
		}
		if ids != nil {
			return ids
		}
		next.stuck = true
	}
}

func (l *Ladder) wants(v *version) bool {
	return !v.stuck && v.load() < l.maxMatches && (!v.Retiring || !l.placed(v))
}

func (v *version) load() int { return v.Played + v.booked + v.failed }

// isNew means that the version's placement matches are not all booked yet.
func (l *Ladder) isNew(v *version) bool {
	return v.compared/(l.seats-1)+v.booked+v.failed < Placement
}

func (l *Ladder) compareNeed(a, b *version) int {
	switch newA, newB := l.isNew(a), l.isNew(b); {
	case newA && newB:
		return cmp.Compare(b.load(), a.load())
	case newA:
		return 1
	case newB:
		return -1
	}
	return cmp.Compare(a.uncertainty(), b.uncertainty())
}

// uncertainty is the interval's width, narrowed by the matches on their way and as the matches add up, so
// that neither a stale fit nor an unbeaten version takes all the slots.
func (v *version) uncertainty() float64 {
	return (v.estimate.High - v.estimate.Low) / math.Sqrt(float64(1+v.load()))
}

// The worth at which table looks no further.
const (
	anyTable  = 0
	bestTable = math.MaxFloat64
)

// table seats a version with the most telling opponents, or returns nil if none has anything to tell.
// Only the first opponent must: the others may be there to fill the seats.
func (l *Ladder) table(first *version, goodEnough float64) []*version {
	table := []*version{first}
	for len(table) < l.seats {
		var best *version
		bestWorth := -1.0
		for _, v := range l.players {
			if worth, ok := l.worth(table, v); ok && worth > bestWorth && (worth > 0 || len(table) > 1) {
				if best, bestWorth = v, worth; bestWorth >= goodEnough {
					break
				}
			}
		}
		if best == nil {
			return nil
		}
		table = append(table, best)
	}
	return table
}

// worth is how much a version would tell about those at a table, and false if it cannot join them.
// An even match tells most, and one against an uncertain opponent tells about both. Each meeting
// lessens the worth of the next, since strength is not always transitive.
func (l *Ladder) worth(table []*version, v *version) (worth float64, ok bool) {
	if slices.ContainsFunc(table, func(seated *version) bool {
		return seated.Team == v.Team || l.barred[newPair(seated.Version, v.Version)]
	}) {
		return 0, false
	}
	for _, seated := range table {
		key := newPair(seated.Version, v.Version)
		tally := l.tally(key)
		distinct, booked := tally.distinct()/l.seats, (l.booked[key]+l.seats-1)/l.seats
		if int(tally.Streak)+booked >= min(minRepeats+max(distinct-1, 0), maxRepeats) {
			continue
		}
		p := 1 / (1 + math.Exp((v.estimate.Elo-seated.estimate.Elo)*math.Ln10/400))
		uncertainty := math.Hypot(seated.estimate.High-seated.estimate.Low, v.estimate.High-v.estimate.Low)
		worth += (p*(1-p) + 1e-6) * uncertainty / float64(1+distinct+booked+4*int(tally.Streak))
	}
	return worth * l.rested(v), true
}

// rested rises to 1 as a version waits for as long as it would if all took turns. Without it, whoever
// looks most telling in the last fit would be everybody's opponent until the next.
func (l *Ladder) rested(v *version) float64 {
	if v.lastBooking == 0 {
		return 1
	}
	share := min(1, float64(l.bookings-v.lastBooking+l.seats)/float64(len(l.players)))
	return share * share * share
}
