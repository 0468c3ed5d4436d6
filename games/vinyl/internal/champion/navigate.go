package champion

import (
	"math"

	"github.com/bout-arena/bout/games/vinyl/internal/geom"
)

const (
	// A ship aims well inside what it means to touch, and keeps a course that passes less far inside.
	// The difference spares it endless corrections.
	aimShare  = 0.6
	keepShare = 0.88
	// flightPrice is the price of a ton of fuel that is burnt in flying.
	flightPrice = 1.2
	// settleTime is the seconds in which a ship plans to come to rest at its post.
	settleTime = 3.0
	// postTolerance is how far from its post, in ship's radii, a ship is content to be.
	postTolerance = 0.5
	// strayPrice is the price of being a second's flight from a post.
	strayPrice = 1.0
	// dockDelay is the seconds that are held against staying docked, lest a ship turn for ever after a moving aim.
	dockDelay = 0.85
)

// aligned is the turn, in radians, that is too small to spend a step on.
const aligned = 0.01

var (
	// cruises are the seconds for which a course that misses may be held before it is corrected.
	cruises = [...]float64{0, 2, 6}
	// dawdles are multiples of the quickest flight's time. Slower flights take less fuel.
	dawdles = [...]float64{1.1, 1.4, 2, 4}
	// swerves are the angles by which a ship tries to steer round what is in its way.
	swerves = [...]float64{-0.15, 0.15, -0.35, 0.35, -0.65, 0.65, -1.3, 1.3}
)

// course is an order for this step, with the flight that would follow from it.
type course struct {
	turn, thrust float64
	// legs are the manoeuvre, the cruise, and the correction if the cruise misses.
	legs [3]leg
	// next is where the ship is at the end of this step.
	next    geom.Vec
	fuel    float64
	arrival float64
	// cost counts time, fuel, collisions and enemy fire. risk is the part that is for collisions.
	cost, risk float64
}

// navigate tries a few dozen courses for the pilot's job, and keeps the cheapest.
func (b *bot) navigate(p *pilot) {
	p.course, p.coast = course{cost: math.Inf(1)}, course{cost: math.Inf(1)}
	b.consider(p, b.thrusting(p, 0), &p.coast)
	p.course = p.coast
	if p.job.done {
		p.course.cost, p.coast.cost = 0, 0
		return
	}

	if p.job.kind == withhold && b.view.TurnsLeft == 2 {
		// It lines up to dock in the last step, and no shot may turn it aside.
		p.course.turn, p.coast.cost = p.alignWith(offset(p.next, b.home.p)), never
		return
	}

	direct := b.wantedLeg(p, b.lag)
	change := direct.v.Sub(p.v)
	if lag := b.lagOf(p.alignWith(change), change.Len()); lag != b.lag && !p.job.stop {
		direct = b.wantedLeg(p, lag)
	}
	b.trySteering(p, direct.v)
	b.tryThrusts(p)
	if !p.job.stop {
		for _, slower := range dawdles {
			seconds := float64(direct.until * slower)
			miss := offset(p.at(seconds), p.job.target.at(seconds))
			b.trySteering(p, p.v.Add(miss.Div(seconds-direct.from)).Cap(b.rules.MaxSpeed))
		}
	}
	if p.Docked || p.course.risk > 0 || p.coast.risk > 0 || b.risk(p, []leg{direct}) > 0 {
		for _, angle := range swerves {
			b.trySteering(p, direct.v.Unit().Scale(b.rules.MaxSpeed).Rotate(geom.Polar(angle)))
		}
		b.trySteering(p, geom.Vec{})
	}
	if p.course.turn == 0 && p.course.thrust == 0 {
		p.course.turn = b.broadside(p)
	}
}

