package mygame

import "math/rand/v2"

// Reseed makes the state a game.Reseeder, so that each playout of a search has luck of its own.
func (s *state) Reseed(rng rand.PCG) { s.rng = rng }
