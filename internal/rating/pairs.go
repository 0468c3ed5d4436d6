// Package rating turns counts of results into Elo ratings, intervals and verdicts. It has no I/O,
// clock or goroutine, and no figure that it returns is NaN, infinite or an interval of no width.
//
// For two bots, count every pair of matches in [Pairs], and read [Pairs.Estimate] for the Elo
// difference or [SPRT.Verdict] to stop as soon as the answer is known. [Shares] does the same for two
// bots that meet common opponents, and [Differences] compares their scores. For more bots, use [Fit].
package rating

import "math"

const (
	// z95 is the half-width of a 95% interval, in standard deviations.
	z95 = 1.959963984540054
	// eloPerLogit converts the natural logarithm of the odds of winning to Elo.
	eloPerLogit = 400 / math.Ln10
)

// A Verdict says how the new bot compares with the old.
type Verdict string

// The verdicts. From an [SPRT], Weaker means only "not stronger by Elo1".
const (
	Undecided Verdict = "undecided"
	Stronger  Verdict = "stronger"
	Weaker    Verdict = "weaker"
)

// Pairs counts pairs of matches (one seed, played from both seats) by the new bot's half-points
// in the pair: index 0 is two losses, 2 is two draws or a win and a loss, and 4 is two wins.
type Pairs [5]int

// Total returns the number of pairs.
func (p Pairs) Total() int { return p[0] + p[1] + p[2] + p[3] + p[4] }

func (p Pairs) counts() []int { return p[:] }

func (Pairs) expected(elo float64) float64 { return logistic(elo / eloPerLogit) }

// moments returns the mean and variance of a pair's score, from 0 to 1. p must not be empty.
func (p Pairs) moments() (mean, variance float64) {
	n := float64(p.Total())
	for i, count := range p {
		mean += float64(count) * float64(i) / 4
	}
	mean /= n
	for i, count := range p {
		d := float64(i)/4 - mean
		variance += float64(count) * d * d
	}
	return mean, variance / n
}

// An Estimate is the new bot's strength relative to the old one's.
type Estimate struct {
	// Score is the new bot's share of the points, from 0 to 1, and ½ before any pair.
	Score float64
	// Elo is the difference, and Low and High are its 95% interval: Low < Elo < High.
	Elo, Low, High float64
	// Superiority is the likelihood, from 0 to 1, that the new bot is the stronger.
	Superiority float64
	// NormalizedElo is the difference in units of the results' own spread, so that it tells how
	// many pairs a proof takes whatever the game's share of draws.
	NormalizedElo float64
	// Regularised reports that the results were too few or too one-sided for the plain formulae.
	Regularised bool
}

// Margin returns half the interval's width, the figure after "±". The interval is lopsided when
// the results are, so prefer Low and High if the estimate is Regularised.
func (e Estimate) Margin() float64 { return (e.High - e.Low) / 2 }

// Verdict is Stronger or Weaker when the interval excludes 0. It is valid for a number of pairs
// that was fixed beforehand; to stop early on the strength of the results, use an [SPRT].
func (e Estimate) Verdict() Verdict {
	switch {
	case e.Low > 0:
		return Stronger
	case e.High < 0:
		return Weaker
	}
	return Undecided
}

// Estimate applies the normal approximation to the mean score of N pairs. It is regularised thus:
//
//   - Until each bot has won both matches of some pair, the spread seen cannot be trusted, so the
//     interval, Superiority and NormalizedElo count one more such pair for each (after Agresti and
//     Coull, "Approximate is better than 'exact' for interval estimation of binomial proportions", 1998).
//   - Elo takes a score of 0 or 1 as missing that by 1/(8N), half the smallest possible step.
//   - The interval's ends stay 1/(16(N+2)) away from a score of 0 or 1.
func (p Pairs) Estimate() Estimate {
	e := Estimate{Score: 0.5}
	played := float64(p.Total())
	if played > 0 {
		e.Score, _ = p.moments()
		e.Elo = elo(clamp(e.Score, 1/(8*played)))
	}
	if p[0] == 0 || p[4] == 0 {
		p[0]++
		p[4]++
		e.Regularised = true
	}
	mean, variance := p.moments()
	stdErr := math.Sqrt(variance / float64(p.Total()))
	edge := 1 / (16 * (played + 2))
	low, high := mean-z95*stdErr, mean+z95*stdErr
	e.Low, e.High = elo(clamp(low, edge)), elo(clamp(high, edge))
	e.Regularised = e.Regularised || low < edge || high > 1-edge
	e.Superiority = math.Erfc((0.5-mean)/stdErr/math.Sqrt2) / 2
	// Van den Bergh, https://cantate.be/Fishtest/normalized_elo_practical.pdf. Twice a pair's variance is
	// one match's.
	e.NormalizedElo = (mean - 0.5) / math.Sqrt(2*variance) * 2 * eloPerLogit
	return e
}

// elo inverts the logistic curve of Elo, "The Rating of Chessplayers, Past and Present", 1978.
func elo(score float64) float64 { return eloPerLogit * math.Log(score/(1-score)) }

func logistic(logit float64) float64 { return 1 / (1 + math.Exp(-logit)) }

// clamp keeps a score at least edge away from 0 and from 1.
func clamp(score, edge float64) float64 { return min(max(score, edge), 1-edge) }
