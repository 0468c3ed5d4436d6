package champion

import "math"

const (
	// threatSight bounds the squares over which one foe's reach is followed.
	threatSight = 100
	// deathCost is for standing where the foes can kill. A wound costs only woundShare of its damage,
	// since they may have better uses for their bites.
	deathCost  = 1450
	woundShare = 25
	// crowdCost is for each blocked square around a unit beyond the first cosy ones.
	crowdCost = 30
	cosy      = 2
	// stackCost is for a stack, in which nobody eats or breeds.
	stackCost = 950
)

// markThreats finds the front, and notes on each square the foes that can bite there next turn.
func (p *planner) markThreats() {
	left, top, right, bottom := math.MaxInt32, math.MaxInt32, 0, 0
	for _, b := range p.kin {
		left, top, right, bottom = min(left, b.X), min(top, b.Y), max(right, b.X), max(bottom, b.Y)
	}
	p.front = p.front[:0]
	for _, foe := range p.foes {
		gap := max(0, left-foe.X, foe.X-right) + max(0, top-foe.Y, foe.Y-bottom)
		if gap > p.fastest+max(0, foe.Speed)+1 || len(p.front) > math.MaxUint16 {
			continue
		}
		p.front = append(p.front, foe)
		// A foe that begins its turn in a stack cannot bite.
		if p.squares[foe.at].nest || p.stacked(foe) {
			continue
		}
		p.look(foe.at, foe.Speed, threatSight)
		for _, s := range p.walked {
			p.threaten(s.at, foe)
		}
		for _, s := range p.met {
			p.threaten(s.at, foe)
		}
		for _, s := range p.walked {
			if int(s.distance) == foe.Speed {
				for _, side := range &p.sides {
					p.threaten(s.at+side, foe)
				}
			}
		}
		p.effort += len(p.walked)
	}
}

// threaten notes the latest foe of the front on a square, in place of a softer biter if need be.
func (p *planner) threaten(at spot, foe *unit) {
	sq, latest := &p.squares[at], uint16(len(p.front)-1)
	last := int(sq.threatCount) - 1
	switch {
	case last >= 0 && sq.threats[last] == latest:
	case last+1 < len(sq.threats):
		sq.threats[last+1] = latest
		sq.threatCount++
	case foe.Carnivorism > p.front[sq.threats[last]].Carnivorism:
		sq.threats[last] = latest
	}
}

// danger is what a unit stands to lose by ending its turn on a square with so much health.
func (p *planner) danger(b *unit, at spot, health int) points {
	sq := &p.squares[at]
	if sq.threatCount == 0 {
		return 0
	}
	damage := 0
	for _, i := range sq.threats[:sq.threatCount] {
		if foe := p.front[i]; foe.alive() && foe != p.prey {
			damage += p.rules.Damage(foe.Creature, b.Creature)
		}
	}
	if damage > 0 && damage >= health-p.rules.HealthPerTurn {
		return deathCost + percent(woundShare, p.health(health))
	}
	return percent(woundShare, p.health(damage))
}

// risk is the cost of going so many moves to a square for a bite. Moves to spare are a way back out.
func (p *planner) risk(b *unit, at spot, moves int) points {
	const riskShare = 65
	added := p.danger(b, at, b.CurrentHealth) - p.danger(b, b.at, b.CurrentHealth)
	return percent(riskShare, max(0, added)) / (1 + (b.MovementLeft-moves)/2)
}

// squareCost is danger, and the other costs of ending a turn on a square.
func (p *planner) squareCost(b *unit, at spot, health int) points {
	cost := p.danger(b, at, health) + crowdCost*max(0, p.crowding(at)-cosy)
	if p.squares[at].nest {
		cost += stackCost
	}
	return cost
}
