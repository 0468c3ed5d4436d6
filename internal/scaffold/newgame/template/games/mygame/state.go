package mygame

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/game/wire"
)

// bare is the paint of a tile that has none.
const bare = -1

// position is all that changes in a match, secrets included. Replays store it, and the renderer draws it.
type position struct {
	Turn     int       `json:"turn" bout:"range=0..2000"`
	Floor    [][]int   `json:"floor" bout:"range=-1..3"`
	Painters []Painter `json:"painters"`
	Carrying []int     `json:"carrying" bout:"range=0..1000000"`
	Crates   []Tile    `json:"crates"`
	Balloons []Balloon `json:"balloons"`
}

type state struct {
	position
	rules Rules
	rng   rand.PCG
	seats []int
}

// emptyPosition has no nil list, which a bot would get as null.
func emptyPosition() position { return position{Crates: []Tile{}, Balloons: []Balloon{}} }

func newState(rules Rules, seats int, rng rand.PCG) (game.State[View, Action], error) {
	s := &state{position: emptyPosition(), rules: rules, rng: rng}
	for range rules.Height {
		s.Floor = append(s.Floor, slices.Repeat([]int{bare}, rules.Width))
	}
	east, south := rules.Width-1, rules.Height-1
	corners := []Tile{{0, 0}, {east, south}, {east, 0}, {0, south}}
	for seat, corner := range corners[:seats] {
		s.seats = append(s.seats, seat)
		s.Painters = append(s.Painters, Painter{Tile: corner})
		s.Carrying = append(s.Carrying, 1)
		s.Floor[corner.Y][corner.X] = seat
	}
	s.supply()
	return s, nil
}

// CopyFrom makes s an independent copy of src, random generator included.
func (s *state) CopyFrom(src *state) {
	*s = *src
	s.Floor = slices.Clone(src.Floor)
	for y, row := range s.Floor {
		s.Floor[y] = slices.Clone(row)
	}
	s.Painters, s.Carrying = slices.Clone(src.Painters), slices.Clone(src.Carrying)
	s.Crates, s.Balloons = slices.Clone(src.Crates), slices.Clone(src.Balloons)
}

// ToAct has every seat decide at once. For alternating turns, it would give one.
func (s *state) ToAct() []int {
	if s.Turn >= s.rules.Turns {
		return nil
	}
	return s.seats
}

// Result scores a point for each tile.
func (s *state) Result() game.Result {
	scores := make([]float64, len(s.seats))
	for _, row := range s.Floor {
		for _, paint := range row {
			if paint != bare {
				scores[paint]++
			}
		}
	}
	return game.Result{Scores: scores, Ranks: game.Ranks(len(scores), func(a, b int) bool { return scores[a] > scores[b] })}
}

// Explain, which is optional, says why the match has its result. Name any tie-break here.
func (s *state) Explain() string {
	tiles := slices.Sorted(slices.Values(s.Result().Scores))
	best, next := tiles[len(tiles)-1], tiles[len(tiles)-2]
	if best == next {
		return fmt.Sprintf("The best painters are level, on %.0f tiles.", best)
	}
	return fmt.Sprintf("The most paint on the floor wins, by %.0f tiles to %.0f.", best, next)
}

func (s *state) Position() any { return &s.position }

// Load serves the sim command and tests. It refuses whatever would make Step panic, and the tags do not.
func (s *state) Load(data []byte) error {
	p := emptyPosition()
	if err := wire.Unmarshal(data, &p); err != nil {
		return err
	}
	seats := len(s.seats)
	notSeat := func(n int) bool { return n < 0 || n >= seats }
	badRow := func(row []int) bool {
		return len(row) != s.rules.Width || slices.Max(row) >= seats
	}
	switch {
	case len(p.Floor) != s.rules.Height || slices.ContainsFunc(p.Floor, badRow):
		return fmt.Errorf("floor needs %d rows of %d tiles, each a seat or -1", s.rules.Height, s.rules.Width)
	case len(p.Painters) != seats || len(p.Carrying) != seats:
		return errors.New("painters and carrying need one item for each seat")
	case slices.ContainsFunc(p.Painters, func(p Painter) bool { return !s.rules.onFloor(p.Tile) }):
		return errors.New("painters must be on the floor")
	case slices.ContainsFunc(p.Crates, func(t Tile) bool { return !s.rules.onFloor(t) }):
		return errors.New("crates must be on the floor")
	case slices.ContainsFunc(p.Balloons, func(b Balloon) bool { return !s.rules.onFloor(b.Tile) || notSeat(b.Seat) }):
		return errors.New("balloons must be on the floor, and belong to a seat")
	}
	s.position = p
	return nil
}
