package champion

import "github.com/bout-arena/bout/games/galapagos"

type genes struct{ energy, carnivorism, herbivorism, speed, defense int }

func genesOf(c *galapagos.Creature) genes {
	return genes{c.Energy, c.Carnivorism, c.Herbivorism, c.Speed, c.Defense}
}

func genesIn(e *galapagos.Egg) genes {
	return genes{e.Energy, e.Carnivorism, e.Herbivorism, e.Speed, e.Defense}
}

// The worth of a point of each stat. The staple is the stat that the tribe eats by.
const (
	stapleWorth, sideDishWorth = 100, 30
	speedWorth, defenseWorth   = 110, 85
	energyWorth                = 20
	// A grown tribe adds these.
	grownStapleWorth, grownSideDishWorth, grownDefenseWorth = 65, 15, 20
	// The first points of speed bring mates within reach, and those of energy make room for a kill.
	firstSpeed, firstSpeedWorth   = 3, 95
	firstEnergy, firstEnergyWorth = 4, 35
	// A speed or an energy that cannot fall passes a baby's drop on to a better stat.
	minSpeedCost, minEnergyCost = 140, 90
	// leadWorth is for each point by which the staple leads the other stats, from -2 to 1. An
	// initiator raises its highest stat, so only a line in which the staple leads goes on improving it.
	leadWorth = 50
)

// breeder is the taste that the tribe is bred to.
type breeder struct {
	// carnivorous is false under rules in which no tribe can live on its own dead.
	carnivorous      bool
	minStat, maxStat int
	// grown goes from 0 to 100 with the size of the tribe.
	grown int
}

// merit is what a set of genes is worth.
func (b *breeder) merit(g genes) points {
	staple, sideDish := g.carnivorism, g.herbivorism
	if !b.carnivorous {
		staple, sideDish = sideDish, staple
	}
	merit := stapleWorth*staple + sideDishWorth*sideDish + defenseWorth*g.defense +
		speedWorth*g.speed + firstSpeedWorth*min(g.speed, firstSpeed) +
		energyWorth*g.energy + firstEnergyWorth*min(g.energy, firstEnergy) +
		percent(b.grown, grownStapleWorth*staple+grownSideDishWorth*sideDish+grownDefenseWorth*g.defense)
	if g.speed <= b.minStat {
		merit -= minSpeedCost
	}
	if g.energy <= b.minStat {
		merit -= minEnergyCost
	}
	lead := staple - max(g.energy, g.speed, g.defense, sideDish)
	if staple >= b.maxStat {
		lead = 1
	}
	return merit + leadWorth*min(1, max(-2, lead))
}

// adapt suits the taste to the size of the seat's tribe. It then holds for a whole search, so that
// merits can be compared.
func (b *breeder) adapt(view *galapagos.View) {
	const youngTribe, grownTribe = 10, 35
	heads := 0
	for i := range view.Creatures {
		if view.Creatures[i].Owner == view.PlayerID {
			heads++
		}
	}
	b.grown = min(100, max(0, 100*(heads-youngTribe)/(grownTribe-youngTribe)))
}
