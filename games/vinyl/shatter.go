package vinyl

import (
	"math"

	"github.com/bout-arena/bout/games/vinyl/internal/geom"
)

// destroy marks an asteroid to leave the world at the next settle.
func (s *State) destroy(a *asteroid) { a.destroyed, s.broken = true, true }

// shatter fans an asteroid's fragments out evenly, the first with velocity v. Pieces that would be
// too light are dust. seat is that of the ship that broke it.
func (s *State) shatter(a *asteroid, seat int, v geom.Vec) {
	count, first := float64(s.rules.Fragments), len(s.born)
	if mass := a.mass / count; mass >= s.rules.MinMass {
		for i := range s.rules.Fragments {
			s.spawn(a.uranium, mass, a.p, v.Rotate(geom.Polar(float64(i)*(2*math.Pi)/count)))
		}
	}
	s.emitShatter(a, seat, s.born[first:])
}
