package champion

import "github.com/bout-arena/bout/games/dungeon/internal/grid"

// proofTiles is how many tiles must match their images before a symmetry that the rulebook does not
// promise is believed. Fewer can match by chance in a maze.
const proofTiles = 60

// symmetry says that a map of some size is unchanged by a half turn (fold 2) or a quarter turn (fold 4).
type symmetry struct{ width, height, fold int }

// lopsided claims nothing.
var lopsided = symmetry{grid.Max, grid.Max, 1}

func (s symmetry) image(t tile) tile {
	x, y := t.xy()
	if s.fold == 4 {
		return tileAt(s.width-1-y, x)
	}
	return tileAt(s.width-1-x, s.height-1-y)
}

// inside reports whether a tile is within the outer ring.
func (s symmetry) inside(t tile) bool {
	x, y := t.xy()
	return x > 0 && y > 0 && x < s.width-1 && y < s.height-1
}

// chooseSymmetry takes the map for a generated one until it is seen not to be, and then looks for any
// symmetry with enough proof.
func (c *chart) chooseSymmetry(teams int) {
	c.symmetry = symmetry{25, 25, 4}
	if teams == 2 {
		c.symmetry = symmetry{19, 19, 2}
	}
	if c.matches(c.symmetry) >= 0 {
		return
	}
	var right, bottom int
	for _, at := range c.known {
		x, y := at.xy()
		right, bottom = max(right, x), max(bottom, y)
	}
	c.symmetry = lopsided
	best := proofTiles - 1
	consider := func(s symmetry) {
		if n := c.matches(s); n > best {
			c.symmetry, best = s, n
		}
	}
	for height := bottom + 1; height <= min(2*bottom, grid.Max); height++ {
		for width := right + 1; width <= min(2*right, grid.Max); width++ {
			consider(symmetry{width, height, 2})
		}
	}
	for side := max(right, bottom) + 1; side <= min(2*max(right, bottom), grid.Max); side++ {
		consider(symmetry{side, side, 4})
	}
}

// matches counts the images of known tiles that agree with them, or returns -1 if one does not.
func (c *chart) matches(s symmetry) int {
	refuted, size := &c.refuted[s.fold/4], grid.At(s.width-1, s.height-1)
	if refuted.Has(size) {
		return -1
	}
	count := 0
	for _, at := range c.known {
		x, y := at.xy()
		fits := s.inside(at) || c.found[at] == wall && x < s.width && y < s.height
		for i, image := 1, at; fits && i < s.fold; i++ {
			if image = s.image(image); c.found[image] != unknown {
				fits = alike(c.found[at], c.found[image])
				count++
			}
		}
		if !fits {
			refuted.Add(size)
			return -1
		}
	}
	return count
}

// alike reports whether two known tiles may have started the round the same.
func alike(a, b thing) bool {
	a, b = min(a, b), max(a, b)
	return a == b || a == glimpsed && b != wall || a == bare && b.perishable()
}
