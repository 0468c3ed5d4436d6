package rating

import (
	"cmp"
	"math"
	"slices"
)

const (
	// priorDeviation is the standard deviation of the prior, in Elo. It weighs as much as a third
	// of one even match, and keeps an unbeaten entrant's rating finite.
	priorDeviation = 600
	priorPrecision = eloPerLogit * eloPerLogit / (priorDeviation * priorDeviation)

	// denseLimit is the most entrants whose Hessian is inverted, in cubic time and 4 MB.
	denseLimit = 1000
)

// A Tally is entrant A's results against entrant B. Entrants are numbered from 0.
type Tally struct {
	A, B                int
	Wins, Draws, Losses int
	// Repeats is how many of those results are from matches that repeated others move for move.
	Repeats int
}

// Weighted returns A's points and the number of matches, as a rating counts them. Both are scaled to
// the number of distinct results, so that repeats add no certainty and leave A's share unchanged.
func (t Tally) Weighted() (points, matches float64) {
	played := t.Wins + t.Draws + t.Losses
	if played == 0 {
		return 0, 0
	}
	matches = float64(played - t.Repeats)
	return (float64(t.Wins) + float64(t.Draws)/2) * matches / float64(played), matches
}

// A Field is what [Fit] rates.
type Field struct {
	// Entrants is how many there are.
	Entrants int
	// Tallies may come in any order, and may name two entrants many times and either way round:
	// they are summed, and then [Tally.Weighted].
	// An entrant's results against itself are ignored.
	Tallies []Tally
	// Priors is nil, or each entrant's expected Elo before any result, which is otherwise 0.
	// A ladder gives a new version the rating of its team's last.
	Priors []float64
	// Players is the number of seats in a match; 0 means 2. A larger match is tallied as each of its
	// pairs of seats. Those are not independent, so each is given the weight 3/(Players+1), the
	// ratio of a binomial's variance to that of a random rank.
	Players int
}

// A Rating is a strength in Elo, with its 95% interval: Low < Elo < High.
type Rating struct {
	Elo, Low, High float64
}

// Fit returns each entrant's rating under the model of Bradley and Terry ("Rank analysis of
// incomplete block designs", 1952), with a draw as half a win and a normal prior of deviation 600
// Elo. The ratings' mean is that of the priors. The order of the tallies changes no bit of them.
//
// An interval is for the distance from the mean of the entrants that have results, and comes from
// the inverse Hessian; draws make it cautious. With more than 1,000 such entrants only the Hessian's
// diagonal is used, which takes the opponents' ratings as known, and so is too narrow where entrants
// meet only a few neighbours. An entrant without results gets its prior, ±1,176.
//
// Memory is linear in entrants and tallies. Fit panics if a tally names no entrant of the field.
func Fit(f Field) []Rating {
	ratings := make([]Rating, f.Entrants)
	for i := range ratings {
		ratings[i] = newRating(f.prior(i), priorDeviation)
	}
	edges, entrants := f.graph()
	priors := make([]float64, len(entrants))
	for node, i := range entrants {
		priors[node] = f.prior(i) / eloPerLogit
	}
	strengths, h := maximise(edges, priors)
	for node, variance := range h.variances() {
		ratings[entrants[node]] = newRating(strengths[node]*eloPerLogit, math.Sqrt(variance)*eloPerLogit)
	}
	return ratings
}

func newRating(elo, deviation float64) Rating {
	return Rating{Elo: elo, Low: elo - z95*deviation, High: elo + z95*deviation}
}

func (f Field) prior(entrant int) float64 {
	if f.Priors == nil {
		return 0
	}
	return f.Priors[entrant]
}

// An edge is all the results between nodes a and b, where a < b; the points are a's.
type edge struct {
	a, b            int32
	points, matches float64
}

// graph merges the tallies into sorted edges between nodes, one node for each entrant that has
// results, and returns each node's entrant.
func (f Field) graph() (edges []edge, entrants []int) {
	played := make([]bool, f.Entrants)
	tallies := make([]Tally, 0, len(f.Tallies))
	for _, t := range f.Tallies {
		if t.Wins+t.Draws+t.Losses == 0 || t.A == t.B {
			continue
		}
		if t.A > t.B {
			t.A, t.B, t.Wins, t.Losses = t.B, t.A, t.Losses, t.Wins
		}
		played[t.A], played[t.B] = true, true
		tallies = append(tallies, t)
	}
	slices.SortFunc(tallies, func(x, y Tally) int { return cmp.Or(x.A-y.A, x.B-y.B) })
	merged := tallies[:0]
	for _, t := range tallies {
		if last := len(merged) - 1; last >= 0 && merged[last].A == t.A && merged[last].B == t.B {
			m := &merged[last]
			m.Wins, m.Draws, m.Losses, m.Repeats = m.Wins+t.Wins, m.Draws+t.Draws, m.Losses+t.Losses, m.Repeats+t.Repeats
		} else {
			merged = append(merged, t)
		}
	}
	nodes := make([]int32, f.Entrants)
	for i := range nodes {
		if played[i] {
			nodes[i] = int32(len(entrants))
			entrants = append(entrants, i)
		}
	}
	weight := 3 / float64(max(f.Players, 2)+1)
	edges = make([]edge, len(merged))
	for i, t := range merged {
		points, matches := t.Weighted()
		edges[i] = edge{nodes[t.A], nodes[t.B], points * weight, matches * weight}
	}
	return edges, entrants
}

// maximise finds the strengths, in logits, of greatest posterior density by Newton's method, and
// returns them with the Hessian there.
func maximise(edges []edge, priors []float64) ([]float64, hessian) {
	strengths := slices.Clone(priors)
	gradient := make([]float64, len(priors))
	h := hessian{edges, make([]float64, len(edges)), make([]float64, len(priors))}
	for range 500 {
		for i := range strengths {
			gradient[i] = priorPrecision * (priors[i] - strengths[i])
			h.diagonal[i] = priorPrecision
		}
		for i, e := range edges {
			p := logistic(strengths[e.a] - strengths[e.b])
			residual, weight := e.points-e.matches*p, e.matches*p*(1-p)
			gradient[e.a] += residual
			gradient[e.b] -= residual
			h.weights[i] = weight
			h.diagonal[e.a] += weight
			h.diagonal[e.b] += weight
		}
		step := h.solve(gradient)
		var longest float64
		for _, d := range step {
			longest = max(longest, math.Abs(d))
		}
		if longest < 1e-7 {
			break
		}
		// No difference of strengths moves by more than maxChange, so this damping always ascends (Sun
		// and Tran-Dinh on generalised self-concordant functions, arXiv:1703.04599).
		maxChange := 2 * longest
		damping := math.Log1p(maxChange) / maxChange
		for i, d := range step {
			strengths[i] += damping * d
		}
	}
	return strengths, h
}
