package champion

import "slices"

const (
	// A skirmish starts when an enemy is within contactRange of a member, and takes in those within joinRange.
	contactRange, joinRange = 4, 6
	// maxSide is the most fighters on a side.
	maxSide = 3
	// A stand-off that has lasted so many turns may be broken, and an enemy that has stood for so long is a guard.
	standOffTurns = 6
)

// skirmishes settles by search the moves of the members who are near an enemy.
func (b *bot) skirmishes() {
	for _, m := range b.party {
		if m.ordered {
			continue
		}
		foes := b.foesOf(m)
		if len(foes) == 0 || b.roads.between(foes[0].at, m.at) > contactRange || b.shouldForceMove(m, foes[0]) {
			continue
		}
		distance := func(friend *member) int { return b.roads.between(friend.at, foes[0].at) }
		band := slices.DeleteFunc(slices.Clone(b.party), func(friend *member) bool {
			return friend.ordered || friend != m && distance(friend) > joinRange
		})
		slices.SortStableFunc(band, func(a, b *member) int { return distance(a) - distance(b) })
		band = band[:min(len(band), maxSide)]

		s := &b.fight
		s.begin(b.headWorth(), b.rivals.weight)
		for _, friend := range band {
			s.addOurs(friend, b.wayOutOf(friend))
		}
		for _, e := range foes {
			s.add(e.adventurer, b.behaviourOf(e, m))
		}
		for _, move := range s.solve() {
			b.order(band[move.who], move.to)
		}
	}
}

func (b *bot) behaviourOf(e *enemy, m *member) behaviour {
	switch {
	case b.rivals.isPassive(e) && e.at.apart(m.exit) != 1:
		return harmless
	case b.rivals.isPassive(e) || e.still >= standOffTurns:
		return rooted
	}
	return cunning
}

// wayOutOf tells the search what the fire, which lies beyond its horizon, demands of a carrier.
func (b *bot) wayOutOf(m *member) wayOut {
	if m.exit == nowhere {
		return wayOut{}
	}
	l, turn := b.roads.leg(m.at, b.roads.to(m.exit)), b.world.turn
	if l.turns >= never {
		return wayOut{}
	}
	growth := b.planner.failureChance(&l, turn+spareTurns, m.hp) - b.planner.failureChance(&l, turn, m.hp)
	way := wayOut{harm: int32(min(b.roads.harm(&l, turn), m.hp-1)), portal: m.exit}
	for _, e := range b.planner.exits {
		if e.at == m.exit {
			way.stake = float64(m.gold) * e.loss(turn+int(l.turns))
		}
	}
	if len(m.tour) == 0 && m.job.task != hunting {
		way.haste = float64(m.gold) * growth / spareTurns
	}
	return way
}

// foesOf lists the enemies that a member must reckon with, nearest first.
func (b *bot) foesOf(m *member) []*enemy {
	distance := func(e *enemy) int { return b.roads.between(e.at, m.at) }
	foes := slices.DeleteFunc(slices.Clone(b.rivals.enemies), func(e *enemy) bool {
		if e.hp <= 0 || b.world.turn-e.seenAt > 1 || e.at.apart(m.at) > joinRange || distance(e) > joinRange {
			return true
		}
		// An enemy that does not fight matters only to a hunter, or if it is at our portal.
		return b.rivals.isPassive(e) && distance(e) > 1 && m.job.task != hunting && e.at.apart(m.exit) != 1
	})
	slices.SortStableFunc(foes, func(a, b *enemy) int { return distance(a) - distance(b) })
	return foes[:min(len(foes), maxSide)]
}

// shouldForceMove reports whether to break a stand-off by marching on, in the hope that the enemy does not
// strike: when the fire leaves no choice, or when it has never struck and we have little to lose.
func (b *bot) shouldForceMove(m *member, e *enemy) bool {
	w := &b.world
	if m.stalled < standOffTurns || m.at.apart(e.at) == 1 {
		return false
	}
	cheap := !b.rivals.teams[e.team].struck && m.gold <= w.rules.VaseGold && e.still >= standOffTurns
	return cheap || m.gold > 0 && !b.planner.canLeave(m.at, w.turn+standOffTurns, m.hp)
}
