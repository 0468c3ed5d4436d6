package game

import "math/rand/v2"

// Reseeder is a State that draws on its generator during play. `bout sim` gives each of its playouts
// luck of its own this way; without it, they all continue one generator.
type Reseeder interface {
	// Reseed replaces the generator, and nothing else.
	Reseed(rng rand.PCG)
}
