package vinyl

import (
	"math"

	"github.com/bout-arena/bout/games/vinyl/internal/geom"
)

// radar rules out contacts with all eight ships at once, which spares nearly every exact test. It
// may report a ship that is not quite in range, but never misses one that is.
//
// Each ship has a byte, its lane, in each word. The low seven bits of a lane hold the ship's column
// or row on a grid of 128 cells a side, so sums wrap round just as the world does. The top bit
// takes carries, and stands for the ship in a set.
type radar struct {
	columns, rows uint64
	alive, flying shipSet
}

type shipSet uint64

const (
	gridCells = 128
	cellSize  = WorldSize / gridCells
	eachLane  = 0x0101010101010101
	cellBits  = (gridCells - 1) * eachLane
	topBits   = gridCells * eachLane
)

func only(index int) shipSet { return gridCells << (8 * uint(index) & 63) }

func cell(x float64) uint64 { return uint64(int64(x+WorldSize/2)) / cellSize % gridCells }

func (r *radar) scan(ships *[shipCount]ship) {
	var columns, rows uint64
	var alive, flying shipSet
	for i := shipCount - 1; i >= 0; i-- {
		sh := &ships[i]
		columns, rows = columns<<8|cell(sh.p.X), rows<<8|cell(sh.p.Y)
		alive, flying = alive<<8, flying<<8
		if sh.alive {
			alive |= only(0)
			if !sh.docked {
				flying |= only(0)
			}
		}
	}
	*r = radar{columns, rows, alive, flying}
}

// span gives the most cells by which two points less than reach apart can differ. The unit that it
// adds covers the rounding in cell.
func span(reach float64) uint64 { return min(uint64(int64(reach)+1)/cellSize+1, gridCells/2) }

// near returns the ships, living or not, that are within span cells of p on both axes.
func (r *radar) near(p geom.Vec, span uint64) shipSet {
	width := (gridCells + min(2*span, gridCells-1)) * eachLane
	return within(r.columns, span-cell(p.X), width) & within(r.rows, span-cell(p.Y), width) & topBits
}

// within sets the top bit of each lane that, once shifted, does not exceed the width.
func within(lanes, shift, width uint64) shipSet {
	return shipSet(width - (lanes+shift%gridCells*eachLane)&cellBits)
}

// nearStation is true whenever p is within reach of a station's centre, and seldom otherwise.
func nearStation(p geom.Vec, reach float64) bool {
	reach++ // for rounding
	return math.Abs(math.Abs(p.X)-stationOffset) < reach && math.Abs(math.Abs(p.Y)-stationOffset) < reach
}
