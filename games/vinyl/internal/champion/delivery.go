package champion

import "math"

const (
	// deliveryValue is what taking a ton home adds to having it aboard, and withholdValue what waiting
	// beside the station does. That is little, so a ship that withholds its cargo goes on fighting.
	deliveryValue = 0.85
	withholdValue = 0.067
	// withholdOverhead is the seconds added to that job, so that it is no more pressing close to home.
	withholdOverhead = 10.0
	// deliveryMargin is the seconds that the last flight home has in hand.
	deliveryMargin = 6.0
	// hoard is the loose vinyl, beyond what we carry, that is worth leaving for the sake of withholding.
	hoard = 14.0
	// fleeShare is the part of the worst volley that a ship must be able to survive, to stay outside.
	fleeShare = 0.5
)

// homeJob is what a ship does for want of anything better, unless it is urgent.
func (b *bot) homeJob(p *pilot) (j job, urgent bool) {
	if p.Cargo == 0 {
		return b.shelterJob(p), false
	}
	j = job{kind: deliver, target: b.home.body, reach: b.dockRange()}
	seconds := b.eta(p.ship, j.target, j.reach)
	j.rate = deliveryValue * p.Cargo / (seconds + overhead)
	spare := b.timeLeft() - seconds

	post := b.postAt(p, b.home.body, withhold)
	canWait := spare > deliveryMargin || post.stop && (spare > b.lag || b.canDockLast(p))
	switch {
	case canWait && b.shouldWithhold(p):
		if post.rate = j.rate; spare < 2*deliveryMargin {
			return post, true
		}
		post.rate = withholdValue * p.Cargo / (seconds + overhead + withholdOverhead)
		return post, false
	case spare < deliveryMargin:
		j.rate = p.Cargo
		return j, true
	}
	return j, false
}

// shelterJob docks an empty ship at the nearer station.
func (b *bot) shelterJob(p *pilot) job {
	j := job{kind: shelter, target: b.home.body, reach: b.dockRange()}
	if !b.dockedShipsScreen() && b.eta(p.ship, b.away.body, j.reach) < b.eta(p.ship, j.target, j.reach) {
		j.target = b.away.body
	}
	j.done = p.Docked && p.p == j.target.p
	return j
}

// canDockLast reports whether a ship that coasts and turns until the last step can dock in that one.
func (b *bot) canDockLast(p *pilot) bool {
	steps := b.timeLeft() - 1
	waited := *p.ship
	waited.p = p.at(steps)
	waited.ahead = offset(waited.p, b.home.p).Unit()
	end, _, fuel := b.burn(&waited, min(b.rules.MaxThrust, 2*b.rules.MaxSpeed))
	return steps > 0 && b.rules.MaxTurn >= math.Pi/2 && 2*fuel < p.Fuel && distance(end, b.home.p) < b.dockRange()-1
}

// shouldWithhold reports whether cargo is safer aboard than in the station. Vinyl that arrives in
// the last seconds is under fire for only those.
func (b *bot) shouldWithhold(p *pilot) bool {
	_, theirCargo := holdings(b.theirs)
	_, ourCargo := holdings(b.ours)
	lead, threat := b.home.vinyl+ourCargo-b.away.vinyl-theirCargo, b.raidThreat()
	if threat <= max(lead, 0) {
		return false
	}
	// While there is more to gather the hold is needed, unless all of that would be burnt as well.
	if b.looseVinyl > p.CargoCapacity-p.Cargo && b.looseVinyl > min(ourCargo+hoard, threat-b.home.vinyl) {
		return false
	}
	// A ship that can be shot down, or is short of fuel, docks while it can.
	return !b.nearlyDry(p.ship) && fleeShare*p.volley() < p.Shield+b.spareFuel(p.ship)
}

// raidThreat is the most vinyl that the other team could burn in our station, in the time that is left.
func (b *bot) raidThreat() (tons float64) {
	flight := float64(b.rules.MaxSpeed*b.timeLeft()) + b.launchJump()
	for i := range b.theirs {
		s := &b.theirs[i]
		tons += b.firepower(s.Fuel, max(b.dockRange(), distance(s.p, b.home.p)-flight))
	}
	return tons
}
