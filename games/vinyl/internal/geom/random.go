package geom

import (
	"math"
	"math/rand/v2"
)

// Uniform draws a number from [low, high).
func Uniform(rng *rand.PCG, low, high float64) float64 {
	share := float64(float64(rng.Uint64()>>11) / (1 << 53))
	return low + float64(share*(high-low))
}

// RandomAngle draws an angle from [-π, π).
func RandomAngle(rng *rand.PCG) float64 { return Uniform(rng, -math.Pi, math.Pi) }
