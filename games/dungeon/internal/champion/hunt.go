package champion

import "slices"

const (
	// An adventurer is worth baseWorth in a fight and at a portal, plus its share of the loot that is left,
	// up to maxWorth in all.
	baseWorth, maxWorth = 4, 16

	// huntRate is the gold a turn that a hunt must promise to each hunter that has looting to do, and
	// idleHuntRate to one that has none.
	huntRate, idleHuntRate = 2.0, 0.2
	// huntRisk is the share of its own gold that a hunter is reckoned to stake each turn.
	huntRisk = 0.01
	// huntRange is the furthest that a hunter comes from, and killTurns the time from contact to the gold.
	huntRange, killTurns = 16, 6
	// A hunt that draws no blood in huntTimeout turns is given up for as long again.
	huntTimeout = 16

	// Adventurers within bandRange of one another fight as one band.
	bandRange = 4
)

// headWorth is what an adventurer is worth beside the gold that it carries.
func (b *bot) headWorth() float64 {
	share := float64(b.world.loot) / float64(len(b.party)+b.rivals.alive+1)
	return min(float64(baseWorth*b.world.coin)+float64(share/2), float64(maxWorth*b.world.coin))
}

// bandStrength is the number of blows that it takes to kill an enemy and its friends within reach, if they fight.
func (b *bot) bandStrength(e *enemy, reach int) (blows int) {
	if b.rivals.isPassive(e) {
		return 0
	}
	for _, other := range b.rivals.enemies {
		if other.team == e.team && other.at.apart(e.at) <= reach && b.roads.between(other.at, e.at) <= reach {
			blows += b.world.hits(other.hp)
		}
	}
	return blows
}

// assignHunts sends after each enemy, richest first, the nearest members that are enough to beat it.
func (b *bot) assignHunts() {
	w := &b.world
	quarry := slices.Clone(b.rivals.enemies)
	slices.SortStableFunc(quarry, func(a, b *enemy) int { return b.gold - a.gold })
	for _, e := range quarry {
		if e.hp <= 0 || w.turn < e.leftUntil || w.hits(e.hp) > huntTimeout {
			continue
		}
		hunters := b.huntersOf(e)
		for _, m := range hunters {
			m.job = job{task: hunting, route: b.roads.to(e.at)}
		}
		if len(hunters) > 0 {
			if e.chased++; e.chased > huntTimeout {
				e.chased, e.leftUntil = 0, w.turn+huntTimeout
			}
		}
	}
}

// huntersOf returns nobody if the hunt would be lost, or would not pay.
func (b *bot) huntersOf(e *enemy) []*member {
	w := &b.world
	distance := func(m *member) int { return b.roads.between(m.at, e.at) }
	able := slices.DeleteFunc(slices.Clone(b.party), func(m *member) bool {
		if m.job.task != "" || m.at.apart(e.at) > huntRange {
			return true
		}
		l := b.roads.leg(m.at, b.roads.to(e.at))
		if l.turns > huntRange {
			return true
		}
		hp, done := m.hp-b.roads.harm(&l, w.turn), w.turn+int(l.turns)+killTurns
		return hp <= 0 || m.gold > 0 && !b.planner.canLeave(e.at, done, hp) || m.gold > e.gold && b.couldStrand(e, m, done)
	})
	slices.SortStableFunc(able, func(a, b *member) int { return distance(a) - distance(b) })

	// We gain its gold, and its team loses both that and the adventurer. A cold trail promises less.
	prize := float64(e.gold) + float64(b.rivals.weight*(float64(e.gold)+b.headWorth()))
	prize /= 1 + float64(float64(w.turn-e.seenAt)/memoryTurns)
	// Whoever steps up is hit first, so it takes more than equal strength.
	strength, rate := 0, 0.0
	for i, m := range able {
		strength += w.hits(m.hp)
		if len(m.tour) > 0 {
			rate += huntRate
		} else {
			rate += idleHuntRate
		}
		rate += float64(float64(m.gold) * huntRisk / w.coin)
		if strength > b.bandStrength(e, distance(m)+bandRange) {
			if prize < rate*w.coin*float64(distance(m)+killTurns) {
				return nil
			}
			return able[:i+1]
		}
	}
	return nil
}

// couldStrand reports whether a member would have no other way out, if an enemy that it hunts until some
// turn got away by the member's portal.
func (b *bot) couldStrand(e *enemy, m *member, turn int) bool {
	return slices.ContainsFunc(b.planner.exits, func(x exit) bool {
		return x.at == m.exit && turn+b.roads.between(e.at, x.at) > x.fallbackUntil
	})
}
