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
	// floor holds the tiles known not to be walls, and explored those whose contents have been seen.
	walls, floor, explored grid.Set
	// marked holds the tiles that have things, walls aside.
	marked grid.Set
	// tiles is in reading order, and grows with the width and height, so that a small map stays in the cache.
	tiles         []knownTile
	width, height int
	// sights holds what is seen from each tile that has been surveyed.
	sights packedSets
	// noted holds at least the things that are on some tile, so that no search is made for the others.
	noted thingSet
}

type knownTile struct {
	// ever holds all that has been seen on it.
	things, ever thingSet
	// hp is 0 if it has not been seen in this round.
	hp uint16
	// sight is 0 until it has been surveyed.
	sight setRef
}

func (m *memory) at(p grid.Point) *knownTile { return &m.tiles[int(p.Y)*m.width+int(p.X)] }

// cover makes room for the tiles up to x and y.
func (m *memory) cover(x, y int) {
	if x < m.width && y < m.height {
		return
	}
	// Growing by several tiles at once spares most of the copying.
	const stride = 8
	width, height := max(m.width, min((x/stride+1)*stride, grid.Max)), max(m.height, min((y/stride+1)*stride, grid.Max))
	tiles := make([]knownTile, width*height)
	for row := range m.height {
		copy(tiles[row*width:], m.tiles[row*m.width:][:m.width])
	}
	m.tiles, m.width, m.height = tiles, width, height
}

// update takes in a view, and appends the indexes of the team's adventurers to party.
func (m *memory) update(view *View, party []int) []int {
	entities := view.GameState.Entities
	if view.GameState.Round != m.round {
		m.round, m.noted = view.GameState.Round, m.noted&lasting
		for p := range m.floor.All() {
			t := m.at(p)
			t.things, t.hp = t.ever&(lasting|hasSpawner), 0
			m.marked.Add(p)
		}
	}
	var seen grid.Set
	others := make([]*Entity, 0, 32)
	for i := range entities {
		e := &entities[i]
		at := grid.At(e.X, e.Y)
		if e.Type == Wall {
			if !m.walls.Has(at) {
				m.cover(e.X, e.Y)
				m.walls.Add(at)
				m.at(at).things = hasWall
			}
			continue
		}
		others = append(others, e)
		m.cover(e.X, e.Y)
		m.floor.Add(at)
		seen.Add(at)
		if e.Type == Adventurer && e.Team == view.You {
			party = append(party, i)
			// Its neighbours are described even if it is blind.
			m.cover(e.X+1, e.Y+1)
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
	for _, e := range others {
		m.note(e, view.You)
	}
	return party
}

// look adds the tiles that an adventurer surely sees. Walls never move, so each tile is surveyed once.
func (m *memory) look(seen *grid.Set, from grid.Point, reach int) {
	if m.at(from).sight == 0 {
		top, bottom := grid.Rows(from, reach)
		var sight grid.Set
		survey.Extend(&sight, &m.floor, &m.walls, from, reach)
		for y := top; y <= bottom; y++ {
			if m.floor[y] != 0 {
				m.cover(bits.Len64(m.floor[y])-1, y)
			}
		}
		m.at(from).sight = m.sights.pack(&sight, top, bottom)
	}
	m.sights.addTo(seen, m.at(from).sight)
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
	m.noted |= thing
}

// route is the start of a shortest way to something. It has 0 steps if none is known.
type route struct{ steps, way int }

// routeVisit is a tile that the search has reached, by a route that starts in one way.
type routeVisit struct {
	at    grid.Point
	way   uint8
	steps uint16
}

// routes finds the nearest of each goal, over known floor, by breadth-first search.
func (m *memory) routes(from grid.Point) (routes [numGoals]route) {
	open := m.floor
	open.Remove(from)
	wanted := m.noted&allGoals | unexplored
	queue := append(make([]routeVisit, 0, 256), routeVisit{at: from})
	for i := 0; i < len(queue) && wanted != 0; i++ {
		here := queue[i]
		// Testing all four at once spares the branches that a maze makes unpredictable.
		for ways := around(&open, here.at); ways != 0; ways &= ways - 1 {
			way := bits.TrailingZeros64(ways) % len(directions)
			next := routeVisit{here.at.Neighbour(way), here.way, here.steps + 1}
			if open.Remove(next.at); i == 0 {
				next.way = uint8(way)
			}
			things := m.at(next.at).things
			if things&impassable == 0 {
				if queue = append(queue, next); wanted&unexplored != 0 && m.leadsOn(next.at) {
					things |= unexplored
				}
			}
			for found := things & wanted; found != 0; found &= found - 1 {
				routes[bits.TrailingZeros16(uint16(found))] = route{int(next.steps), int(next.way)}
			}
			wanted &^= things
		}
	}
	return routes
}

// leadsOn reports whether there is more to see at a tile of floor.
func (m *memory) leadsOn(p grid.Point) bool {
	return !m.explored.Has(p) || around(&m.floor, p)|around(&m.walls, p) != 1<<len(directions)-1
}

// around has a bit for each neighbour of p that is in the set, in the order of directions.
func around(set *grid.Set, p grid.Point) uint64 {
	x, y := uint(p.X)%grid.Max, uint(p.Y)
	row := set[y%grid.Max]
	return set[(y-1)%grid.Max]>>x&1 | set[(y+1)%grid.Max]>>x&1<<1 | row<<1>>x&1<<2 | row>>1>>x&1<<3
}
