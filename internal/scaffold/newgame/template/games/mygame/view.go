package mygame

import "slices"

// View is what a bot is shown. The starters' types, in every language, are generated from the tags.
type View struct {
	Turn     int       `json:"turn" doc:"turns played so far"`
	Seat     int       `json:"seat" doc:"your place in painters, and your paint's number in floor"`
	Floor    [][]int   `json:"floor" doc:"floor[y][x] is the seat whose paint covers that tile, or -1"`
	Painters []Painter `json:"painters" doc:"by seat"`
	Crates   []Tile    `json:"crates" doc:"each holds a balloon"`
	Carrying int       `json:"carrying" doc:"balloons in your hands"`
	Balloons []Balloon `json:"balloons" doc:"those that you have dropped; your rivals' are hidden"`
}

// Action is a bot's answer. The zero Action passes.
type Action struct {
	Move Direction `json:"move,omitempty" doc:"leave it out to stay"`
	Drop bool      `json:"drop,omitempty" doc:"leave a balloon on your tile, before the move"`
}

// Direction is a way to move.
type Direction string

// North is towards y = 0, and West towards x = 0.
const (
	North Direction = "north"
	East  Direction = "east"
	South Direction = "south"
	West  Direction = "west"
)

var directions = []Direction{North, East, South, West}

// Choices makes the platform refuse any other word, and gives the starters an enum.
func (Direction) Choices() []string { return []string{"north", "east", "south", "west"} }

// Tile is a place on the floor.
type Tile struct {
	X int `json:"x" doc:"from 0 in the west"`
	Y int `json:"y" doc:"from 0 in the north"`
}

// Painter is a seat's piece.
type Painter struct {
	Tile
	Soaked int `json:"soaked" bout:"range=0..100" doc:"turns that it must still miss"`
}

// Balloon has been dropped, and will burst.
type Balloon struct {
	Tile
	Seat int `json:"seat" doc:"who dropped it"`
	Fuse int `json:"fuse" bout:"range=1..100" doc:"turns until it bursts; 1 is at the end of this one"`
}

// View is the one place that decides what a seat may know. It copies, as a house bot may change its view.
func (s *state) View(seat int, into *View) {
	*into = View{
		Turn:     s.Turn,
		Seat:     seat,
		Floor:    make([][]int, len(s.Floor)),
		Painters: slices.Clone(s.Painters),
		Crates:   slices.Clone(s.Crates),
		Carrying: s.Carrying[seat],
		Balloons: slices.DeleteFunc(slices.Clone(s.Balloons), func(b Balloon) bool { return b.Seat != seat }),
	}
	for y, row := range s.Floor {
		into.Floor[y] = slices.Clone(row)
	}
}

func (t Tile) towards(d Direction) Tile {
	switch d {
	case North:
		t.Y--
	case East:
		t.X++
	case South:
		t.Y++
	case West:
		t.X--
	}
	return t
}

// distance counts moves.
func (t Tile) distance(to Tile) int { return max(t.X-to.X, to.X-t.X) + max(t.Y-to.Y, to.Y-t.Y) }
