package champion

import (
	"math"

	"github.com/bout-arena/bout/games/vinyl/internal/geom"
)

const (
	// cover is the share of the worst possible volley that a shield is charged to survive.
	cover = 0.91
	// hitPrice is that of a unit of shield that is shot away.
	hitPrice = 0.54
	// bluff is the most that a dodge is taken to be guessed. Each gets a random share of it, so
	// that there is no pattern to learn.
	bluff = 0.3
	// broadsideDanger is the expected damage at which a ship with nothing to do turns, ready to dodge.
	broadsideDanger = 0.5
	// fear is the price of each unit by which the volley that a ship is flying into exceeds its shield.
	fear = 0.16
	// fearTime is how many seconds ahead that is judged.
	fearTime = 3.0
)

// threat is a beam that an enemy could fire at one of our ships in this step.
type threat struct {
	along          geom.Vec
	damage, chance float64
}

func (b *bot) threatsTo(s *ship) (threats []threat) {
	for i := range b.theirs {
		enemy := &b.theirs[i]
		line := offset(enemy.next, s.next)
		gap := line.Len()
		// Either ship may thrust towards the other.
		damage := b.beamDamage(enemy.Fuel, max(0, gap-float64(b.rules.MaxSpeed/2)))
		if enemy.Docked || damage == 0 {
			continue
		}
		threats = append(threats, threat{line.Unit(), damage, b.opponentModel.fireChance(&b.world, enemy, gap)})
	}
	return threats
}

// volley is the damage of every threat together.
func (p *pilot) volley() (damage float64) {
	for _, t := range p.threats {
		damage += t.damage
	}
	return damage
}

// exposure is the price of the fire that a course is expected to take. The enemy is taken to aim
// where the ship would coast to, so a hard thrust across the beam, for half a ton, wastes ten of theirs.
func (b *bot) exposure(p *pilot, c *course) float64 {
	if len(p.threats) == 0 || b.docksAt(c.next) {
		return 0
	}
	var expected float64
	sidestep, guessed := c.next.Sub(p.at(1)), geom.Uniform(&b.rng, 0, bluff)
	for _, t := range p.threats {
		damage := float64(t.damage * t.chance)
		if math.Abs(t.along.Cross(sidestep)) > p.radius+1 {
			damage = float64(damage * guessed)
		}
		expected += damage
	}
	if p.volley() > p.Shield+b.spareFuel(p.ship) {
		return expected * max(hitPrice, b.worth(p.ship, b.ours)/p.volley())
	}
	return expected * hitPrice
}

// exposureCost is the price of where a cruise leads, if more guns will be in range there than the shield can bear.
func (b *bot) exposureCost(p *pilot, cruise leg) float64 {
	var volley float64
	for i := range b.theirs {
		enemy := &b.theirs[i]
		volley += b.beamDamage(enemy.Fuel, distance(enemy.at(fearTime), cruise.at(fearTime)))
	}
	return float64(fear * max(0, volley-p.Shield))
}

// broadside is the turn that lets a ship thrust across the worst threat's beam in the next step.
func (b *bot) broadside(p *pilot) float64 {
	worst, turn := broadsideDanger, 0.0
	for _, t := range p.threats {
		if danger := t.damage * t.chance; danger > worst {
			worst, turn = danger, p.alignWith(geom.Vec{X: -t.along.Y, Y: t.along.X})
		}
	}
	if p.Docked || math.Abs(turn) < math.Pi/8 {
		return 0
	}
	return geom.Clamp(turn, b.rules.MaxTurn)
}

// shieldCharge is the fuel to turn into shield. The charge comes before any damage in a step, so
// it is left until it is needed: until then, the fuel can still be fired.
func (b *bot) shieldCharge(p *pilot) float64 {
	var charge float64
	if !b.docksAt(p.course.next) {
		// Some shield is for collisions, of which a ship with a small tank can afford less.
		knock := min(b.worstCollision(), p.FuelCapacity/4)
		wanted := max(knock, float64(cover*p.volley())+float64(knock/4))
		charge = min(wanted-p.Shield, p.Fuel-b.lastFuel(p.ship))
	}
	// Just before it meets uranium, a ship makes room for it.
	if k := p.job.rock; p.job.kind == refuel && p.course.arrival < 1.5 {
		charge = max(charge, k.Mass-p.room(k)+rounding)
	}
	return max(0, min(charge, p.Fuel, b.rules.MaxShield-p.Shield))
}
