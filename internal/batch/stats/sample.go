package stats

import (
	"math"
	"strconv"

	"github.com/bout-arena/bout/internal/batch"
	"github.com/bout-arena/bout/internal/match"
)

// counts holds a number of matches for each outcome.
type counts [match.Loss + 1]int

func (c counts) total() int { return c[match.Win] + c[match.Draw] + c[match.Loss] }

// moments are the sums of a sample. Its size is kept apart, so that zeros need not be added.
type moments struct{ sum, squares float64 }

func (m *moments) add(x float64) { m.sum, m.squares = m.sum+x, m.squares+x*x }

// meanVariance is the square of the mean's standard error.
func (m moments) meanVariance(n int) float64 {
	if n < 2 {
		return 0
	}
	size := float64(n)
	return max(0, m.squares-m.sum*m.sum/size) / (size - 1) / size
}

// paired is a figure that a bot and its opponent each have in every match.
type paired struct {
	own [match.Loss + 1]moments
	// gap is the bot's figure less its opponent's.
	gap      moments
	opponent float64
}

func (p *paired) add(outcome match.Outcome, own, opponent float64) {
	p.own[outcome].add(own)
	p.gap.add(own - opponent)
	p.opponent += opponent
}

func (p *paired) rate(n counts, opposed bool) Rate {
	over := func(sum float64, n int) *float64 {
		if n == 0 {
			return nil
		}
		return new(roundSum(sum / float64(n)))
	}
	r := Rate{
		PerMatch: roundSum((p.own[match.Win].sum + p.own[match.Draw].sum + p.own[match.Loss].sum) / float64(n.total())),
		InWins:   over(p.own[match.Win].sum, n[match.Win]), InLosses: over(p.own[match.Loss].sum, n[match.Loss]),
	}
	if opposed {
		r.Opponent = over(p.opponent, n.total())
	}
	return r
}

// mean is a running mean, which no finite numbers from a bot can overflow.
type mean struct {
	n     int
	value float64
}

func (m *mean) add(x float64) {
	m.n++
	m.value += x/float64(m.n) - m.value/float64(m.n)
}

func (m mean) orNil() *float64 {
	if m.n == 0 {
		return nil
	}
	return new(roundSum(m.value))
}

// curve sums scores by step. It holds their changes, so a match that has ended keeps its last score.
type curve []float64

func (c *curve) add(scores []float64) {
	*c = append(*c, make([]float64, max(0, len(scores)-len(*c)))...)
	before := 0.0
	for step, score := range scores {
		(*c)[step] += score - before
		before = score
	}
}

// means returns so many steps' means over n matches, or nil for none.
func (c curve) means(steps, n int) (means []float64) {
	sum := 0.0
	for step := 0; step < steps && n > 0; step++ {
		if step < len(c) {
			sum += c[step]
		}
		means = append(means, roundSum(batch.Round(sum/float64(n), 6)))
	}
	return means
}

// roundSum keeps nine significant digits. The rest depend on the order of the matches.
func roundSum(x float64) float64 {
	if rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', 9, 64), 64); !math.IsInf(rounded, 0) {
		return rounded
	}
	return x
}
