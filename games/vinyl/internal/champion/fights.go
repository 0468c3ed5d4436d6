package champion

import "slices"

const (
	// huntRange is how near a hunter tries to come, as a share of the longest beam.
	huntRange = 0.3
	// huntShare is the part of a kill's profit that is counted on: the prey may turn away, or dock.
	huntShare = 0.15
	// raidShare is the same for the vinyl that a raid could burn.
	raidShare = 0.18
	// ambushShare is how much of the vinyl that they have yet to deliver draws a raid.
	ambushShare = 0.23
	// guardShare is how much of what they could burn draws a guard. It is a job for the idle.
	guardShare = 0.014
	// postGap is how far outside docking range a ship waits, in ship's radii.
	postGap = 1.0
)

// appendFights adds the jobs that spend fuel on the other team.
func (b *bot) appendFights(jobs []job, p *pilot) []job {
	ammo := b.spareFuel(p.ship)
	closeRange := float64(huntRange * b.rules.MaxLaser)
	punch := b.firepower(ammo, closeRange)
	for i := range b.theirs {
		prey := &b.theirs[i]
		toughness := b.toughness(prey)
		if prey.Docked || punch <= toughness {
			continue
		}
		seconds := b.eta(p.ship, prey.body, closeRange)
		docks := leg{prey.p, prey.v, 0, seconds}.touches(b.away.body, b.dockRange(), float64(seconds/2))
		profit := b.worth(prey, b.theirs) - b.ammoValue()*ammo*toughness/punch
		if profit > 0 && seconds < b.timeLeft() && docks == never {
			rate := huntShare * profit / (seconds + overhead)
			jobs = append(jobs, job{kind: hunt, id: prey.Number, target: prey.body, reach: closeRange, rate: rate})
		}
	}

	theirFuel, theirCargo := holdings(b.theirs)
	loot := b.away.vinyl
	if slices.ContainsFunc(b.theirs, func(s ship) bool { return s.CargoCapacity > 0 }) {
		loot += float64(ambushShare * (theirCargo + float64(b.looseVinyl/2)))
	}
	power := b.firepower(ammo, b.postRange())
	if damage := min(power, loot); damage > 0 {
		j := b.postAt(p, b.away.body, raid)
		seconds := b.eta(p.ship, b.away.body, b.postRange())
		j.rate = raidShare * damage / (seconds + overhead)
		needed := seconds + b.volleysIn(ammo) + deliveryMargin
		if p.Cargo > 0 {
			needed += distance(b.away.p, b.home.p) / b.rules.MaxSpeed
		}
		// The last chance to raid is as pressing as can be, because the fuel has no other use.
		if b.timeLeft() < needed+deliveryMargin {
			j.rate /= raidShare
		}
		if p.Cargo == 0 || b.timeLeft() > needed {
			jobs = append(jobs, j)
		}
	}
	_, ourCargo := holdings(b.ours)
	if saved := min(power, b.home.vinyl+ourCargo, b.firepower(theirFuel, b.postRange())); saved > 0 {
		j := b.postAt(p, b.home.body, guard)
		j.rate = guardShare * saved / (b.eta(p.ship, b.home.body, b.postRange()) + overhead)
		jobs = append(jobs, j)
	}
	return jobs
}

// volleysIn is the steps that it takes to fire some fuel.
func (w *world) volleysIn(fuel float64) float64 { return fuel / w.beamFuel() }

func (w *world) postRange() float64 { return w.dockRange() + float64(postGap*w.rules.ShipRadius) }

// postAt is the job of waiting just outside a station, on the side that the ship comes from.
func (b *bot) postAt(p *pilot, at body, kind jobKind) job {
	side := offset(at.p, p.p)
	if side.Len2() == 0 {
		side = p.ahead
	}
	post := body{p: at.p.Add(side.Unit().Scale(b.postRange()))}
	near := distance(p.p, post.p) < (settleTime+b.lag-1)*b.rules.MaxSpeed
	return job{kind: kind, target: post, reach: b.postRange() - b.dockRange() + b.rules.MaxSpeed, stop: near}
}
