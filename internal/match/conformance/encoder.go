package conformance

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine"
)

// learner is an encoder with its arrays.
type learner struct {
	engine.Encoder
	seat        engine.Seat
	layout      *engine.Layout
	observation []float32
	mask        []bool
}

func newLearner(seat engine.Seat, seats int) (*learner, error) {
	encoder := engine.NewEncoder(seat, engine.Setup{Players: make([]string, seats)})
	layout, err := engine.NewLayout(encoder.Spaces())
	if err != nil {
		return nil, err
	}
	return &learner{encoder, seat, layout, make([]float32, layout.ObservationSize), make([]bool, layout.MaskSize)}, nil
}

func (l *learner) observe() error {
	before := Encode(l.seat.View())
	l.layout.Observe(l.Encoder, l.observation, l.mask)
	if !bytes.Equal(before, Encode(l.seat.View())) {
		return fmt.Errorf("the encoder's Observe changed the view %.200s", before)
	}
	rest := l.observation
	for _, part := range l.layout.Observation {
		if i := slices.IndexFunc(rest[:part.Size()], func(x float32) bool { return !(-1 <= x && x <= 1) }); i >= 0 {
			return fmt.Errorf("value %d of the observation's part %q is %v, and must be from -1 to 1", i, part.Name, rest[i])
		}
		rest = rest[part.Size():]
	}
	for head, offset := range l.layout.Offsets {
		if !l.mask[offset] {
			return fmt.Errorf("the mask forbids choice 0 of head %d, which is always allowed", head)
		}
	}
	return nil
}

// act returns the JSON of the action that it leaves with the seat.
func (l *learner) act(choices []int) []byte {
	l.seat.Clear()
	l.Act(choices)
	return Encode(l.seat.Action())
}

// The steps of a match in which the encoder is checked, under a preset and under extreme rules.
const encodedSteps, encodedOpening = 120, 4

// checkEncoder plays the house bots through each seat's encoder, with random choices mixed in. A twin
// that is sent the views as JSON, as a trained bot's is, must agree with it.
func (c testCase) checkEncoder() error {
	t, err := c.open(51, c.seatedBots(1))
	if err != nil {
		return err
	}
	return c.playEncoded(t, encodedSteps)
}

// checkEncodedOpening passes over rules that cannot be played.
func (c testCase) checkEncodedOpening() error {
	if t, err := c.open(51, nil); err == nil && c.game.HasEncoder {
		return c.playEncoded(t, encodedOpening)
	}
	return nil
}

func (c testCase) playEncoded(t *testMatch, steps int) error {
	own, twins, err := c.openLearners(t)
	if err != nil {
		return err
	}
	rng := rand.New(rand.NewPCG(51, 0))
	for t.steps < steps && !t.over() {
		if err := t.decide(false); err != nil {
			return err
		}
		for _, seat := range t.ToAct() {
			t.Seat(seat).Observe()
			if err := stepLearners(own[seat], twins[seat], t.bots == nil, rng); err != nil {
				return fmt.Errorf("step %d, seat %d: %w", t.steps, seat, err)
			}
		}
		if err := t.step(false); err != nil {
			return err
		}
	}
	return nil
}

func (c testCase) openLearners(t *testMatch) (own, twins []*learner, err error) {
	public, err := t.rules.PublicJSON()
	if err != nil {
		return nil, nil, err
	}
	rulebook, err := c.game.Rulebook()
	if err != nil {
		return nil, nil, err
	}
	own, twins = make([]*learner, c.seats), make([]*learner, c.seats)
	for seat := range c.seats {
		remote, err := c.game.RemoteSeat(public, seat, c.seats)
		if err == nil {
			own[seat], err = newLearner(t.Seat(seat), c.seats)
		}
		if err == nil {
			twins[seat], err = newLearner(remote, c.seats)
		}
		if err != nil {
			return nil, nil, err
		}
		if spaces := own[seat].layout.Spaces; !reflect.DeepEqual(spaces, own[0].layout.Spaces) {
			return nil, nil, fmt.Errorf("seat %d has other Spaces than seat 0: %+v", seat, spaces)
		}
	}
	return own, twins, checkExplained(own[0].layout.Spaces, rulebook)
}

func checkExplained(spaces game.Spaces, rulebook []byte) error {
	var names []string
	for _, part := range spaces.Observation {
		names = append(names, part.Name)
	}
	for _, heads := range spaces.Action {
		names = append(names, heads.Name)
	}
	for _, name := range names {
		if !bytes.Contains(rulebook, []byte("`"+name+"`")) {
			return fmt.Errorf("the rulebook does not explain the encoder's `%s`; name it there, in backquotes", name)
		}
	}
	return nil
}

func stepLearners(own, twin *learner, random bool, rng *rand.Rand) error {
	if err := own.observe(); err != nil {
		return err
	}
	if err := twin.SetView(Encode(own.seat.View())); err != nil {
		return err
	}
	twin.layout.Observe(twin.Encoder, twin.observation, twin.mask)
	if !slices.Equal(own.observation, twin.observation) || !slices.Equal(own.mask, twin.mask) {
		return fmt.Errorf("the encoder is not deterministic, or reads more than a bot is sent: the view %.200s gives other arrays after JSON", Encode(own.seat.View()))
	}
	choices := make([]int, len(own.layout.Choices))
	own.Imitate(choices)
	if err := engine.CheckChoices(own.layout, choices); err != nil {
		return fmt.Errorf("the encoder's Imitate: %w", err)
	}
	if random || rng.IntN(4) == 0 {
		for head, count := range own.layout.Choices {
			choices[head] = rng.IntN(count)
		}
	}
	if rng.IntN(16) == 0 {
		clear(choices)
	}
	own.layout.Allow(choices, own.mask)
	action := own.act(choices)
	if slices.Max(choices) == 0 && own.seat.Action() != nil {
		return fmt.Errorf("choices of nothing but 0 must leave the action zero, and gave %s", action)
	}
	if err := Equal(action, twin.act(choices)); err != nil {
		return fmt.Errorf("the encoder's Act is not deterministic, or depends on Imitate: %w", err)
	}
	return nil
}
