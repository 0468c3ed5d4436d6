package grid

// Sight adds to seen what an adventurer at from sees: the tiles within reach to which the line is
// clear, and the walls within reach beside them. walls must enclose from.
func Sight(seen, walls *Set, from Point, reach int) {
	var lit Set
	Light(&lit, walls, from, reach)
	top, bottom := Rows(from, reach)
	for y := top; y <= bottom; y++ {
		if near := lit.Grown(y); near != 0 {
			seen[y] |= lit[y] | near&walls[y]&Within(from, reach, y)
		}
	}
}

// Rows returns the first and the last row that hold a tile within reach of from.
func Rows(from Point, reach int) (top, bottom int) {
	return max(int(from.Y)-reach, 0), min(int(from.Y)+reach, Max-1)
}

// Within returns row y, which is one of Rows, of the set of tiles within reach of from.
func Within(from Point, reach, y int) uint64 {
	spare := reach - max(y-int(from.Y), int(from.Y)-y)
	left, right := max(int(from.X)-spare, 0), min(int(from.X)+spare, Max-1)
	return ^uint64(0) >> (Max - 1 - right + left) << left
}

// Light adds to lit the tiles within reach of from that are not walls and to which the line between
// the centres is clear. walls must enclose from.
func Light(lit, walls *Set, from Point, reach int) {
	lit.Add(from)
	q := quadrant{lit: lit, walls: walls, x: int(from.X), y: int(from.Y), reach: reach}
	for _, signs := range [4][2]int{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}} {
		q.sx, q.sy = signs[0], signs[1]
		q.sweep(1, bearing{0, 1}, bearing{1, 1})
	}
}

// A quadrant casts shadows outward, one diagonal of equally distant tiles at a time, which visits
// only what is seen.
//
// A line towards the offset (i, j) has the bearing j/(i+j). Tile j of the diagonal at distance d has
// its centre at j/d and two corners at (2j±1)/2d, which it shares with the next tiles of the diagonal.
// So a run of open tiles lets through exactly the bearings between its outer corners, those included:
// a line may graze one wall, but not pass between two.
type quadrant struct {
	lit, walls          *Set
	x, y, sx, sy, reach int
}

// bearing is the fraction num/den.
type bearing struct{ num, den int }

func (a bearing) below(b bearing) bool { return a.num*b.den < b.num*a.den }

// sweep follows the lines with bearings from low to high, which are clear up to distance d.
func (q *quadrant) sweep(d int, low, high bearing) {
	for first := 0; d <= q.reach; d++ {
		for (bearing{2*first + 1, 2 * d}).below(low) {
			first++
		}
		start, open, j := low, false, first
		for ; !high.below(bearing{2*j - 1, 2 * d}); j++ {
			tile := At(q.x+q.sx*(d-j), q.y+q.sy*j)
			corner := bearing{2*j - 1, 2 * d}
			if q.walls.Has(tile) {
				if open {
					q.sweep(d+1, start, corner)
				}
				open = false
				continue
			}
			if !open && j > first {
				start = corner
			}
			open = true
			if centre := (bearing{j, d}); !centre.below(low) && !high.below(centre) {
				q.lit.Add(tile)
			}
		}
		if !open {
			return
		}
		low = start
	}
}
