package house

import (
	"github.com/bout-arena/bout/games/dungeon"
	"github.com/bout-arena/bout/games/dungeon/internal/grid"
)

// Costs are in turns. Harm and hindrance count as the turns of a detour that would be worth taking.
const (
	// unreachable is more turns than a round can have.
	unreachable = 1 << 20

	detourPerSpikes     = 4
	detourPerFire       = 12
	detourPerAdventurer = 16
)

// terrain prices the known tiles for one adventurer.
type terrain struct {
	*knownMap
	rules *dungeon.PublicRules
	hp    int
	// open tiles can be entered in the end, and plain ones in one turn and without harm.
	open, plain grid.Set
}

func (t *terrain) prepare(a *knownMap, rules *dungeon.PublicRules, hp int) {
	t.knownMap, t.rules, t.hp = a, rules, hp
	for y, floor := range a.floor {
		t.open[y] = floor &^ a.now.fixtures[y]
		t.plain[y] = t.open[y] &^ (a.now.chests[y] | a.now.vases[y] | a.now.doors[y] | a.now.portals[y] |
			a.spikes[y] | a.fire[y] | a.adventurers[y])
	}
}

// cost is that of clearing a tile and entering it.
func (t *terrain) cost(at grid.Point) int {
	if t.plain.Has(at) {
		return 1
	}
	cost := 1 + t.hits(at, t.rules)
	if t.spikes.Has(at) {
		if t.rules.SpikeDamage >= t.hp {
			return unreachable
		}
		cost += detourPerSpikes
	}
	if t.fire.Has(at) && t.rules.CorruptionDamage > 0 {
		cost += detourPerFire
	}
	if t.adventurers.Has(at) {
		cost += detourPerAdventurer
	}
	return cost
}

// search is Dijkstra's algorithm over a terrain.
type search struct {
	// cost is valid for the tiles in reached.
	reached grid.Set
	cost    [grid.Max * grid.Max]int32
	// way is the index in directions of the first move towards a tile.
	way [grid.Max * grid.Max]uint8
	// heap holds costs, each with its tile in the low 16 bits.
	heap []uint64
}

func (s *search) reset() {
	s.reached = grid.Set{}
	if s.heap == nil {
		s.heap = make([]uint64, 0, 256)
	}
	s.heap = s.heap[:0]
}

// costOf returns never for a tile that was not reached.
func (s *search) costOf(at grid.Point) int {
	if !s.reached.Has(at) {
		return unreachable
	}
	return int(s.cost[at.Index()])
}

// from finds what it costs to get from start onto each tile. Among equal ways it prefers the first
// move whose index is turn, or follows it.
func (s *search) from(t *terrain, start grid.Point, turn int) {
	s.reset()
	s.reached.Add(start)
	s.cost[start.Index()] = 0
	for i := range directions {
		way := (turn + i) % len(directions)
		if next := start.Neighbours()[way]; t.open.Has(next) {
			s.relax(next, t.cost(next), uint8(way))
		}
	}
	for len(s.heap) > 0 {
		at, cost := s.pop()
		if t.now.portals.Has(at) {
			continue
		}
		for _, next := range at.Neighbours() {
			if t.open.Has(next) && !s.reached.Has(next) {
				s.relax(next, cost+t.cost(next), s.way[at.Index()])
			}
		}
	}
}

// toPortals finds what it costs to leave the dungeon from each tile.
func (s *search) toPortals(t *terrain) {
	s.reset()
	for portal := range t.now.portals.All() {
		s.relax(portal, t.cost(portal), 0)
	}
	for len(s.heap) > 0 {
		at, cost := s.pop()
		for _, next := range at.Neighbours() {
			if t.open.Has(next) && !s.reached.Has(next) {
				s.relax(next, cost+t.cost(next), 0)
			}
		}
	}
}

// relax reaches a tile. A cost belongs to a tile, not to the way into it, so its first offer is its best.
func (s *search) relax(at grid.Point, cost int, way uint8) {
	if cost >= unreachable {
		return
	}
	s.reached.Add(at)
	s.cost[at.Index()], s.way[at.Index()] = int32(cost), way
	item := uint64(cost)<<16 | uint64(at.Y)<<8 | uint64(at.X)
	s.heap = append(s.heap, item)
	i := len(s.heap) - 1
	for ; i > 0 && s.heap[(i-1)/2] > item; i = (i - 1) / 2 {
		s.heap[i] = s.heap[(i-1)/2]
	}
	s.heap[i] = item
}

// pop is written out because container/heap would allocate for every item.
func (s *search) pop() (at grid.Point, cost int) {
	top, size := s.heap[0], len(s.heap)-1
	last, i := s.heap[size], 0
	for child := 1; child < size; i, child = child, 2*child+1 {
		if child+1 < size && s.heap[child+1] < s.heap[child] {
			child++
		}
		if last <= s.heap[child] {
			break
		}
		s.heap[i] = s.heap[child]
	}
	s.heap[i] = last
	s.heap = s.heap[:size]
	return grid.Point{X: int8(top), Y: int8(top >> 8)}, int(top >> 16)
}
