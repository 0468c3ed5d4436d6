package vinyl

import (
	"math"

	"github.com/bout-arena/bout/games/vinyl/internal/geom"
)

func (s *State) moveAsteroids(dt float64) {
	asteroids := s.asteroids
	for i := range asteroids {
		a := &asteroids[i]
		if a.p = a.p.Add(a.v.Scale(dt)); !a.p.Inside() {
			a.p = a.p.Wrap()
		}
	}
}

// limitSpeeds is the rule that everything is held to the speed limit before it moves. Every change
// of velocity is capped as it is made, so only a position that was loaded has need of it.
func (s *State) limitSpeeds() {
	if !s.unlimited {
		return
	}
	for i := range s.ships {
		s.ships[i].v = s.ships[i].v.Cap(s.rules.MaxSpeed)
	}
	for i := range s.asteroids {
		s.asteroids[i].v = s.asteroids[i].v.Cap(s.rules.MaxSpeed)
	}
	s.unlimited = false
}

func (s *State) moveShips(dt float64) {
	for i := range s.ships {
		sh, orders := &s.ships[i], &s.standing[i]
		if !sh.alive {
			continue
		}
		if s.tick == 0 {
			if sh.accepted.jettison > 0 {
				s.jettison(sh)
			}
			if sh.accepted.shield > 0 {
				sh.chargeShield()
			}
		}
		if orders.turn != 0 {
			sh.heading = geom.WrapAngle(sh.heading + float64(s.payForTurn(sh, orders, dt)*dt))
		}
		if orders.thrust != 0 {
			s.thrust(sh, orders, dt)
			if sh.docked {
				s.launch(sh, orders)
			}
		}
		if sh.p = sh.p.Add(sh.v.Scale(dt)); !sh.p.Inside() {
			sh.p = sh.p.Wrap()
		}
	}
}

func (s *State) jettison(sh *ship) {
	r, tons, mass := s.rules, sh.accepted.jettison, s.mass(sh)
	ahead := geom.Polar(sh.heading)
	place := sh.p.Add(ahead.Scale(r.JettisonGap * (r.ShipRadius + r.AsteroidRadius(tons))))
	a := s.spawn(sh.accepted.jettisonUranium, tons, place, ahead.Scale(sh.v.Len()))
	sh.v = sh.v.Scale(mass).Sub(a.v.Scale(r.JettisonRecoil * tons)).Div(mass - tons).Cap(r.MaxSpeed)
	held, _ := sh.store(a.uranium)
	*held -= tons
	s.emitLoad("jettison", sh, a)
}

func (sh *ship) chargeShield() {
	charge := min(sh.accepted.shield, sh.fuel)
	sh.shield += charge
	sh.fuel -= charge
}

// payForTurn returns the rate at which the ship turns in this tick.
func (s *State) payForTurn(sh *ship, orders *standingOrders, dt float64) float64 {
	rate := orders.turn
	if sh.docked {
		return rate
	}
	price := s.rules.FuelPerRadian(s.mass(sh))
	perSecond := math.Abs(rate) * price
	switch {
	case s.rules.FullTurns:
		if perSecond*dt > sh.fuel {
			rate = math.Copysign(sh.fuel/(price*dt), rate)
		}
	case perSecond > sh.fuel:
		orders.turn = math.Copysign(sh.fuel/price, rate)
		perSecond = sh.fuel
	}
	sh.burn(float64(perSecond * dt))
	return rate
}

// thrust gives the ship one impulse. The governor cuts off the speed beyond the limit, and charges for it.
func (s *State) thrust(sh *ship, orders *standingOrders, dt float64) {
	limit, impulse := s.rules.MaxSpeed, float64(orders.thrust*dt)
	if sh.docked || orders.free {
		sh.v = sh.v.Add(orders.push.Scale(impulse)).Cap(limit)
		return
	}
	price := s.rules.FuelPerThrust(s.mass(sh))
	impulse = affordableImpulse(impulse, sh.fuel/price, sh.v, orders.push, limit)
	wanted := sh.v.Add(orders.push.Scale(impulse))
	sh.v = wanted.Cap(limit)
	var overshoot float64
	if sh.v != wanted {
		overshoot = max(0, wanted.Len()-limit)
	}
	sh.burn(float64(price * (impulse + overshoot)))
}

// emptyBudget is the change of velocity below which a tank counts as empty.
const emptyBudget = 1e-7

// affordableImpulse shortens an impulse along push until it and its overshoot come within the budget.
func affordableImpulse(impulse, budget float64, v, push geom.Vec, limit float64) float64 {
	switch {
	case budget <= emptyBudget:
		return 0
	case budget > 3*impulse: // The overshoot is never longer than the impulse.
		return impulse
	}
	along, speed2 := v.Dot(push), v.Len2()
	reach := math.Sqrt(max(0, float64(along*along)+float64(limit*limit)-speed2)) - along
	switch {
	case budget <= reach:
		return min(impulse, budget)
	case impulse > reach:
		b := limit + budget
		return min(impulse, (float64(b*b)-speed2)/(2*(b+along)))
	}
	return impulse
}

func (s *State) launch(sh *ship, orders *standingOrders) {
	r := s.rules
	jump := sh.dockDistance + r.LaunchGap
	if r.FreeLaunch {
		jump, orders.free = r.StationRadius+r.ShipRadius+r.LaunchGap, true
	}
	station := sh.p
	sh.p, sh.docked = sh.p.Add(orders.push.Scale(jump)).Wrap(), false
	s.emitLaunch(sh, station)
}
