package champion

import (
	"github.com/bout-arena/bout/games/dungeon"
	"github.com/bout-arena/bout/games/dungeon/internal/grid"
)

// tile numbers the tiles in reading order. Every map has a ring of walls, so whatever is not a wall has
// four neighbours.
type tile int16

const (
	tileCount = grid.Max * grid.Max
	// nowhere is a corner, and so always a wall.
	nowhere tile = 0
	// never is later than any turn, and longer than any walk.
	never = 1 << 24
)

// sides lead to a tile's neighbours, in the order of directions.
var (
	sides      = [4]tile{-grid.Max, grid.Max, -1, 1}
	directions = [4]dungeon.Direction{dungeon.Up, dungeon.Down, dungeon.Left, dungeon.Right}
)

func tileAt(x, y int) tile { return tile(y*grid.Max + x) }

func (t tile) xy() (x, y int) { return int(t) & (grid.Max - 1), int(uint16(t) / grid.Max) }

// apart is the Manhattan distance.
func (t tile) apart(other tile) int {
	x, y := t.xy()
	ox, oy := other.xy()
	return max(x-ox, ox-x) + max(y-oy, oy-y)
}

// thing is what a tile holds, adventurers, gold and fire aside. Of the first five, a later one says more.
type thing uint8

const (
	unknown thing = iota
	// fog is unknown too, but near enough to known floor that a route may hope to cross it.
	fog
	// glimpsed is known to be no wall, but has not been in sight.
	glimpsed
	bare
	spikes
	wall
	heal
	// The rest may go in the course of a round.
	spawner
	portal
	chest
	vase
	door
)

func (t thing) walkable() bool   { return t >= glimpsed && t <= spikes }
func (t thing) perishable() bool { return t >= spawner }
func (t thing) breakable() bool  { return t >= chest }

// thingOf returns bare for an entity that is no thing.
func thingOf(t dungeon.EntityType) thing {
	switch t {
	case dungeon.Wall:
		return wall
	case dungeon.Spikes:
		return spikes
	case dungeon.Heal:
		return heal
	case dungeon.Spawner:
		return spawner
	case dungeon.Portal:
		return portal
	case dungeon.Chest:
		return chest
	case dungeon.Vase:
		return vase
	case dungeon.Door:
		return door
	}
	return bare
}

// adventurer is one of any team.
type adventurer struct {
	id, team, hp, gold int
	at                 tile
}

func adventurerOf(e *dungeon.Entity) adventurer {
	return adventurer{id: e.ID, team: e.Team, hp: e.HP, gold: e.Gold, at: tileAt(e.X, e.Y)}
}
