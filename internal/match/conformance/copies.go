package conformance

import (
	"cmp"
	"fmt"

	"github.com/bout-arena/bout/internal/engine"
)

// checkCopies plays a match and, at some steps, tries the step on copies first.
func (c testCase) checkCopies() error {
	original, err := c.open(41, c.seatedBots(0))
	if err != nil {
		return err
	}
	reused, err := original.Clone()
	for err == nil && !original.over() {
		if !inspected(original.steps) {
			err = original.advance(1)
		} else if err = original.stepWithCopies(reused); err != nil {
			err = fmt.Errorf("step %d: %w", original.steps, err)
		}
	}
	return err
}

func (t *testMatch) stepWithCopies(reused engine.State) error {
	before := Encode(t.Position())
	fresh, err := t.Clone()
	if err := cmp.Or(err, reused.CopyFrom(t.State), t.decide(false)); err != nil {
		return err
	}
	var outcomes [][]byte
	for _, state := range []engine.State{fresh, reused} {
		if err := Equal(before, Encode(state.Position())); err != nil {
			return fmt.Errorf("a copy has another position than its original: %w", err)
		}
		copied := &testMatch{State: state, game: t.game, seats: t.seats}
		for _, seat := range t.ToAct() {
			copied.setAction(seat, Encode(t.Seat(seat).Action()))
		}
		if err := copied.step(false); err != nil {
			return err
		}
		if err := Equal(before, Encode(t.Position())); err != nil {
			return fmt.Errorf("playing a copy changed its original, so they share memory: %w", err)
		}
		outcomes = append(outcomes, copied.publicPosition())
	}
	if err := t.step(false); err != nil {
		return err
	}
	for _, outcome := range outcomes {
		if err := Equal(t.publicPosition(), outcome); err != nil {
			return fmt.Errorf("a copy plays differently from its original, and may lack its own copy of the generator or of a list: %w", err)
		}
	}
	return nil
}
