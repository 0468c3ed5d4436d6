package dungeon

import (
	"math/bits"
	"slices"

	"github.com/bout-arena/bout/games/dungeon/internal/grid"
)

// packedSets stores sets of tiles without their empty rows. Each is a word with a bit for each row that
// it has, and then those rows.
type packedSets []uint64

// setRef names a set in a packedSets. 0 names none.
type setRef uint32

// pack stores a set that lies within the rows from top to bottom.
func (p *packedSets) pack(set *grid.Set, top, bottom int) setRef {
	*p = append(*p, 0)
	ref := setRef(len(*p))
	for y := top; y <= bottom; y++ {
		if set[y] != 0 {
			*p = append(*p, set[y])
			(*p)[ref-1] |= 1 << y
		}
	}
	return ref
}

// addTo adds the tiles of a stored set to another.
func (p packedSets) addTo(set *grid.Set, ref setRef) {
	for rows := p[ref-1]; rows != 0; rows, ref = rows&(rows-1), ref+1 {
		set[bits.TrailingZeros64(rows)] |= p[ref]
	}
}

// sightCache holds what is seen from the tiles of one level that have been looked from. Walls never move.
type sightCache struct {
	level *level
	// byTile is in reading order.
	byTile []setRef
	sets   packedSets
}

// sightWords bounds a sightCache's sets, so that play allocates nothing. It is enough for about 100 tiles.
const sightWords = 512

func (c *sightCache) reset(l *level) {
	tiles := len(l.opening.solids)
	c.level, c.byTile, c.sets = l, slices.Grow(c.byTile[:0], tiles)[:tiles], slices.Grow(c.sets[:0], sightWords)
	clear(c.byTile)
}

// look adds to seen what an adventurer at from sees. A level has one reach, that of its match's rules.
func (c *sightCache) look(seen *grid.Set, l *level, from grid.Point, reach int) {
	if c.level != l || len(c.sets)+1+grid.Max > sightWords {
		c.reset(l)
	}
	ref := &c.byTile[int(from.Y)*l.opening.width+int(from.X)]
	if *ref == 0 {
		var sight grid.Set
		grid.Sight(&sight, &l.walls, from, reach)
		top, bottom := grid.Rows(from, reach)
		*ref = c.sets.pack(&sight, top, bottom)
	}
	c.sets.addTo(seen, *ref)
}
