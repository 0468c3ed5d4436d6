package dungeon

import (
	"errors"
	"slices"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/dungeon/internal/grid"
)

// level is a valid map, ready to start rounds from.
type level struct {
	rows  []string
	walls grid.Set
	// spawners are in the order of their digits.
	spawners []grid.Point
	// opening has the map's entities at full hit points, with no spawner given to a team.
	opening board
}

var kindOfSymbol = [256]kind{
	'C': kindChest, 'V': kindVase, 'D': kindDoor, 'P': kindPortal, 'H': kindHeal, '^': kindSpikes,
	'1': kindSpawner, '2': kindSpawner, '3': kindSpawner, '4': kindSpawner,
}

// newLevel checks the rows of a map for a match of so many teams.
func newLevel(rows []string, teams int, rules *PublicRules) (*level, error) {
	plan, fault := checkMap(rows, teams)
	if fault != nil {
		return nil, errors.New("map: " + fault.describe("row", fault.row+1))
	}
	l := &level{rows: slices.Clone(rows), walls: plan.walls, spawners: plan.spawners}
	l.opening = l.emptyBoard()
	for y, text := range rows {
		for x := range len(text) {
			switch at, k := grid.At(x, y), kindOfSymbol[text[x]]; k {
			case kindNone:
			case kindSpikes:
				l.opening.rows[y].spikes |= at.Bit()
			case kindSpawner:
				l.opening.addSpawner(at, game.Nobody)
			default:
				l.opening.addFurniture(at, k, rules.fullHP(k))
			}
		}
	}
	return l, nil
}

func (l *level) emptyBoard() board { return newBoard(len(l.rows[0]), len(l.rows), &l.walls) }

// start returns the spawner for a place in the order. Two teams take opposite ones of four.
func (l *level) start(place, teams int) grid.Point {
	if teams == 2 && len(l.spawners) == 4 {
		place *= 2
	}
	return l.spawners[place]
}
