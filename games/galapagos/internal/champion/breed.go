package champion

import (
	"cmp"
	"slices"

	"github.com/bout-arena/bout/games/galapagos"
)

const (
	// suitors bounds the mates that one unit considers.
	suitors = 6
	// eggWorth is that of any egg, and meatyEggWorth is added in full for a tribe that will dine on it.
	eggWorth      = 510
	meatyEggWorth = 720
	// A baby's merit counts twice: as it stands above the tribe's, and above its parents'. Averages are
	// rounded up, so the second favours unlike parents, who alone add to the sum of the stats.
	aboveTribeShare   = 170
	aboveParentsShare = 190
	// The weaker parent should initiate, above all if the other could breed again next turn.
	initiatorHealthShare = 30
	idleCost             = 170
	// breedingPlaceShare is above 100 because parents cannot move on.
	breedingPlaceShare = 140
	// starvingCost is for a parent that will not see its next turn.
	starvingCost = 610
	// A tribe that lives on plants leaves each parent health for reserveTurns, or pays for the shortfall.
	reserveTurns   = 11
	shortfallShare = 140

	eggJitter = 200
)

type couple struct {
	initiator, mate *unit
	// worth leaves out the walk and the place, which guess allows for.
	worth, guess points
}

// breed pairs off the fertile, the best matches first.
func (p *planner) breed() {
	if p.turnsLeft == 0 || p.eggsWanted <= 0 {
		return
	}
	p.couples = p.couples[:0]
	for _, b := range p.kin {
		if p.fertile(b) {
			p.listCouples(b)
		}
	}
	slices.SortFunc(p.couples, func(a, b couple) int {
		if a.guess != b.guess {
			return cmp.Compare(b.guess, a.guess)
		}
		return cmp.Or(cmp.Compare(a.initiator.index, b.initiator.index), cmp.Compare(a.mate.index, b.mate.index))
	})
	for _, c := range p.couples {
		if p.eggsWanted > 0 && p.fertile(c.initiator) && p.fertile(c.mate) {
			p.breedCouple(c)
		}
	}
}

// listCouples lists the matches that a unit can make this turn with those younger than itself.
func (p *planner) listCouples(b *unit) {
	const effortPerMatch = 10
	reach, left := p.reach(b, p.rules.HealthPerBreed), suitors
	p.look(b.at, reach+p.fastest, homeSight)
	for _, s := range p.met {
		other, gap := p.unitAt(s.at), int(s.distance)-1
		if other == nil || other.index < b.index || other.Owner != b.Owner || !p.fertile(other) ||
			gap > reach+p.reach(other, p.rules.HealthPerBreed) {
			continue
		}
		c := p.match(b, other)
		if swapped := p.match(other, b); swapped.worth > c.worth {
			c = swapped
		}
		if c.guess = c.worth - gap*p.moveCost; c.worth > 0 {
			p.couples = append(p.couples, c)
		}
		p.effort += effortPerMatch
		if left--; left == 0 {
			return
		}
	}
}

func (p *planner) match(initiator, mate *unit) couple {
	egg := p.rules.Offspring(initiator.Creature, mate.Creature)
	merit := p.merit(genesIn(&egg))
	worth := eggWorth + percent(p.meaty, meatyEggWorth) + percent(aboveTribeShare, merit-p.usualMerit) +
		percent(aboveParentsShare, merit-(initiator.merit+mate.merit)/2) + p.jitter(eggJitter)
	if p.turnsLeft <= lastTurns {
		worth = babyHealth
	}
	// The initiator spends the next turn in a stack with its baby, unless it is eaten first.
	left := initiator.CurrentHealth - p.rules.HealthPerBreed
	worth -= percent(initiatorHealthShare, p.health(left-mate.CurrentHealth+p.rules.HealthPerBreed))
	if left-p.upkeep > p.rules.HealthPerBreed {
		worth -= idleCost
	}
	return couple{initiator: initiator, mate: mate, worth: worth}
}

// breedingCost is what it costs a unit to walk so many moves to a square and breed there.
func (p *planner) breedingCost(b *unit, at spot, moves int) points {
	left := b.CurrentHealth - moves*p.rules.HealthPerMove - p.rules.HealthPerBreed
	cost := moves*p.moveCost + percent(breedingPlaceShare, p.squareCost(b, at, left))
	if left <= p.hunger() {
		cost += starvingCost
		if p.turnsLeft <= lastTurns {
			cost += babyHealth / 2
		}
	}
	if p.turnsLeft > lastTurns {
		cost += percent(100-p.meaty, percent(shortfallShare, p.health(max(0, reserveTurns*p.upkeep-left))))
	}
	return cost
}

// breedCouple breeds a couple at the best place on the way between them, if that is worth the cost.
func (p *planner) breedCouple(c couple) {
	first, second := p.reach(c.initiator, p.rules.HealthPerBreed), p.reach(c.mate, p.rules.HealthPerBreed)
	p.flood(c.initiator.at, min(first+second, p.apart(c.initiator.at, c.mate.at)+1), 2*homeSight)
	found := slices.IndexFunc(p.met, func(s step) bool { return s.at == c.mate.at })
	if found < 0 {
		return
	}
	p.path = p.route(p.met[found], p.path)
	gap := len(p.path) - 2
	best, least := -1, c.worth
	for split := max(0, gap-second); split <= min(gap, first); split++ {
		if cost := p.breedingCost(c.initiator, p.path[split], split) + p.breedingCost(c.mate, p.path[split+1], gap-split); cost < least {
			best, least = split, cost
		}
	}
	if best >= 0 && p.meet(c.initiator, c.mate, best) && p.try(galapagos.Order{Type: galapagos.Breed, ID: c.initiator.ID, Mate: c.mate.ID}) {
		p.squares[c.initiator.at].nest = true
		p.eggsWanted--
		c.initiator.fed, c.mate.fed = false, false
		p.intend(breeding, c.mate.at, c.initiator.at)
	}
}
