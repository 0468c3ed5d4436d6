package champion

const (
	// homeSight bounds the squares searched for a mate, a meal or a diner.
	homeSight = 36
	// The price of a life is bodyPrice, with shares of its health and of its merit above the usual.
	bodyPrice         = 600
	victimHealthShare = 210
	victimMeritShare  = 85
	// One that is about to starve costs next to nothing, unless a meal could still save it.
	doomedPrice  = 50
	savablePrice = 130
	// breederPremium spares those that can pay for another egg.
	breederPremium = 770
	// earlyPremium holds out for the cheaper meals that this turn's breeding will make.
	earlyPremium = 280
	// hungryDiscount is for one that has found no meal: of two such, one should eat the other.
	hungryDiscount = 260
	// nestDiscount is for one that stands on an egg, and would keep the baby in a stack.
	nestDiscount = 140
	// A meal is worth more if it lets the diner breed, saves its life, or keeps good genes going.
	fertilityBonus  = 320
	rescueBonus     = 360
	dinerMeritShare = 55
	// helperCost is for a bite that only softens the victim.
	helperCost = 30

	priceJitter  = 150
	dinnerJitter = 80
)

// cull feeds the tribe on its own spent members, the cheapest first. It is early before the
// turn's first breeding.
func (p *planner) cull(early bool) {
	richest := 0
	for _, b := range p.kin {
		if b.alive() && b.CanEat {
			richest = max(richest, p.gain(b, p.meatHealth(b), 1))
		}
	}
	p.ranked = p.ranked[:0]
	for _, b := range p.kin {
		if !b.alive() {
			continue
		}
		price := p.priceOf(b)
		if early {
			price += earlyPremium
		}
		if price < p.health(richest)+fertilityBonus && richest > 0 {
			p.ranked = append(p.ranked, rankedUnit{b, price})
		}
	}
	p.sortRanked()
	for _, victim := range p.ranked {
		// One that has dined since it was ranked is no longer cheap.
		if p.unitAt(victim.at) == victim.unit && !victim.fed {
			p.serve(victim.unit, victim.rank)
		}
	}
}

// priceOf is what the tribe loses with one of its own.
func (p *planner) priceOf(b *unit) points {
	if b.CurrentHealth <= p.hunger() {
		if b.CanEat {
			return savablePrice
		}
		return doomedPrice
	}
	if p.turnsLeft < lastTurns {
		return -never
	}
	price := bodyPrice + percent(victimHealthShare, p.health(b.CurrentHealth)) + percent(victimMeritShare, b.merit-p.usualMerit) +
		p.jitter(priceJitter)
	if b.CanEat {
		price -= hungryDiscount
	}
	if b.CurrentHealth > p.rules.HealthPerBreed {
		price += breederPremium
	}
	if p.squares[b.at].nest {
		price -= nestDiscount
	}
	return price
}

// serve finds the victim a diner, if any has more to gain than its price.
func (p *planner) serve(victim *unit, price points) {
	const minParents = 2
	if p.heads <= minParents && victim.CurrentHealth > p.hunger() {
		return
	}
	stroll := p.reach(victim, 0)
	p.look(victim.at, p.fastest+stroll, homeSight)
	p.biters = p.biters[:0]
	best, alone, walks := never, step{}, 0
	for _, s := range p.met {
		b, gap := p.unitAt(s.at), int(s.distance)-1
		if b == nil || b.Owner != victim.Owner || !b.CanEat {
			continue
		}
		reach, damage := p.reach(b, 0), p.rules.Damage(b.Creature, victim.Creature)
		// The victim's health is lost anyway, so it does the walking.
		its := min(gap, stroll)
		if moves := gap - its; moves <= reach && damage >= victim.CurrentHealth-its*p.rules.HealthPerMove {
			if worth := p.killValue(b, moves) - moves*p.moveCost; worth > best {
				best, alone, walks = worth, s, its
			}
		}
		if gap <= reach {
			cost := gap*p.moveCost + helperCost
			p.biters = append(p.biters, biter{b, damage, cost, p.killValue(b, gap) + helperCost})
		}
	}
	if pack, worth := p.choosePack(victim); worth > max(best, price) {
		pack[len(pack)-1].fed = true
		p.bringDown(victim, pack, culling)
	} else if best > price {
		diner := p.unitAt(alone.at)
		p.path = p.route(alone, p.path)
		if p.meet(victim, diner, walks) && p.eat(diner, victim.at) {
			diner.fed = true
			p.intend(culling, alone.at, victim.at)
		}
	}
}

// killValue is what a kill is worth to the unit that walks so many moves to it.
func (p *planner) killValue(b *unit, moves int) points {
	gain := p.gain(b, p.meatHealth(b), moves)
	worth := p.health(gain) + percent(dinerMeritShare, b.merit-p.usualMerit) + p.jitter(dinnerJitter)
	if !p.fertile(b) && b.CurrentHealth+gain-moves*p.rules.HealthPerMove > p.rules.HealthPerBreed {
		worth += fertilityBonus
	}
	if b.CurrentHealth <= p.upkeep {
		worth += rescueBonus
	}
	return worth
}
