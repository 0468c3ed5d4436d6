package champion

import (
	"github.com/bout-arena/bout/games/dungeon"
	"github.com/bout-arena/bout/games/dungeon/internal/grid"
	"github.com/bout-arena/bout/games/dungeon/internal/survey"
)

// chart is the map as each round starts. It is kept for the whole match.
type chart struct {
	walls, floor grid.Set
	// found holds what has been seen on each tile, and known lists the tiles for which that is something.
	found [tileCount]thing
	known []tile
	news  bool

	symmetry symmetry
	// refuted holds the sizes that do not fit a half turn, and then a quarter turn.
	refuted [2]grid.Set

	// layout is found, with the gaps filled in by symmetry. open lists its tiles that are not walls.
	layout   [tileCount]thing
	open     []tile
	spawners []tile
}

// read takes in a view. It returns the tiles in sight, and whether the layout has changed.
func (c *chart) read(view *dungeon.View) (seen grid.Set, changed bool) {
	entities, before := view.GameState.Entities, c.floor
	for i := range entities {
		e := &entities[i]
		if at := grid.At(e.X, e.Y); e.Type == dungeon.Wall {
			c.walls.Add(at)
		} else {
			c.floor.Add(at)
			seen.Add(at)
		}
		c.record(tileAt(e.X, e.Y), thingOf(e.Type))
	}
	for i := range entities {
		if e := &entities[i]; e.Type == dungeon.Adventurer && e.Team == view.You {
			survey.Extend(&seen, &c.floor, &c.walls, grid.At(e.X, e.Y), view.Rules.VisionLength)
		}
	}
	var fresh grid.Set
	for y := range fresh {
		fresh[y] = c.floor[y] &^ before[y]
	}
	for at := range fresh.All() {
		c.record(tile(at.Index()), glimpsed)
	}
	for at := range seen.All() {
		c.record(tile(at.Index()), bare)
	}
	if changed, c.news = c.news, false; changed {
		c.chooseSymmetry(len(view.Teams))
		c.fillIn()
	}
	return seen, changed
}

func (c *chart) record(at tile, what thing) {
	if what <= c.found[at] {
		return
	}
	if c.found[at] == unknown {
		c.known = append(c.known, at)
	}
	c.found[at], c.news = what, true
}

// fillIn copies what is known of each tile to its images. That also restores a chest that a rival broke
// before we first came by.
func (c *chart) fillIn() {
	c.layout = c.found
	for _, at := range c.known {
		image := at
		for range c.symmetry.fold - 1 {
			image = c.symmetry.image(image)
			c.layout[image] = max(c.layout[image], c.found[at])
		}
	}
	c.open, c.spawners = c.open[:0], c.spawners[:0]
	for at, what := range &c.layout {
		if what != unknown && what != wall {
			c.open = append(c.open, tile(at))
		}
		if what == spawner {
			c.spawners = append(c.spawners, tile(at))
		}
	}
	c.spreadFog()
}

// fogReach is how far from known floor a tile counts as fog.
const fogReach = 3

func (c *chart) spreadFog() {
	start := 0
	for range fogReach {
		rim := c.open[start:]
		start = len(c.open)
		for _, at := range rim {
			for _, side := range sides {
				if next := at + side; c.layout[next] == unknown && c.symmetry.inside(next) {
					c.layout[next], c.open = fog, append(c.open, next)
				}
			}
		}
	}
}
