package referee

import (
	"cmp"
	"fmt"
	"runtime"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/codec"
)

type encoder struct {
	seat   *seat
	handle *handle
	layout *engine.Layout
}

func (s *seat) Encoder(setup engine.Setup) engine.Encoder {
	e := &encoder{seat: s}
	e.handle = addDependent(s.state, e)
	answer := e.ask(s.setUp("encoder", setup))
	var spaces game.Spaces
	e.check(answer, cmp.Or(decodeKey("observation", answer.Observation, &spaces.Observation), decodeKey("action", answer.Action, &spaces.Action)))
	layout, err := engine.NewLayout(spaces)
	e.check(answer, err)
	e.layout = layout
	return e
}

func decodeKey(key string, data []byte, into any) error {
	if data == nil {
		return fmt.Errorf("%s is missing", key)
	}
	return codec.Decode(data, into, codec.Options{Root: key})
}

func (e *encoder) ask(r *request) *reply {
	defer runtime.KeepAlive(e)
	return e.handle.must(r)
}

func (e *encoder) check(answer *reply, err error) {
	if err != nil {
		engine.Fail(e.seat.state.rules.misfit(answer, err))
	}
}

func (e *encoder) Spaces() game.Spaces { return e.layout.Spaces }

func (e *encoder) SetView(data []byte) (err error) {
	e.seat.view, err = e.seat.state.rules.readView(data)
	return err
}

func (e *encoder) Observe(observation []float32, mask []bool) {
	answer := e.ask(&request{Type: "observe", View: e.seat.view})
	var numbers []float32
	e.check(answer, decodeKey("observation", answer.Observation, &numbers))
	if len(numbers) != len(observation) || len(answer.Mask) != len(mask) {
		e.check(answer, fmt.Errorf("observation and mask must have %d and %d items, not %d and %d", len(observation), len(mask), len(numbers), len(answer.Mask)))
	}
	copy(observation, numbers)
	for i, allowed := range answer.Mask {
		mask[i] = mask[i] || allowed
	}
}

func (e *encoder) Act(choices []int) {
	if err := e.seat.takeAction(e.ask(&request{Type: "choose", Choices: choices})); err != nil {
		engine.Fail(err)
	}
}

func (e *encoder) Imitate(choices []int) {
	answer := e.ask(&request{Type: "imitate", Action: e.seat.action.forReferee()})
	e.check(answer, engine.CheckChoices(e.layout, answer.Choices))
	copy(choices, answer.Choices)
}
