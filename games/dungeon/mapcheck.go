package dungeon

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/bout-arena/bout/games/dungeon/internal/grid"
)

const (
	minSide = 5
	symbols = "#.^CVDPH1234"
)

// mapFault is the first thing wrong with a map.
type mapFault struct {
	// check is the name that the rulebook gives it.
	check string
	// row and column count from 0, and are nowhere if no one place is at fault.
	row, column int
	problem     string
}

const nowhere = -1

func faultAt(check string, row, column int, format string, args ...any) *mapFault {
	return &mapFault{check, row, column, fmt.Sprintf(format, args...)}
}

// describe formats the fault, given what its row is called where it came from.
func (f *mapFault) describe(unit string, number int) string {
	if f.row == nowhere {
		return f.check + ": " + f.problem
	}
	return fmt.Sprintf("%s %d, column %d: %s: %s", unit, number, f.column+1, f.check, f.problem)
}

// floorPlan is what checking a map finds out about it.
type floorPlan struct {
	rows            []string
	walls, passable grid.Set
	spawners        []grid.Point
}

// checkMap runs the checks in the rulebook's order. Each relies on those before it.
func checkMap(rows []string, teams int) (*floorPlan, *mapFault) {
	p := &floorPlan{rows: rows}
	for _, check := range []func() *mapFault{
		p.checkSize, p.checkRagged, p.checkCharacters, p.checkBorder,
		p.checkSpawners, p.checkPortal, p.checkEnclosed, p.checkReachable,
	} {
		if fault := check(); fault != nil {
			return nil, fault
		}
	}
	if len(p.spawners) < teams {
		return nil, faultAt("teams", nowhere, nowhere,
			"the map has %d spawners, too few for %d teams; choose another map or fewer bots", len(p.spawners), teams)
	}
	return p, nil
}

func (p *floorPlan) checkSize() *mapFault {
	if n := len(p.rows); n < minSide || n > grid.Max {
		row := nowhere
		if n > grid.Max {
			row = grid.Max
		}
		return faultAt("size", row, 0, "a map must have %d to %d rows, not %d", minSide, grid.Max, n)
	}
	if n := utf8.RuneCountInString(p.rows[0]); n < minSide || n > grid.Max {
		return faultAt("size", 0, min(n, grid.Max), "a row must have %d to %d characters, not %d", minSide, grid.Max, n)
	}
	return nil
}

func (p *floorPlan) checkRagged() *mapFault {
	width := utf8.RuneCountInString(p.rows[0])
	for y, text := range p.rows {
		if n := utf8.RuneCountInString(text); n != width {
			hint := ""
			if strings.Trim(p.rows[0]+text, symbols) != "" {
				hint = "; rows are not indented, and a comment starts with a semicolon"
			}
			return faultAt("ragged", y, min(n, width), "this row has %d characters, but the first has %d%s", n, width, hint)
		}
	}
	return nil
}

func (p *floorPlan) checkCharacters() *mapFault {
	for y, text := range p.rows {
		// Up to the first bad character, a byte is a column.
		for x, symbol := range text {
			switch symbol {
			case '#':
				p.walls.Add(grid.At(x, y))
			case '.', '^', 'C', 'V', 'D':
				p.passable.Add(grid.At(x, y))
			case 'P', 'H', '1', '2', '3', '4':
			default:
				return faultAt("character", y, x, "%q is not a tile; use one of %s", symbol, symbols)
			}
		}
	}
	return nil
}

func (p *floorPlan) checkBorder() *mapFault {
	for y, text := range p.rows {
		for x := range len(text) {
			if text[x] != '#' && (y == 0 || x == 0 || y == len(p.rows)-1 || x == len(text)-1) {
				return faultAt("border", y, x, "the outer ring must be walls (#), not %q", text[x])
			}
		}
	}
	return nil
}

func (p *floorPlan) checkSpawners() *mapFault {
	var found [maxTeams]grid.Point
	count := minTeams
	for y, text := range p.rows {
		for x := range len(text) {
			if kindOfSymbol[text[x]] != kindSpawner {
				continue
			}
			number := int(text[x] - '0')
			if found[number-1] != noSpawner {
				return faultAt("spawners", y, x, "this is a second spawner %d; use each digit once", number)
			}
			found[number-1], count = grid.At(x, y), max(count, number)
		}
	}
	p.spawners = found[:count]
	missing := slices.Index(p.spawners, noSpawner)
	if missing < 0 {
		return nil
	}
	row, column := nowhere, nowhere
	if last := found[count-1]; last != noSpawner {
		row, column = int(last.Y), int(last.X)
	}
	return faultAt("spawners", row, column, "there is no spawner %d; a map needs 1 and 2, or 1 to 3, or 1 to 4", missing+1)
}

func (p *floorPlan) checkPortal() *mapFault {
	if slices.ContainsFunc(p.rows, func(text string) bool { return strings.Contains(text, "P") }) {
		return nil
	}
	return faultAt("portal", nowhere, nowhere, "the map needs a portal (P)")
}

func (p *floorPlan) checkEnclosed() *mapFault {
	for i, at := range p.spawners {
		countNeighbours := at.Neighbours()
		if !slices.ContainsFunc(countNeighbours[:], func(n grid.Point) bool { return p.rows[n.Y][n.X] == '.' }) {
			return faultAt("enclosed", int(at.Y), int(at.X), "spawner %d needs bare floor (.) beside it", i+1)
		}
	}
	return nil
}

// checkReachable blames a tile outside the largest region, which is the likely mistake.
func (p *floorPlan) checkReachable() *mapFault {
	var largest, visited grid.Set
	for at := range p.passable.All() {
		if visited.Has(at) {
			continue
		}
		region := grid.Flood(&p.passable, at)
		for y := range region {
			visited[y] |= region[y]
		}
		if region.Count() > largest.Count() {
			largest = region
		}
	}
	var cutOff grid.Set
	for y, text := range p.rows {
		cutOff[y] = ^uint64(0) >> (grid.Max - len(text)) &^ p.walls[y] &^ largest.Grown(y)
	}
	for at := range cutOff.All() {
		return faultAt("unreachable", int(at.Y), int(at.X),
			"this %q is cut off from the rest of the map; walls, portals, heals and spawners block the way", p.rows[at.Y][at.X])
	}
	return nil
}
