package champion

import (
	"cmp"
	"slices"
)

const (
	// huntSight bounds the squares searched for the hunters of one foe.
	huntSight = 100
	// killWorth is that of one foe fewer, beside its health and the meal.
	killWorth = 660
	// biteCost is for the meal that a hunter goes without.
	biteCost = 160
	// lastInBonus gives the last bite to a hunter that would have no move left to make room with.
	lastInBonus = 50

	huntJitter = 300
)

type rankedUnit struct {
	*unit
	rank points
}

func (p *planner) sortRanked() {
	slices.SortFunc(p.ranked, func(a, b rankedUnit) int { return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(a.index, b.index)) })
	p.effort += 2 * len(p.ranked)
}

// biter is one of the kin that can bite a victim this turn.
type biter struct {
	*unit
	damage int
	// cost is that of lending the bite, and meal what the kill is worth if the bite is the last.
	cost, meal points
}

// hunt kills every foe that is worth the bites, the frailest first.
func (p *planner) hunt() {
	// A kill can open the way to another.
	for range 2 {
		before := len(p.orders)
		p.ranked = p.ranked[:0]
		for _, foe := range p.front {
			if foe.alive() {
				toughness := p.health(foe.CurrentHealth + p.rules.DamageMul*foe.Defense)
				p.ranked = append(p.ranked, rankedUnit{foe, toughness + p.jitter(huntJitter)})
			}
		}
		p.sortRanked()
		for _, foe := range p.ranked {
			if p.unitAt(foe.at) == foe.unit {
				p.prey = foe.unit
				p.huntDown(foe.unit)
				p.prey = nil
			}
		}
		if len(p.orders) == before {
			return
		}
	}
}

func (p *planner) huntDown(foe *unit) {
	p.look(foe.at, p.fastest, huntSight)
	p.biters = p.biters[:0]
	for _, s := range p.met {
		b, moves := p.unitAt(s.at), int(s.distance)-1
		if b == nil || b.Owner == foe.Owner || !b.CanEat || moves > p.reach(b, 0) {
			continue
		}
		cost := biteCost + moves*p.moveCost
		if moves > 0 {
			cost += p.risk(b, foe.at, moves)
		}
		meal := p.health(p.gain(b, p.meatHealth(b), moves))
		if moves == b.MovementLeft {
			meal += lastInBonus
		}
		p.biters = append(p.biters, biter{b, p.rules.Damage(b.Creature, foe.Creature), cost, meal})
	}
	pack, worth := p.choosePack(foe)
	if worth+killWorth+p.health(foe.CurrentHealth)+p.jitter(huntJitter) > 0 {
		p.bringDown(foe, pack, hunting)
	}
}

// choosePack picks from p.biters some that can kill the victim between them, with the one that gets
// the meal last. Their worth is never if there are none.
func (p *planner) choosePack(victim *unit) (pack []biter, worth points) {
	all := p.biters
	slices.SortStableFunc(all, func(a, b biter) int { return cmp.Compare(b.damage*(a.cost+1), a.damage*(b.cost+1)) })
	worth = never
	var diner, end int
	for i := range all {
		total, left, n := all[i].meal-all[i].cost, victim.CurrentHealth-all[i].damage, 0
		for ; left > 0 && n < len(all); n++ {
			if n != i {
				total, left = total-all[n].cost, left-all[n].damage
			}
		}
		// Helpers that kill by themselves would take the meal.
		if left <= 0 && left+all[i].damage > 0 && total > worth {
			worth, diner, end = total, i, n
		}
		p.effort += 1 + n/4
	}
	if worth == never {
		return nil, never
	}
	if diner < end {
		end--
	}
	last := all[diner]
	return append(slices.Delete(all, diner, diner+1)[:end], last), worth
}

// bringDown sends a pack at a victim, one by one. Each makes room for the next if it has to.
func (p *planner) bringDown(victim *unit, pack []biter, why purpose) {
	for i, b := range pack {
		from := b.at
		arrived := p.approach(b.unit, victim.at) || p.makeRoom(victim, pack[:i]) && p.approach(b.unit, victim.at)
		if !arrived {
			// A wound is worth something only on a foe.
			if why != hunting {
				return
			}
			continue
		}
		if p.eat(b.unit, victim.at) {
			p.intend(why, from, victim.at)
		}
		if !victim.alive() {
			return
		}
	}
}

// approach walks a unit to the best square beside a target, and reports whether it got there.
func (p *planner) approach(b *unit, target spot) bool {
	if p.adjacent(b.at, target) {
		return true
	}
	// Four moves more than the shortest walk reach the target's far side.
	const roundabout = 4
	p.flood(b.at, min(p.reach(b, 0), p.apart(b.at, target)-1+roundabout), 2*huntSight)
	best, least := step{}, -never
	for _, s := range p.walked {
		if p.adjacent(s.at, target) {
			// Danger only breaks ties here: the bite has been decided on.
			if cost := int(s.distance)*p.moveCost + p.danger(b, s.at, b.CurrentHealth)/4; cost < least {
				best, least = s, cost
			}
		}
	}
	return best.distance > 0 && p.walk(b, best)
}

// makeRoom moves one of those that have bitten away from the victim.
func (p *planner) makeRoom(victim *unit, done []biter) bool {
	for _, b := range done {
		if !p.adjacent(b.at, victim.at) {
			continue
		}
		if p.flood(b.at, min(2, p.reach(b.unit, p.upkeep)), huntSight); len(p.walked) > 1 {
			for _, s := range slices.Backward(p.walked) {
				if !p.adjacent(s.at, victim.at) {
					return p.walk(b.unit, s)
				}
			}
		}
	}
	return false
}
