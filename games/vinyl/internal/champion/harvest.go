package champion

const (
	// A rock that a rival is on course to reach as soon as we can is ours with levelChance. Each second
	// of lead adds leadChance, and each second behind takes it off, down to lostChance.
	levelChance = 0.75
	leadChance  = 0.125
	lostChance  = 0.1
	// haulShare is how much of the flight home counts against a rock. Often more is gathered on the way.
	haulShare = 0.11
	// quarryShare is the part of a rock that is counted on when it has to be broken first.
	quarryShare = 0.23
	// uraniumValue is that of a ton in our tank and not in theirs, and thirst is added when the tank is low.
	uraniumValue = 1.8
	thirst       = 3.6
	// shieldValue is that of a ton which goes into the shield to make room for a rock.
	shieldValue = 1.0
	// A ton counts for nestEggValue more until we own nestEgg tons.
	nestEgg      = 14.0
	nestEggValue = 1.39
)

// rockJob prices fetching a rock, or breaking it if it is too big.
func (b *bot) rockJob(p *pilot, k *rock) job {
	j := job{kind: gather, id: k.ID, rock: k, target: k.body, reach: k.radius + p.radius}
	value := b.vinylValue(k)
	if !k.isVinyl() {
		j.kind, value = refuel, b.fuelValue(p, k)
	}
	if !b.canTake(p.ship, k) {
		if !b.shouldBreak(p, k) {
			return job{}
		}
		j.kind, value = quarry, quarryShare*value
	}

	seconds := b.eta(p.ship, j.target, j.reach)
	station := b.away.p
	if k.isVinyl() {
		station = b.home.p
	}
	onward := distance(k.at(seconds), station) / b.rules.MaxSpeed
	if seconds+onward+b.lag+1 > b.timeLeft() {
		return job{}
	}
	if k.isVinyl() && b.nearlyDry(p.ship) && b.looseUranium > 0 {
		value /= 4 // It might never get home.
	}
	j.rate = value * b.raceChance(k, seconds) / (seconds + float64(haulShare*onward) + overhead)
	return j
}

// vinylValue is a rock's mass, and more while we have next to nothing: to destroy all that the other
// team has is only to draw.
func (b *bot) vinylValue(k *rock) float64 {
	_, cargo := holdings(b.ours)
	lacking := max(0, nestEgg-b.home.vinyl-cargo)
	return k.Mass + float64(nestEggValue*min(k.Mass, lacking))
}

func (b *bot) fuelValue(p *pilot, k *rock) float64 {
	gained, reserve := min(k.Mass, p.room(k)), b.reserve(p.ship)
	needed := min(gained, max(0, float64(2*reserve)-p.Fuel))
	forFighting := float64(uraniumValue*gained) + float64(shieldValue*(k.Mass-gained))
	return float64(b.fuelScale*forFighting) + float64(thirst*needed)
}

// canTake reports whether a rock fits, if need be after some fuel has gone into the shield.
func (b *bot) canTake(s *ship, k *rock) bool {
	excess := k.Mass - s.room(k)
	return excess <= 0 || !k.isVinyl() && excess <= min(s.Fuel-float64(b.reserve(s)/4), b.rules.MaxShield-s.Shield)
}

// shouldBreak is false for a rock that a friend could take whole, unless the ship is short of fuel.
func (b *bot) shouldBreak(p *pilot, k *rock) bool {
	if !b.breaks(k.Mass) || p.room(k) < b.rules.MinMass {
		return false
	}
	if !k.isVinyl() && p.Fuel < b.reserve(p.ship) {
		return true
	}
	for i := range b.ours {
		s := &b.ours[i]
		if k.isVinyl() && k.Mass <= s.CargoCapacity && !b.nearlyDry(s) || !k.isVinyl() && b.canTake(s, k) {
			return false
		}
	}
	return true
}

// raceChance is the chance that a rock is still there after so many seconds.
func (b *bot) raceChance(k *rock, seconds float64) float64 {
	chance := 1.0
	for i := range b.theirs {
		rival, reach := &b.theirs[i], k.radius+b.rules.ShipRadius
		if k.Mass > rival.room(k) {
			continue
		}
		if theirs := (leg{rival.p, rival.v, 0, seconds}).touches(k.body, reach, b.eta(rival, k.body, reach)); theirs < never {
			chance = min(chance, max(lostChance, levelChance+float64(leadChance*(theirs-seconds))))
		}
	}
	return chance
}
