package rating

import (
	"math"

	"gonum.org/v1/gonum/mathext"
)

// tail is the chance on each side of a 95% interval.
const tail = 0.025

// Differences gathers, for each seed, what the new bot made less what the old one made. The zero value is empty.
type Differences struct {
	n int
	// squares is the sum of squared deviations from the mean, by Welford's method.
	mean, squares float64
}

// Add counts one seed.
func (d *Differences) Add(x float64) {
	d.n++
	deviation := x - d.mean
	d.mean += deviation / float64(d.n)
	d.squares += deviation * (x - d.mean)
}

// A Difference is the new bot's mean lead, in the units of the [Differences].
type Difference struct {
	// Low and High are the 95% interval: Low < Mean < High.
	Mean, Low, High float64
	// Superiority is the likelihood, from 0 to 1, that the lead is above 0.
	Superiority float64
	// Regularised reports that the differences were all the same, so that the figures are the sign test's.
	Regularised bool
}

// Verdict is Stronger or Weaker when the interval excludes 0.
func (d Difference) Verdict() Verdict { return Estimate{Low: d.Low, High: d.High}.Verdict() }

// Estimate returns the mean with Student's interval ("The probable error of a mean", 1908).
func (d *Differences) Estimate() Difference {
	n := float64(d.n)
	stdErr := math.Sqrt(d.squares / max(n-1, 1) / max(n, 1))
	// Rounding makes equal differences differ in their last digits.
	if stdErr*math.Sqrt(n) <= 1e-9*math.Abs(d.mean) {
		return d.signTest()
	}
	// P(|T| > t) is the regularised incomplete beta function at ν/(ν+t²) (Abramowitz and Stegun, 26.7.1).
	freedom, t := n-1, d.mean/stdErr
	x := mathext.InvRegIncBeta(freedom/2, 0.5, 2*tail)
	margin := stdErr * math.Sqrt(freedom*(1-x)/x)
	within := 1 - mathext.RegIncBeta(freedom/2, 0.5, freedom/(freedom+t*t))
	return Difference{Mean: d.mean, Low: d.mean - margin, High: d.mean + margin, Superiority: (1 + math.Copysign(within, t)) / 2}
}

// signTest judges n equal differences. A share of up to 1 − 0.025^(1/n) of seeds could go the other way unseen
// (Clopper and Pearson, 1934), and the interval lets them do so by as much. It excludes 0 exactly when the
// sign test does, from six seeds on. Differences of 0 have no size of their own, and are given that of 1.
func (d *Differences) signTest() Difference {
	n := float64(d.n)
	unseen := 1 - math.Pow(tail, 1/n)
	size, superiority := 1.0, 0.5
	if d.mean != 0 {
		size, superiority = math.Abs(d.mean), 0.5+math.Copysign(0.5-math.Exp2(-n), d.mean)
	}
	return Difference{Mean: d.mean, Low: d.mean - 2*unseen*size, High: d.mean + 2*unseen*size, Superiority: superiority, Regularised: true}
}
