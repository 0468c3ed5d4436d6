// Package survey tells bare floor from fog, which a view does not.
package survey

import "github.com/bout-arena/bout/games/dungeon/internal/grid"

// Extend adds to seen the tiles that an adventurer surely sees, and to floor those that it shows not to
// be walls. A view does not list bare floor, nor every wall that blocks a line, so it works outward: a
// tile in range beside a seen one is floor if no wall is shown on it, and a tile is seen if the line to
// it crosses known floor only.
func Extend(seen, floor, walls *grid.Set, from grid.Point, reach int) {
	top, bottom := grid.Rows(from, reach)
	var lit, opaque grid.Set
	for learning := true; learning; {
		for y := top; y <= bottom; y++ {
			opaque[y] = ^floor[y]
		}
		grid.Light(&lit, &opaque, from, reach)
		learning = false
		for y := top; y <= bottom; y++ {
			if fresh := lit.Grown(y) & opaque[y] &^ walls[y] & grid.Within(from, reach, y); fresh != 0 {
				floor[y] |= fresh
				learning = true
			}
			seen[y] |= lit[y]
		}
	}
}
