package vinyl

import "github.com/bout-arena/bout/games/vinyl/internal/geom"

// bounceGap is how far clear of a station a bouncing asteroid is put.
const bounceGap = 1

// resolveContacts lets each thing, in world order, meet the stations and ships that it touches.
// Nothing happens between two things that are each a station or a docked ship.
func (s *State) resolveContacts() {
	r, radar := s.rules, &s.radar
	radar.scan(&s.ships)
	dockSpan, shipSpan := spanOf(r.StationRadius+r.ShipRadius), spanOf(2*r.ShipRadius)
	for seat := 0; seat < seatCount && radar.flying != 0; seat++ {
		if radar.near(cellOf(stationPlaces[seat]), dockSpan)&radar.flying != 0 {
			s.stationMeets(seat)
		}
		for i := seat * ShipsPerSeat; i < (seat+1)*ShipsPerSeat; i++ {
			at := radar.cellOfShip(i)
			others := radar.near(at, shipSpan) & radar.alive &^ only(i)
			if others&radar.flying != 0 || radar.flying&only(i) != 0 && (others != 0 || at.nearStation(dockSpan)) {
				s.shipMeets(i, shipSpan)
			}
		}
	}
	asteroids := s.asteroids
	for i := range asteroids {
		a := &asteroids[i]
		if at := cellOf(a.p); radar.near(at, a.shipSpan)&radar.alive != 0 || at.nearStation(a.stationSpan) {
			s.asteroidMeets(a)
		}
	}
}

func touch(a, b geom.Vec, radii float64) bool { return a.To(b).Len() < radii }

func (s *State) stationMeets(station int) {
	for i := range s.ships {
		s.dockIfTouching(&s.ships[i], station)
	}
}

func (s *State) shipMeets(index int, shipSpan span) {
	sh, radii := &s.ships[index], 2*s.rules.ShipRadius
	for seat := range seatCount {
		s.dockIfTouching(sh, seat)
		// Each contact moves ships, so the radar is asked afresh for the next.
		for waiting := fleetOf(seat) &^ only(index); sh.alive; {
			i, found := (s.radar.near(cellOf(sh.p), shipSpan) & s.radar.alive & waiting).first()
			if !found {
				break
			}
			waiting &= after(i)
			if other := &s.ships[i]; touch(sh.p, other.p, radii) {
				s.collide(sh, other)
				if touch(sh.p, other.p, radii) {
					s.collide(other, sh)
				}
			}
		}
	}
}

func (s *State) asteroidMeets(a *asteroid) {
	r := s.rules
	for seat, place := range &stationPlaces {
		if touch(a.p, place, a.radius+r.StationRadius) {
			s.bounce(a, seat)
		}
		for near := s.radar.near(cellOf(a.p), a.shipSpan) & s.radar.alive & fleetOf(seat); near != 0; near &= near - 1 {
			if i, _ := near.first(); touch(a.p, s.ships[i].p, a.radius+r.ShipRadius) {
				s.strike(a, &s.ships[i])
				return
			}
		}
	}
}

func (s *State) dockIfTouching(sh *ship, station int) {
	place := stationPlaces[station]
	if !sh.alive || sh.docked || !touch(sh.p, place, s.rules.StationRadius+s.rules.ShipRadius) {
		return
	}
	s.emitDock(sh, station)
	sh.dockDistance = sh.p.To(place).Len()
	sh.p, sh.v, sh.docked = place, geom.Vec{}, true
	s.vinyl[station] += sh.cargo
	sh.cargo = 0
	if s.rules.DockingCancelsThrust {
		s.standing[sh.seat*ShipsPerSeat+sh.number].thrust = 0
	}
	s.radar.scan(&s.ships)
}

