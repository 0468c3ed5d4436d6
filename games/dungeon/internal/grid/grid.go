// Package grid is the dungeon's geometry, which the engine and the house bots share.
package grid

import (
	"iter"
	"math/bits"
)

// Max is the longest side that a map may have, so that a row of tiles fits one word.
const Max = 64

// Point is a tile. X runs to the right and Y downward.
type Point struct{ X, Y int8 }

// At makes a Point of coordinates that are on the grid.
func At(x, y int) Point { return Point{int8(x), int8(y)} }

// Neighbours returns the tiles up, down, left and right of p, in that order.
func (p Point) Neighbours() [4]Point {
	return [4]Point{{p.X, p.Y - 1}, {p.X, p.Y + 1}, {p.X - 1, p.Y}, {p.X + 1, p.Y}}
}

var offsets = Point{}.Neighbours()

// Neighbour is p.Neighbours()[way], for hot loops: it stays in registers, which an array cannot.
func (p Point) Neighbour(way int) Point { return Point{p.X + offsets[way].X, p.Y + offsets[way].Y} }

// Index numbers the tiles in reading order, from 0 to Max*Max-1.
func (p Point) Index() int { return int(p.Y)*Max + int(p.X) }

// Bit is p's place within its row of a Set.
func (p Point) Bit() uint64 { return 1 << (p.X & (Max - 1)) }

// Set is a set of tiles: bit x of word y.
type Set [Max]uint64

// Has reports whether p is in the set.
func (s *Set) Has(p Point) bool { return s[p.Y&(Max-1)]&p.Bit() != 0 }

// Add puts p in the set.
func (s *Set) Add(p Point) { s[p.Y&(Max-1)] |= p.Bit() }

// Remove takes p out of the set.
func (s *Set) Remove(p Point) { s[p.Y&(Max-1)] &^= p.Bit() }

// Count returns the number of tiles in the set.
func (s *Set) Count() int {
	n := 0
	for _, row := range s {
		n += bits.OnesCount64(row)
	}
	return n
}

// All yields the tiles in reading order.
func (s *Set) All() iter.Seq[Point] {
	return func(yield func(Point) bool) {
		for y := range s {
			for row := s[y]; row != 0; row &= row - 1 {
				if !yield(At(bits.TrailingZeros64(row), y)) {
					return
				}
			}
		}
	}
}

// Grown returns row y of the set of tiles that are in s or neighbour one that is.
func (s *Set) Grown(y int) uint64 {
	row := s[y] | s[y]<<1 | s[y]>>1
	if y > 0 {
		row |= s[y-1]
	}
	if y < Max-1 {
		row |= s[y+1]
	}
	return row
}

// Flood returns the tiles that can be reached from start by steps onto tiles of open.
func Flood(open *Set, start Point) Set {
	var reached Set
	reached.Add(start)
	// stale has a bit for each row that may have more to reach.
	for stale := uint64(1)<<start.Y | 1<<start.Y>>1 | 1<<start.Y<<1; stale != 0; {
		y := bits.TrailingZeros64(stale)
		bit := uint64(1) << y
		stale &^= bit
		row := reached[y]
		for fresh := reached.Grown(y) & open[y] &^ row; fresh != 0; fresh = (fresh<<1 | fresh>>1) & open[y] &^ row {
			row |= fresh
		}
		if row != reached[y] {
			reached[y] = row
			stale |= bit>>1 | bit<<1
		}
	}
	return reached
}
