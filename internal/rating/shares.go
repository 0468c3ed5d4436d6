package rating

import "math"

// Shares counts the points that two bots take from common opponents, seed by seed. The lead in Elo is the
// difference of their performance ratings: Elo(the new bot's share) − Elo(the old one's).
type Shares struct {
	// stake is the half-points that each bot can take on one seed.
	stake int
	// leads counts the seeds by the new bot's lead in half-points, from −stake up.
	leads       []int
	taken       int
	differences Differences
}

// NewShares returns an empty count of seeds on each of which a bot can take this many half-points.
func NewShares(stake int) *Shares { return &Shares{stake: stake, leads: make([]int, 2*stake+1)} }

// Add counts the half-points that the bots took on one seed.
func (s *Shares) Add(newBot, oldBot int) {
	s.leads[s.stake+newBot-oldBot]++
	s.taken += newBot + oldBot
	s.differences.Add(float64(newBot-oldBot) / float64(s.stake))
}

// centre is the mean of the two bots' shares.
func (s *Shares) centre() float64 {
	if s.differences.n == 0 {
		return 0.5
	}
	return float64(s.taken) / float64(2*s.stake*s.differences.n)
}

// Estimate turns Student's interval for the difference of the shares into Elo, with their mean held fixed,
// so it excludes 0 when that does. As for [Pairs], a share of 0 or 1 is taken as missing that by half the
// smallest possible step, and the interval's ends by less.
func (s *Shares) Estimate() Estimate {
	d, centre := s.differences.Estimate(), s.centre()
	n, stake := float64(s.differences.n), float64(s.stake)
	lead := func(difference, edge float64) float64 {
		return elo(clamp(centre+difference/2, edge)) - elo(clamp(centre-difference/2, edge))
	}
	edge := 1 / (4 * stake * (n + 2))
	e := Estimate{
		Score: centre + d.Mean/2, Elo: lead(d.Mean, 1/(2*stake*max(n, 1))), Low: lead(d.Low, edge), High: lead(d.High, edge), Superiority: d.Superiority,
		Regularised: d.Regularised || max(-d.Low, d.High)/2 > min(centre, 1-centre)-edge,
	}
	if !d.Regularised {
		// Elo is normalised by the spread of one match, and a seed has at least two.
		e.NormalizedElo = d.Mean / math.Sqrt(2*s.differences.squares/n) * 2 * eloPerLogit
	}
	return e
}

func (s *Shares) counts() []int { return s.leads }

// expected solves Elo(c + u) − Elo(c − u) = elo, which is a quadratic in u. The mean outcome is then ½ + u.
func (s *Shares) expected(elo float64) float64 {
	centre := clamp(s.centre(), 1/float64(4*s.stake*max(s.differences.n, 1)))
	t, a := math.Tanh(elo/eloPerLogit/2), centre*(1-centre)
	return 0.5 + 2*t*a/(1+math.Sqrt(1-4*t*t*a))
}
