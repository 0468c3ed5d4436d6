package champion

const (
	// lookAhead is the seconds within which a collision counts. The sooner it is, the more it counts.
	lookAhead = 7.0
	// berth is how much wider than it is a ship takes everything else to be, in ship's radii.
	berth = 0.25
	// knockDelay is the seconds that a collision, or docking by accident, takes to recover from.
	knockDelay = 0.69
	// runOut is the seconds that a ship flies on after meeting its rock, perhaps into that rock's siblings.
	runOut = 0.6
	// shatterPrice is the loss for each ton of a rock that is shattered by accident.
	shatterPrice = 0.25
)

// risk is the price of whatever a flight would run into.
func (b *bot) risk(p *pilot, legs []leg) float64 {
	var risk float64
	for i, l := range legs {
		if l.until <= l.from || p.Docked && l.p == p.p {
			continue
		}
		risk += b.stationRisk(p, l, i == len(legs)-1)
		if l.from < lookAhead {
			if i == len(legs)-1 && p.job.rock != nil {
				l.until += runOut
			}
			l.until = min(l.until, lookAhead)
			risk += b.collisionRisk(p, l)
		}
	}
	return risk
}

// stationRisk is the price of docking by accident. At the other team's station that is twice the
// cargo: we lose it and they gain it.
func (b *bot) stationRisk(p *pilot, l leg, last bool) float64 {
	j, cargo := &p.job, p.Cargo
	if last && j.kind == gather {
		// It cannot turn away until it has the rock aboard.
		beyond := leg{l.at(l.until), l.v, l.until, l.until + b.lag}
		if b.strikes(beyond, b.away.body) < never {
			cargo += j.rock.Mass
			l.until = beyond.until
		}
	}
	var risk float64
	knock := float64(knockDelay * j.haste)
	if when := b.strikes(l, b.away.body); when < never && j.target != b.away.body {
		risk += (knock + float64(2*cargo)) * lookAhead / (lookAhead + when)
	}
	if when := b.strikes(l, b.home.body); when < never && j.target != b.home.body {
		if p.withholds {
			knock += p.Cargo
		}
		risk += knock * lookAhead / (lookAhead + when)
	}
	return risk
}

func (b *bot) collisionRisk(p *pilot, l leg) float64 {
	var risk float64
	add := func(other body, mass, extra float64) {
		if when := b.strikes(l, other); when < never {
			damage := mass * other.v.Sub(l.v).Len() / b.rules.DamageDivisor
			if damage > p.Shield {
				damage += b.worth(p.ship, b.ours)
			}
			risk += float64((damage + extra + float64(knockDelay*p.job.haste)) * (1 - when/lookAhead))
		}
	}
	for i := range b.rocks {
		if k := &b.rocks[i]; k != p.job.rock && k.Mass > p.roomAfterJob(k) {
			add(k.body, k.Mass, b.shatterCost(k))
		}
	}
	for i := range b.theirs {
		if s := &b.theirs[i]; !s.Docked {
			add(s.body, s.Mass, 0)
		}
	}
	for i := range b.pilots {
		// A friend is hurt too, so its mass counts twice. It flies its new course if it has one yet.
		switch friend := &b.pilots[i]; {
		case friend == p:
		case friend.course.thrust != 0, friend.Docked && friend.course.turn != 0 && l.from > 1:
			cruise := friend.course.legs[1]
			add(body{cruise.at(0), cruise.v, friend.radius}, 2*friend.Mass, 1)
		case !friend.Docked:
			add(friend.body, 2*friend.Mass, 1)
		}
	}
	return risk
}

// roomAfterJob is the room that will be left for a rock, once the one that the ship is after is aboard.
func (p *pilot) roomAfterJob(k *rock) float64 {
	if wanted := p.job.rock; wanted != nil && p.job.kind != quarry && wanted.Material == k.Material {
		return p.room(k) - wanted.Mass
	}
	return p.room(k)
}

// shatterCost is the price of shattering a rock by accident. A small one turns to dust.
func (b *bot) shatterCost(k *rock) float64 {
	if b.breaks(k.Mass) {
		return float64(shatterPrice * k.Mass)
	}
	return k.Mass
}

// strikes returns when a leg runs into a body, or never. A leg that starts within the berth
// strikes only if it goes on to touch.
func (b *bot) strikes(l leg, other body) float64 {
	radii, middle := other.radius+b.rules.ShipRadius, float64((l.from+l.until)/2)
	when := l.touches(other, radii+float64(berth*b.rules.ShipRadius), middle)
	if when == l.from {
		return l.touches(other, radii, middle)
	}
	return when
}
