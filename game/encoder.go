package game

// Encoder turns one seat's views of one match into arrays, and numbers into its actions, for machine
// learning. It is shown the views of the steps in which its seat acts, and perhaps the last view of the
// match, so it knows no more than a bot does. It may remember them. Like an engine it is pure.
//
// An action is a list of heads, each of which makes one of a fixed number of choices. Choice 0 is always
// allowed, and an action of nothing but 0s passes.
type Encoder[V, A any] interface {
	// Spaces gives the shapes of the arrays. They depend only on the rules and the number of seats.
	Spaces() Spaces
	// Observe writes the parts of the observation one after another, as numbers from -1 to 1. In mask,
	// which has the choices of each head one after another, it marks those that are allowed. Both start
	// as zeros, and choice 0 needs no mark.
	Observe(view *V, observation []float32, mask []bool)
	// Act makes the action for the view that was last observed, from an allowed choice for each head.
	// into is zero, and may be left pointing to memory that the encoder reuses.
	Act(view *V, choices []int, into *A)
	// Imitate sets the choices that come nearest to a bot's action on the view that was last observed.
	// They start as 0, and one that is not allowed becomes 0 again.
	Imitate(view *V, action *A, choices []int)
}

// Spaces describes an Encoder's arrays. The rulebook explains each part, under its name.
type Spaces struct {
	Observation []Part  `json:"observation"`
	Action      []Heads `json:"action"`
}

// Part is a named stretch of an observation.
type Part struct {
	Name string `json:"name"`
	// Shape has the size of each dimension. The last one varies fastest.
	Shape []int `json:"shape"`
}

// Size is the number of values in the part.
func (p Part) Size() int {
	size := 1
	for _, n := range p.Shape {
		size *= n
	}
	return size
}

// Heads is a named run of like heads, such as one for each unit.
type Heads struct {
	Name string `json:"name"`
	// Count is the number of heads, and Choices how many each has.
	Count   int `json:"count"`
	Choices int `json:"choices"`
	// Of, optional, names a part of the observation that has a row for each of these heads, so that one
	// network can serve them all.
	Of string `json:"of,omitempty"`
}
