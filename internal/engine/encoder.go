package engine

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine/codec"
)

// Encoder is a game.Encoder, bound to its seat's view and action. Its methods run the game's code, so
// the caller defers Recover.
type Encoder interface {
	Spaces() game.Spaces
	// SetView replaces the seat's view with one in JSON.
	SetView(data []byte) error
	// Observe fills arrays of zeros from the seat's view.
	Observe(observation []float32, mask []bool)
	// Act sets the seat's action, which has been cleared.
	Act(choices []int)
	// Imitate fills zeros with the choices nearest to the seat's action.
	Imitate(choices []int)
}

// CheckEncoder refuses a game that has no encoding for machine learning.
func (g *Game) CheckEncoder() error {
	if g.HasEncoder {
		return nil
	}
	lack := "its definition has no NewEncoder"
	if g.Dir != "" {
		lack = `the features in its game.toml lack "encoder"`
	}
	return fmt.Errorf("%s has no observations or action space, since %s; ask its authors for one", g.Name, lack)
}

// NewEncoder makes the encoder of a seat, in a game that has one.
func NewEncoder(seat Seat, setup Setup) Encoder { return seat.Encoder(setup) }

func (s *seat[R, V, A]) Encoder(setup Setup) Encoder {
	return &encoder[R, V, A]{seat: s, typed: s.state.rules.def.NewEncoder(s.setup(setup))}
}

type encoder[R, V, A any] struct {
	seat  *seat[R, V, A]
	typed game.Encoder[V, A]
}

func (e *encoder[R, V, A]) Spaces() game.Spaces { return e.typed.Spaces() }
func (e *encoder[R, V, A]) Imitate(choices []int) {
	e.typed.Imitate(&e.seat.view, e.seat.action, choices)
}

func (e *encoder[R, V, A]) SetView(data []byte) error {
	e.seat.view = *new(V)
	return codec.Decode(data, &e.seat.view, codec.Options{Root: "view"})
}

func (e *encoder[R, V, A]) Observe(observation []float32, mask []bool) {
	e.typed.Observe(&e.seat.view, observation, mask)
}

func (e *encoder[R, V, A]) Act(choices []int) {
	e.typed.Act(&e.seat.view, choices, e.seat.action)
	e.seat.dropUntypedPrivate()
}

// RemoteSeat returns a seat of a match that is played elsewhere, under the rules that its bot was sent.
// It has no position to observe: its Encoder is given the views.
func (g *Game) RemoteSeat(publicRules []byte, number, seats int) (Seat, error) {
	if err := g.CheckSeats(seats); err != nil {
		return nil, err
	}
	if number < 0 || number >= seats {
		return nil, fmt.Errorf("seat must be from 0 to %d, not %d", seats-1, number)
	}
	rules := g.NewRules(StandardPreset)
	if err := rules.DecodePublic(publicRules); err != nil {
		return nil, fmt.Errorf("rules: %w", err)
	}
	return rules.WithoutPosition(seats).Seat(number), nil
}

func (r *rules[R, V, A]) WithoutPosition(seats int) State { return r.wrap(nil, seats, rand.PCG{}) }

// Layout is the flat form of a game.Spaces.
type Layout struct {
	game.Spaces
	// ObservationSize and MaskSize are the lengths of the arrays.
	ObservationSize, MaskSize int
	// Choices holds each head's number of choices, and Offsets the place of its choice 0 in the mask.
	Choices, Offsets []int
	// emptyMask allows only a pass.
	emptyMask []bool
}

// NewLayout flattens spaces, and refuses those that are not well formed.
func NewLayout(spaces game.Spaces) (*Layout, error) {
	l := &Layout{Spaces: spaces}
	rows := map[string]int{}
	for _, part := range spaces.Observation {
		if part.Name == "" || rows[part.Name] > 0 || len(part.Shape) == 0 || slices.Min(part.Shape) < 1 {
			return nil, fmt.Errorf("the part %q of the observation needs a name of its own, and a Shape of sizes from 1", part.Name)
		}
		rows[part.Name] = part.Shape[0]
		l.ObservationSize += part.Size()
	}
	named := map[string]bool{"": true}
	for _, heads := range spaces.Action {
		if named[heads.Name] || heads.Count < 1 || heads.Choices < 1 {
			return nil, fmt.Errorf("the heads %q need a name of their own, and a Count and Choices from 1", heads.Name)
		}
		if heads.Of != "" && rows[heads.Of] != heads.Count {
			return nil, fmt.Errorf("the heads %q are Of %q, so the observation needs such a part with %d rows", heads.Name, heads.Of, heads.Count)
		}
		named[heads.Name] = true
		for range heads.Count {
			l.Choices, l.Offsets = append(l.Choices, heads.Choices), append(l.Offsets, l.MaskSize)
			l.MaskSize += heads.Choices
		}
	}
	if l.ObservationSize == 0 || l.MaskSize == 0 {
		return nil, fmt.Errorf("the spaces need an observation and an action, not %+v", spaces)
	}
	l.emptyMask = make([]bool, l.MaskSize)
	for _, offset := range l.Offsets {
		l.emptyMask[offset] = true
	}
	return l, nil
}

// Forbid makes a mask allow only a pass.
func (l *Layout) Forbid(mask []bool) { copy(mask, l.emptyMask) }

// Observe overwrites the arrays with an encoder's view.
func (l *Layout) Observe(e Encoder, observation []float32, mask []bool) {
	clear(observation)
	l.Forbid(mask)
	e.Observe(observation, mask)
}

// Allow replaces each choice that the mask forbids with 0. The choices are within the space.
func (l *Layout) Allow(choices []int, mask []bool) {
	for head, offset := range l.Offsets {
		if !mask[offset+choices[head]] {
			choices[head] = 0
		}
	}
}

// CheckChoices refuses an action that is outside the space.
func CheckChoices[N int | int64](l *Layout, choices []N) error {
	if len(choices) != len(l.Choices) {
		return fmt.Errorf("an action has %d choices, one for each head, not %d", len(l.Choices), len(choices))
	}
	for head, count := range l.Choices {
		if uint64(choices[head]) >= uint64(count) {
			return fmt.Errorf("head %d (%s) takes a choice from 0 to %d, not %d", head, l.headName(head), count-1, choices[head])
		}
	}
	return nil
}

func (l *Layout) headName(head int) string {
	run := 0
	for ; head >= l.Action[run].Count; run++ {
		head -= l.Action[run].Count
	}
	if l.Action[run].Count == 1 {
		return l.Action[run].Name
	}
	return fmt.Sprintf("%s[%d]", l.Action[run].Name, head)
}
