package champion

import "slices"

const (
	// lurkTurns is the longest that an adventurer lies in wait at an open portal.
	lurkTurns = 24
	// poolRange is how near to a portal's guard a carrier turns from the portal to the guard.
	poolRange = 4
)

// assignPortals finds work for those with no looting left. A portal takes one adventurer, so each has one
// guard, to whom the others bring their gold. Those with no gold take a portal from the rivals.
func (b *bot) assignPortals() {
	idle := slices.DeleteFunc(slices.Clone(b.party), func(m *member) bool { return m.job.task != "" })
	distance := func(m *member) int {
		if m.exit == nowhere {
			return never
		}
		return b.roads.between(m.at, m.exit)
	}
	slices.SortStableFunc(idle, func(a, b *member) int { return distance(a) - distance(b) })
	// One with no gold that is at a portal already stays, and opens it for any carrier.
	for _, m := range idle {
		for _, e := range b.planner.exits {
			if m.gold == 0 && m.at.apart(e.at) == 1 && b.guardOf(e.at) == nil {
				m.job = job{task: blocking, route: e.route}
			}
		}
	}
	for _, m := range idle {
		if m.keeps() {
			continue
		}
		if m.exit == nowhere {
			if at := b.portalToBlock(m); at != nowhere {
				m.job = job{task: blocking, route: b.roads.to(at)}
			} else {
				m.job = b.escort(m)
			}
			continue
		}
		switch guard := b.guardOf(m.exit); {
		case guard == nil:
			m.job = job{task: banking, route: b.roads.to(m.exit)}
		case b.roads.between(m.at, guard.at) <= poolRange && guard.safeFor(m):
			m.job = job{task: pooling, route: b.roads.to(guard.at)}
		default:
			m.job = job{task: pooling, route: b.roads.to(m.exit), hold: true}
		}
	}
	for _, m := range b.party {
		if m.keeps() {
			m.job.hold = b.shouldHold(m)
		}
	}
}

func (m *member) keeps() bool { return m.job.task == banking || m.job.task == blocking }

func (m *member) atPortal() bool { return m.keeps() && m.at.apart(m.job.route.goal) == 1 }

// safeFor reports whether a carrier's gold would be no worse off with m.
func (m *member) safeFor(carrier *member) bool { return m.hp >= carrier.hp || m.atPortal() }

// escort follows the richest of the party, at a distance that leaves it room to turn back.
func (b *bot) escort(m *member) job {
	richest := slices.MaxFunc(b.party, func(a, b *member) int { return a.gold - b.gold })
	l := b.roads.leg(m.at, b.roads.to(richest.at))
	if richest.gold == 0 || l.turns <= 2 || l.turns >= never {
		return job{}
	}
	return job{task: escorting, route: l.route}
}

func (b *bot) guardOf(at tile) *member {
	for _, m := range b.party {
		if m.keeps() && m.job.route.goal == at {
			return m
		}
	}
	return nil
}

// portalToBlock picks a portal with no guard, near to the member and near to the rivals.
func (b *bot) portalToBlock(m *member) tile {
	w := &b.world
	choice, best := nowhere, never
	for _, e := range b.planner.exits {
		l := b.roads.leg(m.at, e.route)
		if b.guardOf(e.at) != nil || l.turns >= never || b.roads.harm(&l, w.turn) >= m.hp {
			continue
		}
		theirs := 2 * w.symmetry.width
		for _, at := range w.spawners {
			if at != w.home && !w.vacant[at] && b.rivals.alive > 0 {
				theirs = min(theirs, b.roads.between(at, e.at))
			}
		}
		if cost := int(l.turns+l.held) + theirs; cost < best {
			choice, best = e.at, cost
		}
	}
	return choice
}

// shouldHold decides whether to wait once the portal is open. That is safe, as leaving takes one move. It
// keeps a way out for the rest of the party, and has the first blow at any rival who comes for the portal.
func (b *bot) shouldHold(m *member) bool {
	w, at := &b.world, m.job.route.goal
	threat := w.rules.CorruptionDamage
	if slices.ContainsFunc(b.rivals.enemies, func(e *enemy) bool { return e.at.apart(m.at) == 1 }) {
		threat += w.rules.AdventurerDamage
	}
	scorched := w.fire.burns(m.at, w.turn) && m.hp <= threat
	contested := !w.isDeadEnd(at) && slices.ContainsFunc(b.rivals.enemies, func(e *enemy) bool { return e.at.apart(at) <= 2 })
	if scorched || contested || w.turn >= w.rules.MaxTurns {
		return false
	}
	if slices.ContainsFunc(b.party, func(other *member) bool {
		return other != m && (other.gold > 0 || len(other.tour) > 0) && !other.atPortal()
	}) {
		return true
	}
	// Taking the last portals ends the round, and the rivals lose all that they carry.
	allOurs := !slices.ContainsFunc(b.planner.exits, func(e exit) bool { return b.guardOf(e.at) == nil })
	if m.atPortal() && w.openPortal(at) {
		m.lurked++
	}
	return b.rivals.alive > 0 && !allOurs && m.lurked <= lurkTurns && !w.fire.burns(m.at, w.turn)
}
