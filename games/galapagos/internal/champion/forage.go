package champion

const (
	// A snack must be worth minSnack.
	minSnack = 90
	// wasteShare leaves a plant to those with room for all of a meal.
	wasteShare = 130
	// nipShare is what damage to a foe is worth if it does not kill.
	nipShare = 65
	// detourCost is for each move that a unit will then lack to reach a mate.
	detourCost = 20

	snackJitter = 60
)

// forage spends the bites that are left on plants, or on wounding foes. Before breeding it is only
// for those that are about to breed, or that a plant would let.
func (p *planner) forage(beforeBreeding bool) {
	for _, b := range p.kin {
		if !b.alive() || !b.CanEat {
			continue
		}
		if beforeBreeding {
			if b.foraged || b.CurrentHealth+p.plantHealth(b) <= p.rules.HealthPerBreed {
				continue
			}
			b.foraged = true
		}
		p.eatNearby(b, beforeBreeding)
	}
}

func (p *planner) eatNearby(b *unit, beforeBreeding bool) {
	p.look(b.at, p.reach(b, 0), homeSight)
	best, meal := minSnack, step{}
	for _, s := range p.met {
		moves, worth := int(s.distance)-1, never
		if other := p.unitAt(s.at); other == nil {
			if plant := p.plants[p.squares[s.at].index]; plant.Size > 0 {
				gain := p.gain(b, p.plantHealth(b), moves)
				worth = p.health(gain) - percent(wasteShare, p.health(p.plantHealth(b)-gain))
			}
		} else if other.Owner != b.Owner {
			worth = percent(nipShare, p.health(p.rules.Damage(b.Creature, other.Creature)))
		}
		if worth == never {
			continue
		}
		if moves > 0 {
			worth -= p.risk(b, p.walked[s.from].at, moves)
			if beforeBreeding {
				worth -= moves * detourCost
			}
		}
		if worth += p.jitter(snackJitter) - moves*p.moveCost; worth > best {
			best, meal = worth, s
		}
	}
	if meal.distance > 0 && p.walk(b, p.walked[meal.from]) {
		p.eat(b, meal.at)
	}
}
