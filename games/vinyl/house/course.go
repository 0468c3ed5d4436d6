package house

import (
	"math"

	"github.com/bout-arena/bout/games/vinyl"
	"github.com/bout-arena/bout/games/vinyl/internal/geom"
)

// thrustLag is how much later, in seconds, a thrust acts on average for coming in five impulses.
const thrustLag = 0.4

// target is something to fly into, taken to keep its velocity.
type target struct {
	p, v   geom.Vec
	radius float64
}

// pilot plans one ship's flight. A plan is at most a turn, then a thrust, then coasting; only its
// first order is given, and the next step plans afresh.
type pilot struct {
	rules       *vinyl.Rules
	ship        *vinyl.Ship
	p, v, ahead geom.Vec
	// jump is the head start that leaving a station gives.
	jump float64
	// budget is the most thrust that the ship can order and pay for.
	budget float64
	// hazard is the other team's station, which would take the cargo.
	hazard geom.Vec
	order  vinyl.Order
}

func newPilot(r *vinyl.Rules, ship *vinyl.Ship, hazard geom.Vec) pilot {
	p := pilot{
		rules: r, ship: ship, hazard: hazard, order: vinyl.Order{Ship: ship.Number},
		p: geom.Vec{X: ship.X, Y: ship.Y}, v: geom.Vec{X: ship.VX, Y: ship.VY}, ahead: geom.Polar(ship.Heading),
		budget: min(r.MaxThrust, 0.8*ship.Fuel/r.FuelPerThrust(ship.Mass)),
	}
	if ship.Docked {
		p.jump = r.StationRadius + r.ShipRadius
		if r.FreeLaunch {
			p.budget = r.MaxThrust
		}
	}
	return p
}

// intercept sets the order that begins a flight to meet the target in so many seconds, if there is one.
func (p *pilot) intercept(to *target, seconds float64) bool {
	return p.correct(p.miss(to, seconds), to.radius, seconds)
}

// detour is intercept by the longer way round the world on one axis, for when the hazard is in the way.
func (p *pilot) detour(to *target, seconds float64) bool {
	miss := p.miss(to, seconds)
	return p.correct(miss.Sub(geom.Vec{X: math.Copysign(geom.Size, miss.X)}), to.radius, seconds) ||
		p.correct(miss.Sub(geom.Vec{Y: math.Copysign(geom.Size, miss.Y)}), to.radius, seconds)
}

// miss is where the target will be, as seen from the ship if it coasts for so many seconds.
func (p *pilot) miss(to *target, seconds float64) geom.Vec {
	return to.p.Sub(p.p).Add(to.v.Sub(p.v).Scale(seconds)).Wrap()
}

// correct sets the first order of a plan that makes up for a miss, if there is one.
func (p *pilot) correct(miss geom.Vec, radius, seconds float64) bool {
	slack := float64(0.6 * (radius + p.rules.ShipRadius))
	if reach := float64(p.budget*seconds) + p.jump + slack; miss.Len2() > reach*reach {
		return false
	}
	if miss.Len2() < slack*slack && p.canCruise(p.v, seconds) {
		return true
	}

	if math.Abs(p.ahead.Cross(miss)) < slack {
		along := p.ahead.Dot(miss)
		thrust := math.Copysign(p.thrustFor(math.Abs(along), seconds), along)
		if math.Abs(thrust) <= p.budget && p.canCruise(p.v.Add(p.ahead.Scale(thrust)), seconds) {
			p.order.Thrust = thrust
			return true
		}
	}

	if seconds < 2 {
		return false
	}
	distance := miss.Len()
	thrust := p.thrustFor(distance, seconds-1)
	if distance == 0 || thrust > p.budget || !p.canCruise(p.v.Add(miss.Scale(thrust/distance)), seconds) {
		return false
	}
	// Thrust works backwards too, so a quarter of a circle is the most that it needs to turn.
	facing := geom.Vec{X: p.ahead.Dot(miss), Y: p.ahead.Cross(miss)}
	p.order.Turn = facing.Scale(math.Copysign(1, facing.X)).Angle()
	return true
}

// thrustFor is the thrust that, given now, moves the ship this far off its course in so many seconds.
func (p *pilot) thrustFor(distance, seconds float64) float64 {
	return max(distance-p.jump, distance/100) / (seconds - thrustLag)
}

// canCruise reports whether a velocity is within the speed limit and keeps clear of the other
// team's station, until the meeting and for as long as it takes to turn away after it.
func (p *pilot) canCruise(v geom.Vec, seconds float64) bool {
	r := p.rules
	if v.Len2() > r.MaxSpeed*r.MaxSpeed {
		return false
	}
	turningAway := 2 + min(math.Pi/2/(r.MaxTurn+0.01), 5)
	// Each half of the path is taken alone, so that it cannot come near the station from two sides.
	half := v.Scale((seconds + turningAway) / 2)
	clearance := 1.2 * (r.StationRadius + r.ShipRadius)
	return !passes(p.p, half, p.hazard, clearance) && !passes(p.p.Add(half).Wrap(), half, p.hazard, clearance)
}

// passes reports whether a path closes to within clearance of a point.
func passes(from, path, point geom.Vec, clearance float64) bool {
	offset := from.To(point)
	along := offset.Dot(path)
	if along <= 0 {
		return false
	}
	return offset.Sub(path.Scale(min(1, along/path.Len2()))).Len2() < clearance*clearance
}
