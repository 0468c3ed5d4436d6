package champion

import "math/rand/v2"

// noise perturbs the planner's choices, so that the search has different plans to compare. The zero noise
// changes nothing.
type noise struct {
	random *rand.PCG
	// strength is a percentage.
	strength int
}

// jitter is a random amount from -size to size, at full strength.
func (w *noise) jitter(size points) points {
	if w.random == nil {
		return 0
	}
	size = percent(w.strength, size)
	return points(w.random.Uint64()>>32*uint64(2*size+1)>>32) - size
}
