package champion

import "github.com/bout-arena/bout/games/galapagos"

// spot is an index into board.squares.
type spot = int32

// ground is what a square holds.
type ground uint8

const (
	open ground = iota
	sea
	planted
	taken
)

type square struct {
	ground ground
	// nest is true under an egg. Whoever stays there is in a stack when it hatches.
	nest bool
	// threatCount is how many of threats are in use.
	threatCount uint8
	// threats are the hardest biters that can reach the square next turn, as indexes of foes.
	threats [4]uint16
	// index is that of the plant, or of the oldest unit.
	index int32
	// seen is the flood that last came here.
	seen uint32
}

// board is the island with a rim of sea, so that every square of it has four neighbours.
type board struct {
	squares, blank []square
	stride         spot
	sides          [4]spot

	// The latest flood: the squares that it walked, nearest first, and the things that it met beside them.
	walked, met []step
	floods      uint32
	// effort counts the work done so far, in squares visited. It is the champion's clock.
	effort int
}

// step is a square that a flood came to from walked[from], which is distance-1 moves from its start.
type step struct {
	at             spot
	from, distance int32
}

func newBoard(r *galapagos.Rules) board {
	stride := spot(r.MapWidth + 2)
	b := board{stride: stride, sides: [4]spot{1, stride, -1, -stride}}
	b.blank = make([]square, int(stride)*(r.MapHeight+2))
	b.squares = make([]square, len(b.blank))
	for i := range b.blank {
		if x, y := b.place(spot(i)); x < 0 || y < 0 || x == r.MapWidth || y == r.MapHeight {
			b.blank[i].ground = sea
		}
	}
	return b
}

func (b *board) clear() {
	const squaresPerEffort = 16
	copy(b.squares, b.blank)
	b.floods = 0
	b.effort += len(b.squares) / squaresPerEffort
}

func (b *board) spot(x, y int) spot { return spot(y+1)*b.stride + spot(x+1) }

func (b *board) place(at spot) (x, y int) { return int(at%b.stride) - 1, int(at/b.stride) - 1 }

// apart is the number of moves between two squares with nothing in the way.
func (b *board) apart(from, to spot) int {
	x, y := b.place(from)
	x2, y2 := b.place(to)
	return abs(x-x2) + abs(y-y2)
}

func (b *board) adjacent(from, to spot) bool {
	gap := abs(int(from - to))
	return gap == 1 || gap == int(b.stride)
}

// flood walks outwards for up to so many moves, over no more than about sight squares.
func (b *board) flood(start spot, moves, sight int) {
	b.floods++
	squares, mark := b.squares, b.floods
	walked, met := b.walked[:0], b.met[:0]
	walked = append(walked, step{at: start})
	squares[start].seen = mark
	for i := 0; i < len(walked); i++ {
		here := walked[i]
		onwards := int(here.distance) < moves && len(walked) < sight
		for _, side := range &b.sides {
			sq := &squares[here.at+side]
			if sq.seen == mark {
				continue
			}
			sq.seen = mark
			next := step{here.at + side, int32(i), here.distance + 1}
			if sq.ground >= planted {
				met = append(met, next)
			} else if sq.ground == open && onwards {
				walked = append(walked, next)
			}
		}
	}
	b.walked, b.met = walked, met
	b.effort += len(walked) + len(met) + 1
}

// route lists the squares from the start of the latest flood to a step of it, both included.
func (b *board) route(to step, into []spot) []spot {
	into = append(into[:0], make([]spot, to.distance+1)...)
	for into[to.distance] = to.at; to.distance > 0; into[to.distance] = to.at {
		to = b.walked[to.from]
	}
	return into
}

// crowding counts the squares of the eight around a square that cannot be walked on.
func (b *board) crowding(at spot) (blocked int) {
	for _, side := range [...]spot{-b.stride - 1, -b.stride, -b.stride + 1, -1, 1, b.stride - 1, b.stride, b.stride + 1} {
		if b.squares[at+side].ground != open {
			blocked++
		}
	}
	return blocked
}

func abs(n int) int { return max(n, -n) }
