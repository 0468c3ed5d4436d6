package vinyl

import (
	"math/bits"

	"github.com/bout-arena/bout/games/vinyl/internal/geom"
)

// radar rules out contacts with all eight ships at once, which spares nearly every exact test. It
// may report a ship that is not quite in range, but never misses one that is. Whatever moves,
// docks or destroys a ship during contacts scans again.
//
// Each ship has a byte, its lane, in each word. The low seven bits of a lane hold the ship's column
// or row on a grid of 128 cells a side, so sums wrap round just as the world does. The top bit
// takes carries, and stands for the ship in a set.
type radar struct {
	columns, rows uint64
	alive, flying shipSet
}

const (
	gridCells = 128
	cellSize  = WorldSize / gridCells
	eachLane  = 0x0101010101010101
	cellBits  = (gridCells - 1) * eachLane
	topBits   = gridCells * eachLane
)

// shipSet holds ships by their places in State.ships.
type shipSet uint64

func lane(index int) uint { return 8 * uint(index) % 64 }

func only(index int) shipSet { return gridCells << lane(index) }

func after(index int) shipSet { return topBits &^ (only(index)<<1 - 1) }

func fleetOf(seat int) shipSet { return topBits >> 32 << lane(seat*ShipsPerSeat) }

func (set shipSet) first() (index int, found bool) {
	return bits.TrailingZeros64(uint64(set)) / 8, set != 0
}

// cell is a place on the grid. Its numbers count modulo gridCells.
type cell struct{ column, row uint64 }

func cellOf(p geom.Vec) cell {
	return cell{uint64(int64(p.X+WorldSize/2)) / cellSize, uint64(int64(p.Y+WorldSize/2)) / cellSize}
}

// span is the most cells by which two things that touch can differ on either axis.
type span uint8

// spanOf adds a unit to the sum of the radii, which covers the rounding in cellOf.
func spanOf(radii float64) span { return span(min((int64(radii)+1)/cellSize+1, gridCells/2)) }

// nearStation is true within the span of a station, and of the two other points half a world from one.
func (c cell) nearStation(s span) bool {
	const period = gridCells / 2
	shift := uint64(s) + period/2
	return max((c.column+shift)%period, (c.row+shift)%period) <= 2*uint64(s)
}

func (r *radar) scan(ships *[shipCount]ship) {
	var columns, rows uint64
	var alive, flying shipSet
	for i := shipCount - 1; i >= 0; i-- {
		sh := &ships[i]
		at := cellOf(sh.p)
		columns, rows, alive, flying = columns<<8|at.column, rows<<8|at.row, alive<<8, flying<<8
		if sh.alive {
			alive |= only(0)
			if !sh.docked {
				flying |= only(0)
			}
		}
	}
	*r = radar{columns & cellBits, rows & cellBits, alive, flying}
}

func (r *radar) cellOfShip(index int) cell {
	return cell{r.columns >> lane(index), r.rows >> lane(index)}
}

// near finds the ships within a span of a cell. Its other bits mean nothing: mask it with a set.
func (r *radar) near(c cell, s span) shipSet {
	// A lane that, once shifted, exceeds the width borrows the top bit.
	width := (gridCells + min(2*uint64(s), gridCells-1)) * eachLane
	columns := r.columns + (uint64(s)-c.column)%gridCells*eachLane
	rows := r.rows + (uint64(s)-c.row)%gridCells*eachLane
	return shipSet((width - columns&cellBits) & (width - rows&cellBits))
}