func (s *State) bounce(a *asteroid, station int) {
	place := stationPlaces[station]
	out := place.To(a.p).Unit()
	a.v = a.v.Sub(out.Scale(2 * a.v.Dot(out))).Cap(s.rules.MaxSpeed)
	a.p = place.Add(out.Scale(a.radius + s.rules.StationRadius + bounceGap)).Wrap()
	s.emitBounce(a, station)
}

// strike is the meeting of an asteroid and a ship, which the asteroid never survives.
func (s *State) strike(a *asteroid, sh *ship) {
	held, capacity := sh.store(a.uranium)
	fits := a.mass+*held <= capacity
	s.destroy(a)
	switch {
	case !fits:
		s.shatter(a, int(sh.seat), sh.v.Sub(a.v).Cap(s.rules.MaxSpeed))
	case sh.docked:
		s.emitShatter(a, int(sh.seat), nil)
	default:
		s.emitLoad("pickup", sh, a)
	}
	if sh.docked {
		return
	}
	s.hurt(sh, thing{asteroid: a}, a.mass, a.v)
	mass := s.mass(sh)
	sh.v = sh.v.Scale(mass).Add(a.v.Scale(a.mass)).Div(mass + a.mass).Cap(s.rules.MaxSpeed)
	if fits {
		*held += a.mass
	}
	s.kick(sh, s.shove(sh, a.p, a.radius), a.mass)
	s.radar.scan(&s.ships)
}

// collide is x's reaction to touching y.
func (s *State) collide(x, y *ship) {
	if x.docked {
		return
	}
	radius, massX, massY := s.rules.ShipRadius, s.mass(x), s.mass(y)
	s.hurt(x, thing{ship: y}, massY, y.v)
	if !y.docked {
		s.hurt(y, thing{ship: x}, massX, x.v)
	}
	switch {
	case y.docked:
		s.kick(x, s.shove(x, y.p, radius), massY)
	case s.rules.ElasticShips:
		s.rebound(x, y)
		s.shove(y, x.p, radius)
		s.shove(x, y.p, radius)
	default:
		s.kick(y, s.shove(y, x.p, radius), massX)
		s.kick(x, s.shove(x, y.p, radius), massY)
	}
	s.radar.scan(&s.ships)
}

// rebound is an elastic collision along the line between two ships, unless they are already parting.
func (s *State) rebound(x, y *ship) {
	line := x.p.To(y.p).Unit()
	closing := x.v.Sub(y.v).Dot(line)
	if closing <= 0 {
		return
	}
	massX, massY := s.mass(x), s.mass(y)
	x.v = x.v.Sub(line.Scale(2 * closing * massY / (massX + massY))).Cap(s.rules.MaxSpeed)
	y.v = y.v.Add(line.Scale(2 * closing * massX / (massX + massY))).Cap(s.rules.MaxSpeed)
}

// hurt deals a ship the damage of touching something with this mass and velocity.
func (s *State) hurt(sh *ship, by thing, mass float64, v geom.Vec) {
	damage := mass * v.Sub(sh.v).Len() / s.rules.DamageDivisor
	s.emitContact(sh, by, damage)
	s.damage(sh, damage, by, "collision")
}

// damage drains a shield. A ship that it destroys keeps its mass and place for the rest of the contact.
func (s *State) damage(sh *ship, damage float64, by thing, cause string) {
	if damage <= sh.shield {
		sh.shield -= damage
	} else if sh.alive {
		sh.alive = false
		s.emitWreck(sh, by, cause)
	}
}

// shove moves a ship away from something of this radius, and returns the jump.
func (s *State) shove(sh *ship, from geom.Vec, radius float64) geom.Vec {
	jump := from.To(sh.p).Unit().Scale(radius + s.rules.ShoveGap)
	sh.p = sh.p.Add(jump).Wrap()
	return jump
}

// kick speeds a ship along the jump that something of this mass gave it.
func (s *State) kick(sh *ship, jump geom.Vec, mass float64) {
	sh.v = sh.v.Add(jump.Scale(mass / s.mass(sh))).Cap(s.rules.MaxSpeed)
}