// wantedLeg is the flight that the pilot would like, if it could take any velocity after lag seconds.
func (b *bot) wantedLeg(p *pilot, lag float64) leg {
	j, start := &p.job, p.at(lag)
	if j.stop {
		seconds := settleTime + b.lag - 1 - thrustLag
		return leg{start, offset(start, j.target.p).Div(seconds - lag).Cap(b.rules.MaxSpeed), lag, seconds}
	}
	reach := float64(aimShare * j.reach)
	if p.Docked {
		reach += b.launchJump()
	}
	return b.chase(start, lag, j.target, reach)
}

// tryThrusts tries what the ship can do without turning first.
func (b *bot) tryThrusts(p *pilot) {
	r, wanted := &b.rules, b.wantedLeg(p, thrustLag)
	nearest := p.ahead.Dot(wanted.v.Sub(p.v))
	// This thrust puts the ship on a collision course, though not the quickest.
	var colliding float64
	sight := offset(wanted.p, p.job.target.at(thrustLag))
	if across := p.ahead.Cross(sight); across != 0 {
		colliding = p.job.target.v.Sub(p.v).Cross(sight) / across
	}
	limit := min(2*r.MaxSpeed, b.thrustBudget(p.ship))
	for _, thrust := range [...]float64{nearest, colliding, r.MaxSpeed, -r.MaxSpeed, 2 * r.MaxSpeed, -2 * r.MaxSpeed} {
		if thrust = geom.Clamp(thrust, limit); math.Abs(thrust) > rounding && r.MaxThrust > 0 {
			b.consider(p, b.thrusting(p, thrust), &p.course)
		}
	}
}

// thrusting is the course that changes the ship's velocity along its heading.
func (b *bot) thrusting(p *pilot, change float64) course {
	thrust := geom.Clamp(change, b.rules.MaxThrust)
	next, v, fuel := b.burn(p.ship, thrust)
	c := course{thrust: thrust, next: next, fuel: fuel}
	c.legs[0], c.legs[1] = leg{p.p, next.Sub(p.p), 0, 1}, leg{next, v, 1, never}
	if p.Docked && thrust != 0 {
		jump := p.ahead.Scale(math.Copysign(b.launchJump(), thrust))
		c.legs[0].p, c.legs[0].v = p.p.Add(jump), c.legs[0].v.Sub(jump)
	}
	if rest := change - thrust; rest != 0 { // It goes on thrusting in the steps that follow.
		ends := 1 + b.lagOf(0, math.Abs(rest))
		c.legs[1] = leg{c.legs[1].at(ends), v.Add(p.ahead.Scale(rest)).Cap(b.rules.MaxSpeed), ends, never}
		c.fuel += float64(math.Abs(rest) * b.rules.FuelPerThrust(p.Mass))
	}
	return c
}

// trySteering tries turning now, so as to thrust to a velocity next.
func (b *bot) trySteering(p *pilot, v geom.Vec) {
	r, change := &b.rules, v.Sub(p.v)
	turn := p.alignWith(change)
	budget := b.thrustBudget(p.ship)
	var fuel float64
	if !p.Docked {
		fuel = float64(math.Abs(turn) * r.FuelPerRadian(p.Mass))
		budget -= fuel / r.FuelPerThrust(p.Mass)
	}
	if budget <= 0 || r.MaxThrust == 0 || change.Len() < rounding {
		return
	}
	change = change.Cap(budget)
	if math.Abs(turn) < aligned {
		b.consider(p, b.thrusting(p, p.ahead.Dot(change)), &p.course)
		return
	}
	if r.MaxTurn == 0 {
		return
	}
	if !p.Docked || !r.FreeLaunch {
		fuel += float64(change.Len() * r.FuelPerThrust(p.Mass))
	}
	lag := b.lagOf(turn, change.Len())
	c := course{turn: geom.Clamp(turn, r.MaxTurn), next: p.at(1), fuel: fuel}
	c.legs[0], c.legs[1] = leg{p.p, p.v, 0, lag}, leg{p.at(lag), p.v.Add(change), lag, never}
	if p.Docked {
		c.legs[1].p = p.p.Add(change.Unit().Scale(b.launchJump()))
	}
	b.consider(p, c, &p.course)
}

