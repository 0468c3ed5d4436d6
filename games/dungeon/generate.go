package dungeon

import (
	"math/rand/v2"

	"github.com/bout-arena/bout/games/dungeon/internal/grid"
)

const (
	duelSide  = 19
	largeSide = 25

	// The share of walls inside the outer ring, in per cent.
	minWalls, maxWalls = 25, 45
)

// A draft is a map in the making. Every change is written to all of a tile's symmetric images.
type draft struct {
	rng *rand.Rand
	// side is the map's, and fold its number of images and of spawners.
	side, fold int
	// winged is true for three teams, whose map is a hall and four wings.
	winged bool
	tiles  [largeSide][largeSide]byte
	// safe holds the tiles that can be passed without crossing spikes.
	safe grid.Set
	// sites are the tiles that may be furnished, in random order.
	sites []grid.Point
	// steps holds each tile's distance from the nearest spawner.
	steps [largeSide][largeSide]int16
}

// generate draws maps until one has every property that the rulebook promises. Most have: only the
// share of walls and the distances are left to chance.
func generate(teams int, rng *rand.Rand) []string {
	d := draft{rng: rng, side: largeSide, fold: 4, winged: teams == 3}
	if teams == 2 {
		d.side, d.fold = duelSide, 2
	}
	// The counts are drawn once, so that drafts that fail do not bias them.
	stock := stock{chests: d.between(3, 5), vases: d.between(4, 7), doors: d.between(1, 3), spikes: d.between(2, 5)}
	for {
		d.carve()
		if d.furnish(stock) && d.wallsInProportion() {
			break
		}
	}
	rows := make([]string, d.side)
	for y := range rows {
		rows[y] = string(d.tiles[y][:d.side])
	}
	return rows
}

func (d *draft) between(least, most int) int { return least + d.rng.IntN(most-least+1) }

func (d *draft) at(p grid.Point) byte { return d.tiles[p.Y][p.X] }

// image returns the next of a tile's images, clockwise.
func (d *draft) image(p grid.Point) grid.Point {
	last := int8(d.side - 1)
	if d.fold == 2 {
		return grid.Point{X: last - p.X, Y: last - p.Y}
	}
	return grid.Point{X: last - p.Y, Y: p.X}
}

func (d *draft) set(p grid.Point, symbol byte) {
	for range d.fold {
		d.setOne(p, symbol)
		p = d.image(p)
	}
}

func (d *draft) setOne(p grid.Point, symbol byte) {
	d.tiles[p.Y][p.X] = symbol
	switch symbol {
	case '.', 'C', 'V', 'D':
		d.safe.Add(p)
	default:
		d.safe.Remove(p)
	}
}

func (d *draft) wallsInProportion() bool {
	walls, inner := 0, (d.side-2)*(d.side-2)
	for p := range d.interior().tiles {
		if d.at(p) == '#' {
			walls++
		}
	}
	return 100*walls >= minWalls*inner && 100*walls <= maxWalls*inner
}

// area is a rectangle of tiles, edges included.
type area struct{ left, top, right, bottom int }

func (a area) tiles(yield func(grid.Point) bool) {
	for y := a.top; y <= a.bottom; y++ {
		for x := a.left; x <= a.right; x++ {
			if !yield(grid.At(x, y)) {
				return
			}
		}
	}
}

func (d *draft) interior() area { return area{1, 1, d.side - 2, d.side - 2} }

// A square grid has no three-fold symmetry. Instead, three teams' ways lead through a hall whose four
// entrances are all six steps apart.
var (
	hall    = area{9, 9, 15, 15}
	wing    = area{1, 1, 15, 7}
	wingWay = area{12, 7, 12, 8}
)

// carve makes the floor: a few rooms, joined by a maze on the odd coordinates.
func (d *draft) carve() {
	for p := range (area{0, 0, d.side - 1, d.side - 1}).tiles {
		d.tiles[p.Y][p.X] = '#'
	}
	d.safe = grid.Set{}
	maze, rooms := d.interior(), d.between(3, 4)
	if d.winged {
		maze, rooms = wing, d.between(2, 3)
		d.open(hall)
		d.open(wingWay)
	}
	for range rooms {
		width, height := 2*d.between(1, 2), 2*d.between(1, 2)
		left, top := 1+2*d.between(0, (maze.right-1-width)/2), 1+2*d.between(0, (maze.bottom-1-height)/2)
		d.open(area{left, top, left + width, top + height})
	}
	d.listSites(maze)
	d.connect()
	if d.winged {
		d.listSites(wing, hall)
	}
}

func (d *draft) open(a area) {
	for p := range a.tiles {
		d.set(p, '.')
	}
}

// listSites leaves out the centre, which is its own image.
func (d *draft) listSites(areas ...area) {
	d.sites = d.sites[:0]
	for _, a := range areas {
		for p := range a.tiles {
			if d.image(p) != p {
				d.sites = append(d.sites, p)
			}
		}
	}
	d.rng.Shuffle(len(d.sites), func(i, j int) { d.sites[i], d.sites[j] = d.sites[j], d.sites[i] })
}

// loopOdds is the chance, one in so many, that a wall between two joined cells is opened all the same.
const loopOdds = 24

// connect joins the cells among the sites by Kruskal's algorithm, with a few loops to spare.
func (d *draft) connect() {
	cells := newDisjointSets()
	link := func(gap grid.Point) {
		for range d.fold {
			a, b := cellsBeside(gap)
			cells[cells.root(a)] = cells.root(b)
			d.setOne(a, '.')
			d.setOne(gap, '.')
			d.setOne(b, '.')
			gap = d.image(gap)
		}
	}
	for _, p := range d.sites {
		if (p.X+p.Y)%2 == 1 && d.at(p) == '.' {
			link(p)
		}
	}
	for _, p := range d.sites {
		if (p.X+p.Y)%2 == 1 && d.at(p) == '#' {
			if a, b := cellsBeside(p); cells.root(a) != cells.root(b) || d.rng.IntN(loopOdds) == 0 {
				link(p)
			}
		}
	}
}

// cellsBeside returns the two cells on either side of a tile that has one even coordinate.
func cellsBeside(gap grid.Point) (a, b grid.Point) {
	countNeighbours := gap.Neighbours()
	if gap.Y%2 == 0 {
		return countNeighbours[0], countNeighbours[1]
	}
	return countNeighbours[2], countNeighbours[3]
}

const cellsPerSide = largeSide / 2

// disjointSets holds disjoint sets of cells: each cell's parent.
type disjointSets [cellsPerSide * cellsPerSide]uint8

func newDisjointSets() (f disjointSets) {
	for i := range f {
		f[i] = uint8(i)
	}
	return f
}

func (f *disjointSets) root(cell grid.Point) uint8 {
	i := uint8(cell.Y/2)*cellsPerSide + uint8(cell.X/2)
	for f[i] != i {
		f[i] = f[f[i]]
		i = f[i]
	}
	return i
}
