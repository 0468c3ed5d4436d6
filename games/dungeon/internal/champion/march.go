package champion

import (
	"slices"

	"github.com/bout-arena/bout/games/dungeon"
)

// jamTurns is how long a member waits behind a friend before it hands over its gold or steps aside.
const jamTurns = 3

// march moves the members whose moves no skirmish has settled.
func (b *bot) march() {
	// The richest has the right of way.
	queue := slices.Clone(b.party)
	slices.SortStableFunc(queue, func(a, b *member) int {
		if a.gold != b.gold {
			return b.gold - a.gold
		}
		return a.id - b.id
	})
	for _, m := range queue {
		if !m.ordered && m.job.next(&b.world, m.at) != nowhere {
			b.advance(m)
		}
	}
}

// advance takes a member one move along its job, first moving any friend who is in the way.
func (b *bot) advance(m *member) {
	m.ordered = true
	next := m.job.next(&b.world, m.at)
	friend := b.memberAt(next)
	if friend == nil || m.shouldRelay(friend) {
		b.order(m, next)
		return
	}
	for _, side := range sides {
		if to, cost := m.at+side, &m.job.route.cost; b.free(m, to) && cost[to]+b.roads.cost[to] <= cost[m.at] {
			b.order(m, to)
			return
		}
	}
	if !friend.ordered {
		if theirs := friend.job.next(&b.world, friend.at); theirs != nowhere && theirs != m.at {
			b.advance(friend)
		} else if next != m.job.route.goal || friend.job.route == nil {
			b.stepAside(friend, m.job.route.next[next])
		}
	}
	switch {
	case b.memberAt(next) == nil:
		b.order(m, next)
	case m.stalled >= jamTurns && m.gold > 0 && len(m.tour) == 0:
		b.order(m, next)
	case m.stalled >= 2*jamTurns:
		b.stepAside(m, nowhere)
	default:
		b.order(m, nowhere)
	}
}

// shouldRelay reports whether to pass the gold to a friend who is in the way, and so nearer to the portal.
func (m *member) shouldRelay(friend *member) bool {
	leaving := m.job.task == banking || m.job.task == pooling
	return leaving && m.gold > 0 && len(friend.tour) == 0 && friend.safeFor(m)
}

// stepAside steps aside, onto the path of the one who is to pass only if there is no other room.
func (b *bot) stepAside(m *member, path tile) {
	choice, first := nowhere, b.rng.IntN(len(sides))
	for i := range sides {
		if to := m.at + sides[(first+i)%len(sides)]; b.free(m, to) && (choice == nowhere || choice == path) {
			choice = to
		}
	}
	b.order(m, choice)
}

// free reports whether a member can walk onto a tile and live.
func (b *bot) free(m *member, to tile) bool {
	w := &b.world
	return w.cells[to].thing.walkable() && !b.deadly(m, to) && b.memberAt(to) == nil && b.rivals.at(to, w.turn) == nil
}

func (b *bot) deadly(m *member, to tile) bool {
	w := &b.world
	return w.cells[to].thing == spikes && m.hp <= w.rules.SpikeDamage && b.memberAt(to) == nil && b.rivals.at(to, w.turn) == nil
}

// order settles a member's move, which is to stand if it leads nowhere.
func (b *bot) order(m *member, to tile) {
	m.ordered = true
	if b.deadly(m, to) || b.world.cells[to].thing == fog {
		to = nowhere
	}
	if wanted := m.job.next(&b.world, m.at); wanted == nowhere {
		m.stalled = 0
	} else if to == wanted {
		m.stalled = max(m.stalled-1, 0)
	} else {
		m.stalled = min(m.stalled+2, 3*standOffTurns)
	}
	if to != nowhere {
		direction := directions[slices.Index(sides[:], to-m.at)]
		b.moves = append(b.moves, dungeon.Move{AdventurerID: m.id, Direction: direction, Reason: b.carryOut(m, to)})
	}
}

// carryOut notes the effects of a move, which the step's later moves must allow for, and returns its reason.
func (b *bot) carryOut(m *member, to tile) string {
	w := &b.world
	if friend := b.memberAt(to); friend != nil {
		friend.gold, m.gold = friend.gold+m.gold, 0
		return "hand over the gold"
	}
	if e := b.rivals.at(to, w.turn); e != nil {
		if e.hp, e.chased = e.hp-w.rules.AdventurerDamage, 0; e.hp <= 0 {
			b.rivals.teams[e.team].alive--
		}
		return "attack"
	}
	switch c := &w.cells[to]; {
	case c.thing.walkable():
		m.at, m.gold, c.gold = to, m.gold+int(c.gold), 0
		if c.thing == spikes {
			m.hp -= w.rules.SpikeDamage
		}
	case c.thing == heal:
		m.gold, m.hp = m.gold-w.rules.HealCost, w.rules.AdventurerHP
	case w.openPortal(to):
		m.hp, *c = 0, cell{thing: bare}
		return "escape"
	default:
		*c = w.struck(*c)
	}
	return string(m.job.task)
}
