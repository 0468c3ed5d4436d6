package paired

import (
	"cmp"
	"math"

	"github.com/bout-arena/bout/internal/batch/runfolder"
	"github.com/bout-arena/bout/internal/match"
)

// Measure is what a side is judged by.
type Measure string

// The measures.
const (
	// Points is the share of the other seats that it beat, with a draw as half.
	Points Measure = "points"
	// Margin is its score less the mean of the others'.
	Margin Measure = "margin"
	// Score is its own score.
	Score Measure = "score"
)

// Measures lists the names of the measures.
func Measures() []string { return []string{string(Points), string(Margin), string(Score)} }

// ByScores reports whether the measure goes by the game's scores rather than by who won.
func (m Measure) ByScores() bool { return m == Margin || m == Score }

// HalfPoints returns 2 for each seat that this one beat, and 1 for each that it drew with.
func HalfPoints(e *runfolder.Entry, seat int) (sum int) {
	for other := range e.Players {
		if other != seat {
			sum += 1 + cmp.Compare(e.Players[other].Rank, e.Players[seat].Rank)
		}
	}
	return sum
}

// Of returns what a seat made of a match.
func (m Measure) Of(e *runfolder.Entry, seat int) float64 {
	others := float64(len(e.Players) - 1)
	switch m {
	case Score:
		return e.Players[seat].Score
	case Margin:
		var sum float64
		for other := range e.Players {
			sum += e.Players[seat].Score - e.Players[other].Score
		}
		return sum / others
	}
	return float64(HalfPoints(e, seat)) / (2 * others)
}

// Outcome is how the sides did on one seed.
type Outcome struct {
	// Difference is New's mean by the field's measure, less Old's.
	Difference float64
	// HalfPoints and Forfeits are by side.
	HalfPoints, Forfeits [2]int
}

// place is a side's part in a match.
type place struct {
	*runfolder.Entry
	seat int
}

func (p place) forfeits() int {
	if p.Players[p.seat].Status != match.OK {
		return 1
	}
	return 0
}

// cutAt returns the step at which forfeits ended the match, or -1 if two or more bots played it out.
func (p place) cutAt() int {
	remaining := 0
	for _, r := range p.Players {
		if r.Status == match.OK {
			remaining++
		}
	}
	if remaining >= 2 {
		return -1
	}
	return p.Steps
}

// Outcome sums up the matches of one seed, given in order.
func (f *Field) Outcome(matches []*runfolder.Entry) (o Outcome) {
	measure, step := f.By, 2
	if f.HeadToHead() {
		step = 1
		// One side's margin is minus the other's, so their difference would count it twice.
		if measure == Margin {
			measure = Score
		}
	}
	for n := 0; n < len(matches); n += step {
		var at [2]place
		for side := range at {
			m := n + side*(step-1)
			seat, _ := f.Seat(m, side)
			at[side] = place{matches[m], seat}
			o.HalfPoints[side] += HalfPoints(matches[m], seat)
			o.Forfeits[side] += at[side].forfeits()
		}
		o.Difference += measure.difference(at[New], at[Old])
	}
	o.Difference /= float64(len(matches) / step)
	return o
}

func (m Measure) difference(a, b place) float64 {
	d := m.Of(a.Entry, a.seat) - m.Of(b.Entry, b.seat)
	if !m.ByScores() || a.forfeits() == b.forfeits() && a.cutAt() == b.cutAt() {
		return d
	}
	// A forfeit cuts a match short, and crashing early must not pass for losing narrowly.
	better := cmp.Or(b.forfeits()-a.forfeits(), cmp.Compare(HalfPoints(a.Entry, a.seat), HalfPoints(b.Entry, b.seat)))
	return float64(better) * math.Abs(d)
}
