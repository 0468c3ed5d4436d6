package vinyl

import (
	"math"

	"github.com/bout-arena/bout/games/vinyl/internal/geom"
)

func (e *encoder) Act(view *View, choices []int, into *Action) {
	r := &e.rules
	if view.Phase == PhaseSetup {
		for n, choice := range choices[holdHead:] {
			if choice > 0 {
				into.Ships = append(into.Ships, make([]ShipSetup, n+1-len(into.Ships))...)
				into.Ships[n].CargoCapacity = new(holds[choice] * r.ShipCapacity)
			}
		}
		return
	}
	orders, ships := e.orders[:0], view.Teams[e.seat].Ships
	for i := range ships {
		n := ships[i].Number
		order := Order{Ship: n, Laser: beams[choices[laserHead+n]] * r.MaxLaser, Shield: charges[choices[shieldHead+n]]}
		if order.Thrust, order.Turn = e.fly(&e.pilots[n], choices[flyHead+n]); order != (Order{Ship: n}) {
			orders = append(orders, order)
			into.Orders = orders
		}
	}
}

// fly gives the one manoeuvre, if any, that a choice stands for.
func (e *encoder) fly(p *pilot, choice int) (thrust, turn float64) {
	switch {
	case choice >= firstTurn:
		return 0, turns[choice-firstTurn]
	case choice >= firstThrust:
		return thrusts[choice-firstThrust] * e.rules.MaxSpeed, 0
	case choice >= firstAim:
		// A beam is fired at the end of the second.
		t := &p.targets[nearestFoe+choice-firstAim]
		return 0, t.offset.Add(t.v).Sub(p.v).Angle()
	case choice >= firstChase:
		return e.chase(p, &p.targets[choice-firstChase])
	}
	return 0, 0
}

// chase is an autopilot. It turns to the line of the change of velocity that is needed, thrusts, and coasts.
func (e *encoder) chase(p *pilot, t *target) (thrust, turn float64) {
	wanted := e.intercept(t)
	change := wanted.Sub(p.v)
	if e.hits(t, p.v, aim) && change.Len() < e.rules.MaxSpeed/3 {
		return 0, 0
	}
	if e.hits(t, geom.Vec{X: wanted.X, Y: p.v.Y}, aim) && math.Abs(change.Y) < e.rules.MaxSpeed/6 || change.Y == 0 {
		return change.X, 0
	}
	// Thrust works backwards too, so a quarter of a circle is the most that it needs to turn.
	return 0, change.Scale(math.Copysign(1, change.X)).Angle()
}

// aim is the share of the two radii by which the autopilot's course may miss a target's centre.
const aim = 0.7

// intercept is the velocity that meets a target soonest, or follows one that cannot be caught.
func (e *encoder) intercept(t *target) geom.Vec {
	line := t.offset.Unit()
	across := line.Cross(t.v)
	along := math.Sqrt(max(0, float64(e.rules.MaxSpeed*e.rules.MaxSpeed)-float64(across*across)))
	return geom.Vec{X: along, Y: across}.Rotate(line)
}

// hits reports whether a ship with velocity v will pass within a share of the two radii.
func (e *encoder) hits(t *target, v geom.Vec, share float64) bool {
	closing := v.Sub(t.v)
	miss, reach := t.offset.Cross(closing), share*(t.radius+e.rules.ShipRadius)
	return t.offset.Dot(closing) > 0 && miss*miss < reach*reach*closing.Len2()
}

func (e *encoder) Imitate(view *View, action *Action, choices []int) {
	r := &e.rules
	for n, setup := range action.Ships[:min(len(action.Ships), ShipsPerSeat)] {
		if setup.CargoCapacity != nil {
			choices[holdHead+n] = 1 + closest(holds[1:], r.ShipCapacity, *setup.CargoCapacity)
		} else if setup.FuelCapacity != nil {
			choices[holdHead+n] = 1 + closest(holds[1:], r.ShipCapacity, r.ShipCapacity-*setup.FuelCapacity)
		}
	}
	for _, sh := range view.Teams[e.seat].Ships {
		n, order := sh.Number, Order{}
		for _, given := range action.Orders {
			if given.Ship == n {
				order = given
			}
		}
		choices[flyHead+n] = e.imitateFlight(&e.pilots[n], &order)
		choices[laserHead+n], choices[shieldHead+n] = closest(beams[:], r.MaxLaser, order.Laser), closest(charges[:], 1, order.Shield)
	}
}

// closest is the index of the share of a whole that comes nearest to a value.
func closest(shares []float64, whole, value float64) (best int) {
	for i, share := range shares {
		if math.Abs(float64(share*whole)-value) < math.Abs(float64(shares[best]*whole)-value) {
			best = i
		}
	}
	return best
}

// imitateFlight guesses what an order is for: the nearest target that its course meets, or the one whose
// chase or aim needs the most similar turn.
func (e *encoder) imitateFlight(p *pilot, order *Order) (choice int) {
	least := math.Inf(1)
	consider := func(candidate int, cost float64) {
		if cost < least {
			choice, least = candidate, cost
		}
	}
	for place := range p.targets {
		t := &p.targets[place]
		if t.radius == 0 || t.offset == (geom.Vec{}) {
			continue
		}
		switch {
		case order.Turn != 0 && order.Laser > 0 && place >= nearestFoe:
			_, turn := e.fly(p, firstAim+place-nearestFoe)
			consider(firstAim+place-nearestFoe, math.Abs(turn-order.Turn))
		case place >= nearestFoe:
		case order.Turn != 0:
			consider(firstChase+place, math.Abs(geom.Polar(order.Turn).Cross(e.intercept(t).Sub(p.v).Unit())))
		case e.hits(t, p.v.Add(geom.Vec{X: order.Thrust}), 1):
			consider(firstChase+place, t.offset.Len2())
		}
	}
	switch {
	case choice > 0:
		return choice
	case order.Turn != 0:
		return firstTurn + closest(turns[:], 1, order.Turn)
	case order.Thrust != 0:
		return firstThrust + closest(thrusts[:], e.rules.MaxSpeed, order.Thrust)
	}
	return 0
}
