package champion

const (
	// turnPrice is the gold that an adventurer's turn is worth, beyond the loot in its plan.
	turnPrice = 0.04
	// woundPrice is the gold that losing all of one's hit points is worth, even in safety.
	woundPrice = 1.5

	// These are the chances, each turn, that carried gold is lost: to the unforeseen, to an enemy, to an
	// enemy if we are nearly dead, and to the rivals' taking the last portals.
	baseRisk, enemyRisk, woundedRisk, shutInRisk = 0.0005, 0.0015, 0.008, 0.008
	// An adventurer whose portal has gone is reckoned to lose detourLoss of its gold while it can reach
	// another, and strandedLoss after that.
	detourLoss, strandedLoss = 0.15, 0.9
	// A portal that is out of sight for staleTurns gives the rivals their full chance to use it.
	staleTurns = 40
	// A way through blindTiles of fog is as good as gone.
	blindTiles = 4
	// spareTurns is the margin kept against the fire and the end of the round.
	spareTurns = 6
	// closeCall is the chance of failing on a way out that has no such margin.
	closeCall = 0.3
)

// exit is a portal that can be reached.
type exit struct {
	at    tile
	near  int
	route *route
	// doubt is the chance that it has been used, or is about to be.
	doubt float64
	// fallbackUntil is the last turn on which the fire lets one go on from it to another.
	fallbackUntil int
}

// tour holds indices of stops, in the order of their visits.
type tour []uint8

// traveller is an adventurer partway through a tour.
type traveller struct {
	// place indexes planner.legs.
	place, turn, hp int
	gold            float64
}

// leg returns the walk from a stop or a member to a stop or an exit.
func (p *planner) leg(from, to int) *leg {
	l := &p.legs[from][to]
	if l.route != nil {
		return l
	}
	var start tile
	if from < maxStops {
		start = p.stops[from].at
	} else {
		start = p.party[from-maxStops].at
	}
	if to < maxStops {
		*l = p.roads.leg(start, p.stops[to].route)
	} else {
		*l = p.roads.leg(start, p.exits[to-maxStops].route)
	}
	return l
}

// weighRisks sets the chances of losing carried gold.
func (p *planner) weighRisks() {
	p.risk, p.riskPerWound = baseRisk, 0
	if p.rivals.dangerous() {
		p.risk += enemyRisk
		p.riskPerWound = woundedRisk / float64(p.rules.AdventurerHP)
	}
	if p.rivals.alive > 0 && p.sparePortals <= 1 {
		p.risk += shutInRisk / float64(1+2*max(p.sparePortals, 0))
	}
}

// travelCost is what it costs, in gold, to be on the way for so many turns.
func (p *planner) travelCost(t *traveller, turns int) float64 {
	risk := p.risk + float64(p.riskPerWound*float64(p.rules.AdventurerHP-t.hp))
	return float64(float64(turns) * (float64(turnPrice*p.coin) + float64(risk*t.gold)))
}

// appraise returns the gold that a member can expect to bank by a tour, and the exit to take, or -1.
func (p *planner) appraise(who int, visits tour) (worth float64, exit int) {
	m := p.party[who]
	t := traveller{place: maxStops + who, turn: p.turn, hp: m.hp, gold: float64(m.gold)}
	perWound := woundPrice * p.coin / float64(p.rules.AdventurerHP)
	var costs float64
	for _, i := range visits {
		s, l := &p.stops[i], p.leg(t.place, int(i))
		if l.turns >= never {
			return infeasible, -1
		}
		turns, harm := int(l.turns+l.held), p.roads.harm(l, t.turn+spareTurns/2)
		costs += p.travelCost(&t, turns+s.linger) + float64(perWound*float64(harm))
		t.place, t.turn, t.hp = int(i), t.turn+turns, t.hp-harm
		switch {
		case t.hp <= 0 || t.turn > p.rules.MaxTurns:
			return infeasible, -1
		case s.task != healing:
			t.gold += float64(s.gold * p.chance(s, t.turn))
			t.turn += s.linger
		case t.gold < float64(p.rules.HealCost) || t.hp >= p.rules.AdventurerHP:
			return infeasible, -1
		default:
			t.gold, t.hp = t.gold-float64(p.rules.HealCost), p.rules.AdventurerHP
		}
	}
	if t.gold == 0 {
		return -costs, -1
	}
	banked, exit := p.bank(&t)
	return banked - costs, exit
}

// infeasible is the worth of a tour that cannot be made.
const infeasible = -1e30

// bank returns what a traveller's gold comes to by its best exit.
func (p *planner) bank(t *traveller) (best float64, exit int) {
	if len(p.exits) == 0 {
		return t.gold, -1
	}
	best, exit = infeasible, -1
	for i := range p.exits {
		l := p.leg(t.place, maxStops+i)
		if l.turns >= never {
			continue
		}
		worth := float64(t.gold*(1-p.expectedExitLoss(&p.exits[i], l, t.turn))) - p.travelCost(t, int(l.turns+l.held))
		if worth <= best {
			continue
		}
		if worth -= float64(t.gold * p.failureChance(l, t.turn, t.hp)); worth > best {
			best, exit = worth, i
		}
	}
	if exit < 0 {
		return 0, -1
	}
	return best, exit
}

// expectedExitLoss is the share of its gold that a traveller loses, on average, by finding an exit gone or cut off.
func (p *planner) expectedExitLoss(e *exit, l *leg, turn int) float64 {
	arrival := turn + int(l.turns)
	unwatched := min(arrival-int(p.seenAt[e.at]), staleTurns)
	doubt := e.doubt + float64(float64(min(l.fog, blindTiles))/blindTiles) + float64(p.demand*float64(unwatched))/staleTurns
	return float64(min(doubt, 1) * e.loss(arrival))
}

// loss is the share of its gold that a traveller loses if the exit has gone by some turn.
func (e *exit) loss(turn int) float64 {
	if turn > e.fallbackUntil {
		return strandedLoss
	}
	return detourLoss
}

// failureChance is the chance of not getting out by a leg to a portal. It is above 1 for the worse of two lost causes.
func (p *planner) failureChance(l *leg, turn, hp int) float64 {
	end, harm := turn+int(l.turns)-1, p.roads.harm(l, turn+spareTurns)
	if harm < hp && end+spareTurns <= p.rules.MaxTurns {
		return float64(0.1*float64(harm)) / float64(hp)
	}
	if harm = p.roads.harm(l, turn); harm < hp && end <= p.rules.MaxTurns {
		return closeCall + float64(0.2*float64(harm))/float64(hp)
	}
	return 1 + float64(0.1*float64(harm))/float64(hp)
}

// canLeave reports whether one who is on a tile on some turn can safely get out from there.
func (p *planner) canLeave(from tile, turn, hp int) bool {
	for i := range p.exits {
		if l := p.roads.leg(from, p.exits[i].route); l.turns < never && p.failureChance(&l, turn, hp) < closeCall {
			return true
		}
	}
	return len(p.exits) == 0 && turn < p.rules.CorruptionStartAt
}
