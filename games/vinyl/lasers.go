package vinyl

import (
	"math"

	"github.com/bout-arena/bout/games/vinyl/internal/geom"
)

// thing is a ship, an asteroid or, if it is neither, the station of a seat.
type thing struct {
	ship     *ship
	asteroid *asteroid
	station  int
}

// beam is one shot, and the nearest thing yet found in its line.
type beam struct {
	from, along geom.Vec
	length      float64
	found       bool
	target      thing
	distance    float64
}

func (s *State) fireLasers() {
	// A ship that an earlier beam destroys still fires, and still stops beams.
	var present [shipCount]bool
	for i := range s.ships {
		present[i] = s.ships[i].alive
	}
	for i := range s.ships {
		if sh := &s.ships[i]; sh.accepted.laser > 0 && present[i] && !sh.docked && sh.fuel > 0 {
			s.fire(sh, &present)
		}
	}
	s.settle()
}

func (s *State) fire(sh *ship, present *[shipCount]bool) {
	r := s.rules
	b := beam{from: sh.p, along: geom.Polar(sh.heading), length: min(sh.accepted.laser, sh.fuel*r.LaserPerFuel)}
	sh.burn(b.length / r.LaserPerFuel)
	s.aim(&b, sh, present)

	spent := b.distance
	if !r.ExactBeams {
		spent = math.Abs(b.distance - 1)
	}
	impact := r.LaserMass * (b.length - spent)
	if !b.found || impact <= 0 {
		s.emitBeam(sh, &b, 0)
		return
	}
	s.emitBeam(sh, &b, impact)
	switch target := b.target; {
	case target.ship != nil:
		if !target.ship.docked {
			s.damage(target.ship, impact/r.DamageDivisor, thing{ship: sh}, "laser")
		}
	case target.asteroid != nil:
		if a := target.asteroid; !a.destroyed && impact >= r.ShatterImpact {
			s.destroy(a)
			s.shatter(a, int(sh.seat), a.v.Unit().Scale(min(r.MaxSpeed, impact/(r.LaserFragmentDivisor*a.mass))))
		}
	default:
		burnt := min(s.vinyl[target.station], impact/r.DamageDivisor)
		s.vinyl[target.station] -= burnt
		s.burnt[target.station] += burnt
	}
}

// aim finds the beam's target: the nearest thing in line, and the first in world order on a tie.
func (s *State) aim(b *beam, shooter *ship, present *[shipCount]bool) {
	r := s.rules
	// Whatever is further off than this takes no impact, and hides nothing that would.
	b.distance = b.length + 2
	for seat, place := range &stationPlaces {
		if b.stopsAt(place, r.StationRadius) {
			b.target = thing{station: seat}
		}
		for i := seat * ShipsPerSeat; i < (seat+1)*ShipsPerSeat; i++ {
			sh := &s.ships[i]
			sheltered := r.ExactBeams && sh.docked
			if present[i] && sh != shooter && !sheltered && b.stopsAt(sh.p, r.ShipRadius) {
				b.target = thing{ship: sh}
			}
		}
	}
	for i := range s.asteroids {
		if a := &s.asteroids[i]; b.stopsAt(a.p, a.radius) {
			b.target = thing{asteroid: a}
		}
	}
}

// stopsAt shortens the beam to a thing at p, if that is in line and the nearest so far.
func (b *beam) stopsAt(p geom.Vec, radius float64) bool {
	distance := b.from.To(p).Len()
	if distance >= b.distance || b.from.Add(b.along.Scale(distance)).Wrap().To(p).Len() > radius {
		return false
	}
	b.found, b.distance = true, distance
	return true
}
