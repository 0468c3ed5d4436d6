package dungeon

import (
	"cmp"
	"slices"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/dungeon/internal/grid"
)

// board holds the entities of a round. It has no pointers inside its slices, so it copies fast.
type board struct {
	width int
	// solids has an item for each tile, in reading order.
	solids []solid
	rows   []row
	// hp holds the hit points of the furniture.
	hp []int32
	// adventurers are sorted by id, and piles by tile.
	adventurers []adventurer
	piles       []pile
	// spawners holds each team's, or noSpawner.
	spawners [maxTeams]grid.Point
	portals  int
}

// solid is what blocks a tile: a kind and a number, packed to keep the board small. The number is an
// index into board.adventurers or board.hp, or a spawner's team plus 1. The zero solid is nothing.
type solid uint16

// numberBits is enough for an entity on every tile.
const numberBits = 12

func newSolid(k kind, number int) solid { return solid(k)<<numberBits | solid(number) }

func (s solid) kind() kind  { return kind(s >> numberBits) }
func (s solid) number() int { return int(s & (1<<numberBits - 1)) }

// row holds sets of tiles, as in a grid.Set. Walls are not among the occupied.
type row struct{ occupied, spikes, gold, fire uint64 }

type adventurer struct {
	id, gold int
	hp       int32
	at       grid.Point
	team     int8
	moved    bool
}

type pile struct {
	at   grid.Point
	gold int
}

// noSpawner is a tile that is always a wall.
var noSpawner grid.Point

// newBoard returns a board with nothing on it but the walls.
func newBoard(width, height int, walls *grid.Set) board {
	b := board{width: width, solids: make([]solid, width*height), rows: make([]row, height)}
	for p := range walls.All() {
		*b.at(p) = newSolid(kindWall, 0)
	}
	return b
}

func (b *board) copyFrom(src *board) {
	b.width, b.spawners, b.portals = src.width, src.spawners, src.portals
	b.solids = append(b.solids[:0], src.solids...)
	b.rows = append(b.rows[:0], src.rows...)
	b.adventurers = append(b.adventurers[:0], src.adventurers...)
	b.hp = append(b.hp[:0], src.hp...)
	b.piles = append(b.piles[:0], src.piles...)
}

func (b *board) at(p grid.Point) *solid { return &b.solids[int(p.Y)*b.width+int(p.X)] }

func (b *board) put(p grid.Point, s solid) {
	*b.at(p) = s
	b.rows[p.Y].occupied |= p.Bit()
}

func (b *board) lift(p grid.Point) solid {
	s := *b.at(p)
	*b.at(p) = 0
	b.rows[p.Y].occupied &^= p.Bit()
	return s
}

// addAdventurer adds one whose id is above all others.
func (b *board) addAdventurer(a adventurer) {
	b.put(a.at, newSolid(kindAdventurer, len(b.adventurers)))
	b.adventurers = append(b.adventurers, a)
}

// addSpawner adds one for a team, or for game.Nobody.
func (b *board) addSpawner(p grid.Point, team int) {
	b.put(p, newSolid(kindSpawner, team+1))
	if team != game.Nobody {
		b.spawners[team] = p
	}
}

// addFurniture adds a chest, a vase, a door, a portal, or a heal, which has 0 hit points.
func (b *board) addFurniture(p grid.Point, k kind, hp int) {
	b.put(p, newSolid(k, len(b.hp)))
	b.hp = append(b.hp, int32(hp))
	if k == kindPortal {
		b.portals++
	}
}

// remove takes the solid on a tile out of the round.
func (b *board) remove(p grid.Point) {
	switch s := b.lift(p); {
	case s.kind() == kindAdventurer:
		b.adventurers = slices.Delete(b.adventurers, s.number(), s.number()+1)
		for i := s.number(); i < len(b.adventurers); i++ {
			*b.at(b.adventurers[i].at) = newSolid(kindAdventurer, i)
		}
	case s.kind() == kindPortal:
		b.portals--
	case s.kind() == kindSpawner && s.number() > 0:
		b.spawners[s.number()-1] = noSpawner
	}
}

// hpAt returns the hit points of the solid on a tile, or nil if its kind has none.
func (b *board) hpAt(p grid.Point) *int32 {
	switch s := *b.at(p); s.kind() {
	case kindAdventurer:
		return &b.adventurers[s.number()].hp
	case kindChest, kindVase, kindDoor, kindPortal:
		return &b.hp[s.number()]
	}
	return nil
}

// adventurerAt returns the adventurer on a tile that has one.
func (b *board) adventurerAt(p grid.Point) *adventurer { return &b.adventurers[b.at(p).number()] }

// findAdventurer returns the adventurer with this id, or nil.
func (b *board) findAdventurer(id int) *adventurer {
	i, found := slices.BinarySearchFunc(b.adventurers, id, func(a adventurer, id int) int { return cmp.Compare(a.id, id) })
	if !found {
		return nil
	}
	return &b.adventurers[i]
}

// findPile returns the index that a tile's pile has, or would have.
func (b *board) findPile(p grid.Point) (i int, found bool) {
	return slices.BinarySearchFunc(b.piles, p.Index(), func(q pile, index int) int { return q.at.Index() - index })
}

// drop adds gold to the pile on a tile, making one if need be.
func (b *board) drop(p grid.Point, gold int) {
	if gold == 0 {
		return
	}
	i, found := b.findPile(p)
	if !found {
		b.piles = slices.Insert(b.piles, i, pile{at: p})
		b.rows[p.Y].gold |= p.Bit()
	}
	b.piles[i].gold += gold
}

// takePile removes the pile on a tile and returns its gold, or 0 if there is none.
func (b *board) takePile(p grid.Point) int {
	if b.rows[p.Y].gold&p.Bit() == 0 {
		return 0
	}
	i, _ := b.findPile(p)
	gold := b.piles[i].gold
	b.piles = slices.Delete(b.piles, i, i+1)
	b.rows[p.Y].gold &^= p.Bit()
	return gold
}

// fire returns the corrupt tiles.
func (b *board) fire() (fire grid.Set) {
	for y, r := range b.rows {
		fire[y] = r.fire
	}
	return fire
}
