package pairing

import (
	"cmp"
	"math"
	"slices"
)

// Two versions stop meeting after this many repeats in a row: minRepeats if they have
// only ever played one way, and one more for each other way, up to maxRepeats.
const (
	minRepeats = 3
	maxRepeats = 12
)

// Next returns the versions for the next rotation, or nil if there is nothing to learn for now. The
// caller then calls AddQueued for its matches. New versions come first, and then the least certain.
func (l *Ladder) Next() []int64 { return l.next(l.wants) }

// NextPlacement is Next for the finals' entries whose placement matches are not all queued.
func (l *Ladder) NextPlacement() []int64 {
	return l.next(func(v *version) bool {
		return v.Entry && !v.stuck && v.Played+v.queued < l.maxMatches && v.compared/(l.seats-1)+v.queued < Placement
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
		for _, v := range l.lineup(next, bestLineup) {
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

func (v *version) load() int { return v.Played + v.queued + v.failed }

// isNew means that the version's placement matches are not all queued yet.
func (l *Ladder) isNew(v *version) bool {
	return v.compared/(l.seats-1)+v.queued+v.failed < Placement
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

// The gain at which lineup stops searching: the first that it finds, or the best.
const (
	anyLineup  = 0
	bestLineup = math.MaxFloat64
)

// lineup seats a version with the most informative opponents, or returns nil if none is informative.
// Only the first opponent has to be: the others may just fill the seats.
func (l *Ladder) lineup(first *version, goodEnough float64) []*version {
	lineup := []*version{first}
	for len(lineup) < l.seats {
		var best *version
		bestGain := -1.0
		for _, v := range l.players {
			if gain, ok := l.gain(lineup, v); ok && gain > bestGain && (gain > 0 || len(lineup) > 1) {
				if best, bestGain = v, gain; bestGain >= goodEnough {
					break
				}
			}
		}
		if best == nil {
			return nil
		}
		lineup = append(lineup, best)
	}
	return lineup
}

// gain is the information that a version would add to a lineup, and false if it cannot join it.
// It is greatest for an even match between uncertain ratings. Each meeting
// lowers the gain of the next, since strength is not always transitive.
func (l *Ladder) gain(lineup []*version, v *version) (gain float64, ok bool) {
	if slices.ContainsFunc(lineup, func(seated *version) bool {
		return seated.Team == v.Team || l.blocked[newPair(seated.Version, v.Version)]
	}) {
		return 0, false
	}
	for _, seated := range lineup {
		key := newPair(seated.Version, v.Version)
		tally := l.tally(key)
		distinct, queued := tally.distinct()/l.seats, (l.queued[key]+l.seats-1)/l.seats
		if int(tally.Streak)+queued >= min(minRepeats+max(distinct-1, 0), maxRepeats) {
			continue
		}
		p := 1 / (1 + math.Exp((v.estimate.Elo-seated.estimate.Elo)*math.Ln10/400))
		uncertainty := math.Hypot(seated.estimate.High-seated.estimate.Low, v.estimate.High-v.estimate.Low)
		gain += (p*(1-p) + 1e-6) * uncertainty / float64(1+distinct+queued+4*int(tally.Streak))
	}
	return gain * l.cooldown(v), true
}

// cooldown is a factor that rises to 1 as a version waits for its turn in a round-robin. Without it, the
// most informative version in the last fit would be everybody's opponent until the next.
func (l *Ladder) cooldown(v *version) float64 {
	if v.lastQueued == 0 {
		return 1
	}
	share := min(1, float64(l.totalQueued-v.lastQueued+l.seats)/float64(len(l.players)))
	return share * share * share
}
