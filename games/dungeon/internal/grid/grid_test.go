package grid

import (
	"math/rand/v2"
	"testing"
)

func abs(n int) int { return max(n, -n) }

func sign(n int) int { return min(max(n, -1), 1) }

// clearLine is the rulebook's definition.
func clearLine(walls *Set, a, b Point) bool {
	dx, dy := int(b.X)-int(a.X), int(b.Y)-int(a.Y)
	nx, ny, sx, sy := abs(dx), abs(dy), sign(dx), sign(dy)
	x, y := int(a.X), int(a.Y)
	for i, j := 0, 0; i < nx || j < ny; {
		d := (2*i+1)*ny - (2*j+1)*nx
		if d == 0 && walls.Has(At(x+sx, y)) && walls.Has(At(x, y+sy)) {
			return false
		}
		if d <= 0 {
			x, i = x+sx, i+1
		}
		if d >= 0 {
			y, j = y+sy, j+1
		}
		if walls.Has(At(x, y)) {
			return false
		}
	}
	return true
}

func ruleOfSight(walls, floor *Set, from Point, reach int) (seen Set) {
	near := func(p Point) bool { return abs(int(p.X)-int(from.X))+abs(int(p.Y)-int(from.Y)) <= reach }
	for p := range floor.All() {
		if !near(p) || !clearLine(walls, from, p) {
			continue
		}
		seen.Add(p)
		for _, n := range p.Neighbours() {
			if walls.Has(n) && near(n) {
				seen.Add(n)
			}
		}
	}
	return seen
}

// cave returns a random enclosed map, and a tile of its floor.
func cave(rng *rand.Rand) (walls, floor Set, inside Point) {
	sides := []int{3, 5, 9, 20, Max}
	width, height, density := sides[rng.IntN(len(sides))], sides[rng.IntN(len(sides))], rng.IntN(50)
	inside = At(1+rng.IntN(width-2), 1+rng.IntN(height-2))
	for y := range height {
		for x := range width {
			if p := At(x, y); p != inside && (x == 0 || y == 0 || x == width-1 || y == height-1 || rng.IntN(100) < density) {
				walls.Add(p)
			} else {
				floor.Add(p)
			}
		}
	}
	return walls, floor, inside
}

func TestSightFollowsTheRule(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for i := range 4000 {
		walls, floor, from := cave(rng)
		reach := []int{0, 1, 2, 5, 10, 31, 1000000}[i%7]
		var got Set
		Sight(&got, &walls, from, reach)
		if want := ruleOfSight(&walls, &floor, from, reach); got != want {
			t.Fatalf("cave %d, from %v with reach %d:\n got %x\nwant %x", i, from, reach, got, want)
		}
	}
}

func TestFloodReachesWhatAWalkDoes(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for i := range 500 {
		_, floor, start := cave(rng)
		var want Set
		var walk func(Point)
		walk = func(p Point) {
			if floor.Has(p) && !want.Has(p) {
				want.Add(p)
				for _, n := range p.Neighbours() {
					walk(n)
				}
			}
		}
		walk(start)
		if got := Flood(&floor, start); got != want {
			t.Fatalf("cave %d: reached %d tiles from %v, want %d", i, got.Count(), start, want.Count())
		}
	}
}
