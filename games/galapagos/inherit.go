package galapagos

// The stats, in the order of the cycle that set-up and StatLimitCycle go round.
const (
	energy = iota
	carnivorism
	herbivorism
	speed
	defense
	statCount
)

const noStat = -1

type stats [statCount]int

// precedence decides among stats of equal value: the earliest is picked.
var precedence = [statCount]int{speed, energy, defense, carnivorism, herbivorism}

func (c *Creature) stats() stats {
	return stats{c.Energy, c.Carnivorism, c.Herbivorism, c.Speed, c.Defense}
}

// StatTotal is the sum of the five stats, which counts towards the second tie-break.
func (c *Creature) StatTotal() int {
	return c.Energy + c.Carnivorism + c.Herbivorism + c.Speed + c.Defense
}

func (g stats) egg(x, y, owner, parentID int) Egg {
	return Egg{
		X: x, Y: y, Owner: owner, ParentID: parentID,
		Energy: g[energy], Carnivorism: g[carnivorism], Herbivorism: g[herbivorism], Speed: g[speed], Defense: g[defense],
	}
}

// Offspring is the egg that the initiator would lay by breeding with the mate.
func (r *Rules) Offspring(initiator, mate *Creature) Egg {
	first, second := initiator.stats(), mate.stats()
	var baby stats
	for stat := range baby {
		baby[stat] = (first[stat] + second[stat] + 1) >> 1
	}
	if r.StatLimit == StatLimitNextBest {
		average := baby
		baby.change(first.extreme(+1, func(stat int) bool { return average[stat] != r.MaxStat }), +1)
		baby.change(second.extreme(-1, func(stat int) bool { return average[stat] != r.MinStat }), -1)
	} else {
		baby.change(cycleFrom(first.extreme(+1, anyStat), func(stat int) bool { return baby[stat] < r.MaxStat }), +1)
		baby.change(cycleFrom(second.extreme(-1, anyStat), func(stat int) bool { return baby[stat] > r.MinStat }), -1)
	}
	return baby.egg(initiator.X, initiator.Y, initiator.Owner, initiator.ID)
}

func anyStat(int) bool { return true }

// extreme picks the highest (sign +1) or the lowest (sign -1) of the eligible stats.
func (g *stats) extreme(sign int, eligible func(stat int) bool) int {
	best := noStat
	for _, stat := range precedence {
		if eligible(stat) && (best == noStat || sign*g[stat] > sign*g[best]) {
			best = stat
		}
	}
	return best
}

// cycleFrom picks the first eligible stat in the cycle, beginning at start.
func cycleFrom(start int, eligible func(stat int) bool) int {
	for n := range statCount {
		if stat := (start + n) % statCount; eligible(stat) {
			return stat
		}
	}
	return noStat
}

func (g *stats) change(stat, by int) {
	if stat != noStat {
		g[stat] += by
	}
}

// hatch makes an egg's creature, all but its id.
func (r *Rules) hatch(e *Egg) Creature {
	return Creature{
		X: e.X, Y: e.Y, Owner: e.Owner, ParentID: e.ParentID,
		MaxHealth: max(1, r.BaseHealth+r.HealthPerEnergy*e.Energy), CurrentHealth: r.BaseHealth,
		Energy: e.Energy, Carnivorism: e.Carnivorism, Herbivorism: e.Herbivorism, Speed: e.Speed, Defense: e.Defense,
	}
}