// consider completes a course in each way that it can go on, and keeps the cheapest in best.
func (b *bot) consider(p *pilot, c course, best *course) {
	j, cruise := &p.job, c.legs[1]
	fuelPrice := b.flightPriceFor(p)
	spent := float64(c.fuel*fuelPrice) + b.exposure(p, &c) + b.exposureCost(p, cruise)
	if p.Docked && c.thrust == 0 {
		spent += float64(dockDelay * j.haste)
	}
	keep := func(legs int, cost float64) {
		if cost += spent; cost < best.cost {
			c.risk = b.risk(p, c.legs[:legs])
			if c.cost = cost + c.risk; c.cost < best.cost {
				*best = c
			}
		}
	}

	if j.stop {
		c.legs[1].until = cruise.from + settleTime - 1
		keep(2, b.strayCost(p, cruise))
		return
	}

	reach := float64(keepShare * j.reach)
	if c.arrival = c.legs[0].touches(j.target, reach, 0); c.arrival == never {
		soonest := b.chase(cruise.p, cruise.from, j.target, reach).until
		c.arrival = cruise.touches(j.target, reach, soonest)
	}
	if j.kind == deliver && distance(c.next, b.home.p) < b.dockRange() {
		c.arrival = min(c.arrival, 1) // This step is known exactly, and needs no margin.
	}
	if c.arrival < never {
		c.legs[1].until = c.arrival
		keep(2, b.delayCost(p, c.arrival))
	}

	staysDocked := p.Docked && c.thrust == 0 && c.turn == 0
	for _, seconds := range cruises {
		turnsAt := cruise.from + seconds + b.lag
		if c.turn != 0 {
			turnsAt += 1 - thrustLag // The first thrust has yet to end.
		}
		last := b.chase(cruise.at(turnsAt), turnsAt, j.target, float64(aimShare*j.reach))
		if staysDocked {
			last.p = last.p.Add(last.v.Unit().Scale(b.launchJump()))
			last.until = max(turnsAt, last.until-b.launchJump()/b.rules.MaxSpeed)
		}
		c.legs[1].until, c.legs[2], c.arrival = turnsAt, last, last.until
		fuel := float64(last.v.Sub(cruise.v).Len()*b.rules.FuelPerThrust(p.Mass)) + b.rules.FuelPerRadian(p.Mass)
		if c.fuel+fuel > p.Fuel {
			c.arrival += b.timeLeft() // It cannot pay for the correction.
		}
		keep(3, b.delayCost(p, c.arrival)+float64(fuel*fuelPrice))
	}
}

// delayCost is the price of arriving after so many seconds.
func (b *bot) delayCost(p *pilot, arrival float64) float64 {
	cost := float64(p.job.haste * arrival)
	if p.job.kind == deliver && arrival > b.timeLeft() {
		cost += p.Cargo
	}
	return cost
}

// strayCost is the price of being away from a post over the next few seconds.
func (b *bot) strayCost(p *pilot, cruise leg) float64 {
	var stray float64
	for _, later := range [...]float64{1, 2, 3} {
		gap := distance(cruise.at(b.lag-thrustLag+later), p.job.target.p)
		stray += max(0, gap-float64(postTolerance*b.rules.ShipRadius))
	}
	price := strayPrice
	if p.job.kind == withhold && b.timeLeft() < deliveryMargin {
		price += p.Cargo // It might not get back in time.
	}
	return price * stray / b.rules.MaxSpeed
}

// flightPriceFor is the price of fuel to a ship, which climbs as its reserve runs out.
func (b *bot) flightPriceFor(p *pilot) float64 {
	reserve := b.reserve(p.ship) + rounding
	return flightPrice * (1 + reserve/(p.Fuel+float64(reserve/10)))
}
