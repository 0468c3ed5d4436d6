package env

import (
	"unsafe"

	"github.com/bout-arena/bout/internal/engine"
)

// Arrays are what the caller and an Env exchange. Each has a row for each of the caller's seats.
type Arrays struct {
	// Actions is read by Step, and NextSeeds by Reset, which looks at the first row of each match.
	Actions, NextSeeds []int64

	// Observations stay as they were while their seat is not to act. Masks then allow only a pass.
	Observations []float32
	Masks, ToAct []bool
	// Expert holds the expert's choices, or 0s.
	Expert  []int64
	Rewards []float32
	// Seeds are those of the matches.
	Seeds, Seats []int64
	// Terminated marks the step that ended a match. Outcomes, Scores and Forfeits are 0 in any other.
	Terminated       []bool
	Outcomes, Scores []float64
	// Forfeits marks a match in which an opponent forfeited.
	Forfeits []bool

	// Places says where each array lies.
	Places []Place
}

// Place says where an array lies in memory, in numpy's terms.
type Place struct {
	Name   string `json:"name"`
	Type   string `json:"dtype"`
	Shape  []int  `json:"shape"`
	Offset int    `json:"offset"`
}

// cacheLine is the alignment of each array.
const cacheLine = 64

// planner places arrays one after another, before there is memory for them.
type planner struct {
	places []Place
	size   int
	// binds points each slice at its place.
	binds []func(memory []byte)
}

func plan[T any](p *planner, array *[]T, name, dtype string, shape ...int) {
	offset, count := p.size, 1
	for _, n := range shape {
		count *= n
	}
	p.places = append(p.places, Place{Name: name, Type: dtype, Shape: shape, Offset: offset})
	p.size += (count*int(unsafe.Sizeof(*new(T))) + cacheLine - 1) / cacheLine * cacheLine
	p.binds = append(p.binds, func(memory []byte) { *array = unsafe.Slice((*T)(unsafe.Pointer(&memory[offset])), count) })
}

func (a *Arrays) allocate(rows int, layout *engine.Layout, allocate func(size int) ([]byte, error)) error {
	p, heads := new(planner), len(layout.Choices)
	plan(p, &a.Actions, "action", "int64", rows, heads)
	plan(p, &a.NextSeeds, "next_seed", "int64", rows)
	plan(p, &a.Observations, "observation", "float32", rows, layout.ObservationSize)
	plan(p, &a.Masks, "action_mask", "int8", rows, layout.MaskSize)
	plan(p, &a.ToAct, "to_act", "bool", rows)
	plan(p, &a.Expert, "expert", "int64", rows, heads)
	plan(p, &a.Rewards, "reward", "float32", rows)
	plan(p, &a.Seeds, "seed", "int64", rows)
	plan(p, &a.Seats, "seat", "int64", rows)
	plan(p, &a.Terminated, "terminated", "bool", rows)
	plan(p, &a.Outcomes, "outcome", "float64", rows)
	plan(p, &a.Scores, "score", "float64", rows)
	plan(p, &a.Forfeits, "forfeit", "bool", rows)
	memory, err := allocate(p.size)
	if err != nil {
		return err
	}
	for _, bind := range p.binds {
		bind(memory)
	}
	a.Places = p.places
	return nil
}
