package rating

import (
	"fmt"
	"math"
	"slices"
)

const (
	// DefaultErrorRate is the usual Alpha and Beta of an [SPRT].
	DefaultErrorRate = 0.05

	maxHypothesis = 1000
	// emptyCount stands in for an outcome not yet seen, so that every hypothesis stays possible.
	emptyCount = 0.001
)

// A Sample is the points of two bots over some seeds: [Pairs] if they met each other, or [Shares].
type Sample interface {
	Estimate() Estimate
	// counts returns the number of seeds with each outcome. The outcomes are evenly spaced from 0 to 1.
	counts() []int
	// expected returns the mean outcome when the new bot leads by so much Elo.
	expected(elo float64) float64
}

// An SPRT is a sequential test of "the new bot is Elo1 stronger" against "it is Elo0 stronger",
// in logistic Elo. Call [SPRT.Check] on figures from a user before any other method.
type SPRT struct {
	Elo0, Elo1 float64
	// Alpha is the chance of Stronger when the truth is Elo0, and Beta of Weaker when it is Elo1.
	Alpha, Beta float64
}

// Check returns an error, worded for the user, unless the test's figures make sense.
func (s SPRT) Check() error {
	switch {
	case !(math.Abs(s.Elo0) <= maxHypothesis && math.Abs(s.Elo1) <= maxHypothesis):
		return fmt.Errorf("the SPRT's bounds %v,%v must lie between -%d and %[3]d Elo; try 0,10", s.Elo0, s.Elo1, maxHypothesis)
	case s.Elo0 >= s.Elo1:
		return fmt.Errorf("the SPRT's first bound (%v) must be below its second (%v); try 0,10", s.Elo0, s.Elo1)
	case !(s.Alpha > 0 && s.Alpha < 0.5 && s.Beta > 0 && s.Beta < 0.5):
		return fmt.Errorf("the SPRT's error rates (%v and %v) must be above 0 and below 0.5; try %v", s.Alpha, s.Beta, DefaultErrorRate)
	}
	return nil
}

// Bounds returns the values of [SPRT.LLR] at which the test ends (Wald, "Sequential tests of
// statistical hypotheses", 1945).
func (s SPRT) Bounds() (lower, upper float64) {
	return math.Log(s.Beta) - math.Log1p(-s.Alpha), math.Log1p(-s.Beta) - math.Log(s.Alpha)
}

// Verdict is Stronger or Weaker once the LLR reaches a bound. Ask after every pair, in the order
// the pairs were scheduled, and stop at the first answer.
func (s SPRT) Verdict(p Sample) Verdict {
	lower, upper := s.Bounds()
	switch llr := s.LLR(p); {
	case llr >= upper:
		return Stronger
	case llr <= lower:
		return Weaker
	}
	return Undecided
}

// LLR returns the generalised log-likelihood ratio of Elo1 to Elo0, and 0 before any pair (Van den
// Bergh, https://cantate.be/Fishtest/support_MLE_multinomial.pdf, proposition 1.1).
// A count of zero is taken as 0.001.
func (s SPRT) LLR(p Sample) float64 {
	seen := p.counts()
	if slices.Max(seen) == 0 {
		return 0
	}
	counts := make([]float64, len(seen))
	for i, n := range seen {
		counts[i] = max(float64(n), emptyCount)
	}
	return logLikelihood(counts, p.expected(s.Elo1)) - logLikelihood(counts, p.expected(s.Elo0))
}

// logLikelihood returns Σ nᵢ ln(qᵢ/pᵢ) for the likeliest distribution q that has the given mean:
// qᵢ = pᵢ/(1 + θφᵢ), where φᵢ is outcome i's score less the mean, and Σ nᵢφᵢ/(1 + θφᵢ) = 0.
func logLikelihood(counts []float64, mean float64) float64 {
	last := float64(len(counts) - 1)
	// The sum falls steadily between these poles: Newton's method, bisecting when it overshoots.
	low, high, theta := -1/(1-mean), 1/mean, 0.0
	for range 200 {
		var sum, slope float64
		for i, n := range counts {
			phi := float64(i)/last - mean
			term := phi / (1 + theta*phi)
			sum += n * term
			slope += n * term * term
		}
		if sum*sum < 1e-14*slope { // The likelihood is within about this of its limit.
			break
		}
		if sum > 0 {
			low = theta
		} else {
			high = theta
		}
		if theta += sum / slope; theta <= low || theta >= high {
			theta = (low + high) / 2
		}
	}
	var total float64
	for i, n := range counts {
		total -= n * math.Log1p(theta*(float64(i)/last-mean))
	}
	return total
}
