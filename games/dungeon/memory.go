package dungeon

import (
	"math/bits"

	"github.com/bout-arena/bout/games/dungeon/internal/grid"
	"github.com/bout-arena/bout/games/dungeon/internal/survey"
)

// thingSet says what is on a tile. Its first numGoals bits are what routes lead to.
type thingSet uint16

const (
	hasGold thingSet = 1 << iota
	hasChest
	hasVase
	hasPortal
	hasHeal
	hasFoe
	hasFire
	// unexplored is never stored. It marks floor that has not been seen, or that neighbours the unknown.
	unexplored
	hasFriend
	hasDoor
	hasSpikes
	hasSpawner
	hasWall

	numGoals = 8
	allGoals = 1<<numGoals - 1
	// lasting things are there at the start of every round.
	lasting = hasChest | hasVase | hasPortal | hasHeal | hasDoor | hasSpikes | hasWall
	// impassable things end a route.
	impassable = hasPortal | hasHeal | hasSpawner
)

// memory is what an encoder remembers of the dungeon: each tile as it was last seen. It is made of views alone.
type memory struct {
	round int
	// floor holds the tiles known not to be walls, explored those whose contents have been seen, and
	// surveyed those that an adventurer has looked from.
	walls, floor, explored, surveyed grid.Set
	// marked holds the tiles that have things, walls aside.
	marked grid.Set
	// height is past the last row of which anything is known.
	height int
	tiles  [grid.Max * grid.Max]knownTile
	queue  []routeVisit
}

type knownTile struct {
	// ever holds all that has been seen on it.
	things, ever thingSet
	// hp is 0 if it has not been seen in this round.
	hp uint16
}

func (m *memory) at(p grid.Point) *knownTile { return &m.tiles[p.Index()] }

// update takes in a view, and appends the indexes of the team's adventurers to party.
func (m *memory) update(view *View, party []int) []int {
	entities := view.GameState.Entities
	if view.GameState.Round != m.round {
		m.round = view.GameState.Round
		for p := range m.floor.All() {
			t := m.at(p)
			t.things, t.hp = t.ever&(lasting|hasSpawner), 0
			m.marked.Add(p)
		}
	}
	var seen grid.Set
	for i := range entities {
		e := &entities[i]
		at := grid.At(e.X, e.Y)
		if m.height = max(m.height, e.Y+1); e.Type == Wall {
			m.walls.Add(at)
			m.at(at).things = hasWall
			continue
		}
		m.floor.Add(at)
		seen.Add(at)
		if e.Type == Adventurer && e.Team == view.You {
			party = append(party, i)
		}
	}
	for _, i := range party {
		m.look(&seen, grid.At(entities[i].X, entities[i].Y), view.Rules.VisionLength)
	}
	for y, tiles := range seen[:m.height] {
		m.explored[y] |= tiles
		for stale := tiles & m.marked[y]; stale != 0; stale &= stale - 1 {
			t := m.at(grid.At(bits.TrailingZeros64(stale), y))
			t.things, t.hp = 0, 0
		}
		m.marked[y] &^= tiles
	}
	for i := range entities {
		if e := &entities[i]; e.Type != Wall {
			m.note(e, view.You)
		}
	}
	return party
}

// look adds the tiles that an adventurer surely sees. Walls never move, so only the first look from a
// tile can tell more floor from fog.
func (m *memory) look(seen *grid.Set, from grid.Point, reach int) {
	top, bottom := grid.Rows(from, reach)
	m.height = max(m.height, bottom+1)
	if !m.surveyed.Has(from) {
		m.surveyed.Add(from)
		survey.Extend(seen, &m.floor, &m.walls, from, reach)
		return
	}
	var opaque grid.Set
	for y := top; y <= bottom; y++ {
		opaque[y] = ^m.floor[y]
	}
	grid.Light(seen, &opaque, from, reach)
}

func (m *memory) note(e *Entity, team int) {
	var thing thingSet
	switch e.Type {
	case Adventurer:
		if thing = hasFoe; e.Team == team {
			thing = hasFriend
		}
	case Chest:
		thing = hasChest
	case Vase:
		thing = hasVase
	case Door:
		thing = hasDoor
	case Portal:
		thing = hasPortal
	case Heal:
		thing = hasHeal
	case Spawner:
		thing = hasSpawner
	case Spikes:
		thing = hasSpikes
	case Gold:
		thing = hasGold
	case Corruption:
		thing = hasFire
	}
	at := grid.At(e.X, e.Y)
	t := m.at(at)
	t.things, t.ever, t.hp = t.things|thing, t.ever|thing, max(t.hp, uint16(min(e.HP, 1<<15)))
	m.marked.Add(at)
}

// route is the start of a shortest way to something. It has 0 steps if none is known.
type route struct{ steps, way int }

type routeVisit struct {
	at    grid.Point
	way   uint8
	steps uint16
}

// routes finds the nearest of each goal, over known floor, by breadth-first search.
func (m *memory) routes(from grid.Point) (routes [numGoals]route) {
	var frontier, open grid.Set
	for y, floor := range m.floor[:m.height] {
		if open[y] = floor; floor != 0 && 0 < y && y < grid.Max-1 {
			unknown, above, below := ^(floor | m.walls[y]), ^(m.floor[y-1] | m.walls[y-1]), ^(m.floor[y+1] | m.walls[y+1])
			frontier[y] = floor & (unknown<<1 | unknown>>1 | above | below | ^m.explored[y])
		}
	}
	open.Remove(from)
	wanted := thingSet(allGoals)
	queue := append(m.queue[:0], routeVisit{at: from})
	for i := 0; i < len(queue); i++ {
		here := queue[i]
		for way, at := range here.at.Neighbours() {
			if !open.Has(at) {
				continue
			}
			open.Remove(at)
			next := routeVisit{at, here.way, here.steps + 1}
			if i == 0 {
				next.way = uint8(way)
			}
			things := m.at(at).things
			if things&impassable == 0 {
				if queue = append(queue, next); frontier.Has(at) {
					things |= unexplored
				}
			}
			for found := things & wanted; found != 0; found &= found - 1 {
				routes[bits.TrailingZeros16(uint16(found))] = route{int(next.steps), int(next.way)}
			}
			wanted &^= things
		}
	}
	m.queue = queue
	return routes
}
