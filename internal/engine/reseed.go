package engine

import (
	"math/rand/v2"

	"github.com/bout-arena/bout/game"
)

// Reseed replaces the generator of a state whose game is a [game.Reseeder].
func Reseed(s State, rng rand.PCG) { s.(game.Reseeder).Reseed(rng) }

func (s *state[R, V, A]) Reseed(rng rand.PCG) {
	if position, ok := s.State.(game.Reseeder); ok {
		position.Reseed(rng)
	}
}
