package dungeon

import (
	"math"

	"github.com/bout-arena/bout/games/dungeon/internal/grid"
)

// stock holds the counts, for each spawner, that vary between maps.
type stock struct{ chests, vases, doors, spikes int }

const (
	spawnersApart = 16
	// unreachable is more steps than any path on a generated map has.
	unreachable = math.MaxInt16 - 1
)

// furnish puts the entities on a carved draft, and reports whether all found a place. What cannot be
// passed goes into dead ends, so that it changes no path.
func (d *draft) furnish(n stock) bool {
	if !d.placeSpawners() {
		return false
	}
	for _, batch := range []struct {
		symbol byte
		count  int
		// nearest and furthest bound the steps from the nearest spawner.
		nearest, furthest int16
		fits              func(grid.Point) bool
	}{
		{'P', 1, 10, 20, d.isDeadEnd},
		{'P', 1, 10, unreachable, d.isDeadEnd},
		{'H', 1, 5, unreachable, d.isDeadEnd},
		{'C', 1, 5, 15, d.isDeadEnd},
		{'C', n.chests - 1, 5, unreachable, d.isOutOfTheWay},
		{'V', n.vases, 3, unreachable, d.isOutOfTheWay},
		{'D', n.doors, 4, unreachable, d.isCorridor},
		{'^', n.spikes, 3, unreachable, d.avoidable},
	} {
		left := batch.count
		for i := 0; left > 0; i++ {
			if i == len(d.sites) {
				return false
			}
			p := d.sites[i]
			if steps := d.steps[p.Y][p.X]; steps >= batch.nearest && steps <= batch.furthest && batch.fits(p) {
				d.set(p, batch.symbol)
				left--
			}
		}
	}
	return true
}

// placeSpawners puts them in dead ends near the rim, and measures the steps from them.
func (d *draft) placeSpawners() bool {
	const rim = 3
	for _, p := range d.sites {
		if p.Y > rim || !d.isDeadEnd(p) {
			continue
		}
		spawners := make([]grid.Point, d.fold, maxTeams)
		for i := range spawners {
			spawners[i] = p
			d.setOne(p, byte('1'+i))
			p = d.image(p)
		}
		d.measureDistances(spawners[:1], spawnersApart)
		for _, other := range spawners[1:] {
			if d.steps[other.Y][other.X] < spawnersApart {
				return false
			}
		}
		d.measureDistances(spawners, unreachable)
		return true
	}
	return false
}

// measureDistances finds the steps from the nearest start to every tile, walls included, over bare floor. Tiles
// beyond the limit are left at more than far.
func (d *draft) measureDistances(starts []grid.Point, limit int16) {
	for y := range d.steps {
		for x := range d.steps[y] {
			d.steps[y][x] = unreachable + 1
		}
	}
	queue := append(make([]grid.Point, 0, largeSide*largeSide), starts...)
	for _, p := range starts {
		d.steps[p.Y][p.X] = 0
	}
	for i := 0; i < len(queue); i++ {
		p := queue[i]
		steps := d.steps[p.Y][p.X] + 1
		if steps > limit {
			return
		}
		for way := range directions {
			if n := p.Neighbour(way); d.steps[n.Y][n.X] > unreachable {
				d.steps[n.Y][n.X] = steps
				if d.at(n) == '.' {
					queue = append(queue, n)
				}
			}
		}
	}
}

// countNeighbours counts the walls and the bare floor among a tile's neighbours.
func (d *draft) countNeighbours(p grid.Point) (walls, floor int) {
	for way := range directions {
		switch d.at(p.Neighbour(way)) {
		case '#':
			walls++
		case '.':
			floor++
		}
	}
	return walls, floor
}

// isDeadEnd reports whether p is a dead end, or a wall that would become one.
func (d *draft) isDeadEnd(p grid.Point) bool {
	walls, floor := d.countNeighbours(p)
	return (d.at(p) == '.' || d.at(p) == '#') && walls == 3 && floor == 1
}

// isCorridor reports whether p is bare floor between two facing walls, with bare floor at both ends.
func (d *draft) isCorridor(p grid.Point) bool {
	walls, floor := d.countNeighbours(p)
	n := p.Neighbours()
	return d.at(p) == '.' && walls == 2 && floor == 2 && d.at(n[0]) == d.at(n[1])
}

// isOutOfTheWay reports whether p is out of the way: a dead end, or in a room with nothing next to it.
func (d *draft) isOutOfTheWay(p grid.Point) bool {
	walls, floor := d.countNeighbours(p)
	return d.isDeadEnd(p) || d.at(p) == '.' && walls+floor == 4 && d.inRoom(p)
}

// inRoom reports whether p is part of a square of four tiles of bare floor.
func (d *draft) inRoom(p grid.Point) bool {
	n := p.Neighbours()
	for _, vertical := range n[:2] {
		for _, horizontal := range n[2:] {
			if d.at(vertical) == '.' && d.at(horizontal) == '.' && d.tiles[vertical.Y][horizontal.X] == '.' {
				return true
			}
		}
	}
	return false
}

// avoidable reports whether spikes on p and its images leave a way round them to everything else.
func (d *draft) avoidable(p grid.Point) bool {
	if walls, floor := d.countNeighbours(p); d.at(p) != '.' || floor < 2 || walls+floor < 4 {
		return false
	}
	safe := d.safe
	for range d.fold {
		safe.Remove(p)
		p = d.image(p)
	}
	if bypassed(&safe, p) {
		return true
	}
	for start := range safe.All() {
		return grid.Flood(&safe, start) == safe
	}
	return false
}

// bypassed reports whether p's safe neighbours are joined by way of its corners, as in most of a room,
// which spares a flood of the whole map.
func bypassed(safe *grid.Set, p grid.Point) bool {
	n := p.Neighbours()
	sides, corners := 0, 0
	for _, side := range n {
		if safe.Has(side) {
			sides++
		}
	}
	for _, vertical := range n[:2] {
		for _, horizontal := range n[2:] {
			if safe.Has(vertical) && safe.Has(horizontal) && safe.Has(grid.Point{X: horizontal.X, Y: vertical.Y}) {
				corners++
			}
		}
	}
	return corners >= sides-1
}
