package mygame

import (
	"slices"

	"github.com/bout-arena/bout/game"
)

// encoder gives the Python package its arrays, and the rulebook's "Learning" explains them. It is optional:
// to go without, delete this file and NewEncoder in def.go.
type encoder struct{ rules Rules }

const (
	// sight is how far the window reaches from the painter, and side is its width.
	sight, side = 3, 2*sight + 1
	selfSize    = 5
)

// The planes of the window.
const (
	ownPaint = iota
	rivalPaint
	offFloor
	rivalPainter
	crate
	ownBalloon
	planes
)

func newEncoder(setup game.Setup[Rules]) game.Encoder[View, Action] { return encoder{setup.Rules} }

func (encoder) Spaces() game.Spaces {
	return game.Spaces{
		Observation: []game.Part{{Name: "self", Shape: []int{selfSize}}, {Name: "window", Shape: []int{planes, side, side}}},
		Action:      []game.Heads{{Name: "move", Count: 1, Choices: 1 + len(directions)}, {Name: "drop", Count: 1, Choices: 2}},
	}
}

// Observe shows the floor from the seat's own side: around its painter, and by "own" and "rival".
func (e encoder) Observe(view *View, observation []float32, mask []bool) {
	me, r := view.Painters[view.Seat], e.rules
	share := func(part, whole int) float32 { return min(float32(part)/float32(max(whole, 1)), 1) }
	copy(observation, []float32{share(view.Turn, r.Turns), share(me.X, r.Width), share(me.Y, r.Height), share(me.Soaked, r.Soak), share(view.Carrying, 5)})

	mark := func(plane int, t Tile, value float32) {
		if x, y := t.X-me.X+sight, t.Y-me.Y+sight; 0 <= x && x < side && 0 <= y && y < side {
			observation[selfSize+(plane*side+y)*side+x] = value
		}
	}
	for y := me.Y - sight; y <= me.Y+sight; y++ {
		for x := me.X - sight; x <= me.X+sight; x++ {
			switch t := (Tile{x, y}); {
			case !r.onFloor(t):
				mark(offFloor, t, 1)
			case view.Floor[y][x] == view.Seat:
				mark(ownPaint, t, 1)
			case view.Floor[y][x] != bare:
				mark(rivalPaint, t, 1)
			}
		}
	}
	for seat, painter := range view.Painters {
		if seat != view.Seat {
			mark(rivalPainter, painter.Tile, 1)
		}
	}
	for _, t := range view.Crates {
		mark(crate, t, 1)
	}
	for _, balloon := range view.Balloons {
		mark(ownBalloon, balloon.Tile, share(balloon.Fuse, r.Fuse))
	}

	// The mask has the choices of "move", and then those of "drop". Choice 0 of each is always allowed.
	for i, d := range directions {
		mask[1+i] = me.Soaked == 0 && r.onFloor(me.towards(d))
	}
	mask[1+len(directions)+1] = me.Soaked == 0 && view.Carrying > 0
}

func (encoder) Act(_ *View, choices []int, into *Action) {
	if choices[0] > 0 {
		into.Move = directions[choices[0]-1]
	}
	into.Drop = choices[1] == 1
}

// Imitate is the reverse of Act, so that a house bot can be a teacher.
func (encoder) Imitate(_ *View, action *Action, choices []int) {
	choices[0] = 1 + slices.Index(directions, action.Move)
	if action.Drop {
		choices[1] = 1
	}
}
