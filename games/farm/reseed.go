package farm

import "math/rand/v2"

// Reseed replaces the random generator, so that a copy of the state has luck of its own.
func (s *State) Reseed(rng rand.PCG) { s.rng = rng }
