package champion

import (
	"math"
	"slices"

	"github.com/bout-arena/bout/games/vinyl/internal/geom"
)

const (
	// fireFirst is the part of a shield's charge that a shot which pays may have instead.
	fireFirst = 0.49
	// quarryRange is the range at which a rock is broken, as a share of the longest beam. A weak beam
	// leaves slow fragments, where ramming leaves fast ones.
	quarryRange = 0.15
	// burnPrice is that of a ton of fuel that is fired at the station.
	burnPrice = 1.13
)

// shot is a beam that a ship could fire at the end of this step, after turning and not thrusting.
type shot struct {
	// line runs from the ship to the target's centre.
	line   geom.Vec
	length float64
	chance float64
	// at says what the target is, for the log.
	at string
}

// chooseShots fires at ships for as long as a volley pays, then at the station and at rocks.
func (b *bot) chooseShots() {
	var targeted [len(b.lastJobs)]bool
	for {
		var best volley
		for i := range b.theirs {
			if prey := &b.theirs[i]; prey.exposed && !targeted[prey.Number] {
				if v := b.volleyAt(prey); v.profit > best.profit {
					best = v
				}
			}
		}
		if best.prey == nil {
			break
		}
		targeted[best.prey.Number] = true
		for _, g := range best.guns {
			b.fire(g.pilot, g.shot)
		}
	}

	stock := b.away.vinyl
	for i := range b.pilots {
		p := &b.pilots[i]
		stock -= b.burnStation(p, stock)
		if p.job.kind == quarry {
			b.breakRock(p, p.job.rock)
		}
	}
}

func (b *bot) fire(p *pilot, s shot) {
	p.charge = max(0, min(p.charge, p.Fuel-s.length/b.rules.LaserPerFuel-b.lastFuel(p.ship)))
	p.shot, p.course = s, p.coast
	p.course.turn = p.turnTo(s.line)
}

// coastingCost is what a ship loses by coasting in this step.
func (p *pilot) coastingCost() float64 { return p.coast.cost - p.course.cost }

// ammo is the fuel that a ship can fire in this step. It may take some that was meant for the shield.
func (b *bot) ammo(p *pilot) float64 {
	if p.Docked || !p.exposed || p.shot.length > 0 {
		return 0
	}
	// Without fullTurns, a turn falls short unless the tank holds about twice its cost.
	turning := float64(2 * math.Pi * b.rules.FuelPerRadian(p.Mass))
	return max(0, p.Fuel-float64((1-fireFirst)*p.charge)-max(turning, b.reserve(p.ship)))
}

// priceOfAmmo falls to nothing when there is only just time to fire what is left.
func (b *bot) priceOfAmmo(p *pilot, price float64) float64 {
	if b.timeLeft() <= b.volleysIn(p.Fuel)+1 {
		return 0
	}
	return price
}

func (b *bot) canAim(p *pilot, line geom.Vec) bool {
	return math.Abs(p.turnTo(line)) <= b.rules.MaxTurn && !b.blocked(p, line)
}

// blocked reports whether, in the latest forecast, something other than an enemy ship stops a beam
// short of its target.
func (b *bot) blocked(p *pilot, line geom.Vec) bool {
	along, length := line.Unit(), line.Len()
	stops := func(at geom.Vec, radius float64) bool {
		to := offset(p.next, at)
		gap := to.Len()
		return gap < length-rounding && along.Scale(gap).Sub(to).Len() <= radius
	}
	after := &b.forecast.after
	for i := range after.Asteroids {
		if k := bodyOf(&after.Asteroids[i]); stops(k.p, k.radius) {
			return true
		}
	}
	for i := range after.Teams[after.Seat].Ships {
		if s := &after.Teams[after.Seat].Ships[i]; s.Number != p.Number && stops(geom.Vec{X: s.X, Y: s.Y}, p.radius) {
			return true
		}
	}
	return stops(b.home.p, b.home.radius) || stops(b.away.p, b.away.radius)
}

// beamFor is the length of beam that does some damage at a range, or the longest that the ship can fire.
func (b *bot) beamFor(p *pilot, damage, distance float64) (length, done float64) {
	r, ammo := &b.rules, b.ammo(p)
	if most := b.beamDamage(ammo, distance); most <= damage {
		return min(r.MaxLaser, ammo*r.LaserPerFuel), most
	}
	return distance + damage*r.DamageDivisor/r.LaserMass, damage
}

// burnStation fires at the other team's station if that pays, and returns the vinyl that it burns.
func (b *bot) burnStation(p *pilot, stock float64) float64 {
	line := offset(p.next, b.away.p)
	if b.timeLeft() <= 1 {
		for i := range b.theirs {
			if s := &b.theirs[i]; distance(s.at(1), b.away.p) < b.dockRange()+b.rules.MaxSpeed {
				stock += s.Cargo // It may dock before the lasers fire.
			}
		}
	}
	length, damage := b.beamFor(p, stock, line.Len())
	if damage <= 0 || !b.canAim(p, line) || b.stationIsScreened() {
		return 0
	}
	// The price is for a beam of full length: a short one wastes more, but is all that is needed.
	fuel := damage * b.beamFuel() / b.beamDamage(b.beamFuel(), line.Len())
	if damage <= float64(b.priceOfAmmo(p, burnPrice*b.fuelScale)*fuel)+p.coastingCost() {
		return 0
	}
	b.fire(p, shot{line: line, length: length, at: "station"})
	return damage
}

// dockedShipsScreen is true when a ship of ours that docks in their station would take our beams
// for it: without exactBeams, seat 0's ships come before station 1 in world order.
func (w *world) dockedShipsScreen() bool { return !w.rules.ExactBeams && w.view.Seat == 0 }

func (b *bot) stationIsScreened() bool {
	return b.dockedShipsScreen() && slices.ContainsFunc(b.pilots, func(p pilot) bool {
		return distance(p.course.next, b.away.p) < b.dockRange()
	})
}

// breakRock shatters a rock with the weakest beam that will do it.
func (b *bot) breakRock(p *pilot, k *rock) {
	r, line := &b.rules, offset(p.next, k.at(1))
	const spare = 2 // units of beam
	length := line.Len() + r.ShatterImpact/r.LaserMass + spare
	if line.Len() < quarryRange*r.MaxLaser && length <= min(r.MaxLaser, b.ammo(p)*r.LaserPerFuel) && b.canAim(p, line) {
		b.fire(p, shot{line: line, length: length, at: "rock"})
	}
}
