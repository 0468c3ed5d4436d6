package conformance

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/bout-arena/bout/internal/engine/codec"
)

func (c testCase) checkMalformedActions() error {
	const seed = 23
	rng := rand.New(rand.NewPCG(seed, uint64(c.seats)))
	sent, err1 := c.open(seed, c.seatedBots(0))
	recorded, err2 := c.open(seed, nil)
	if err := errors.Join(err1, err2); err != nil {
		return err
	}
	for !sent.over() {
		if err := sent.decide(false); err != nil {
			return err
		}
		actions := make([]json.RawMessage, c.seats)
		for _, seat := range sent.ToAct() {
			switch actions[seat] = Encode(sent.Seat(seat).Action()); rng.IntN(4) {
			case 0:
				actions[seat] = mutate(rng, actions[seat])
			case 1:
				actions[seat] = sent.randomAction(rng)
			}
		}
		if err := stepAsRecorded(sent, recorded, actions); err != nil {
			return fmt.Errorf("step %d, with actions %.2000s: %w", recorded.steps-1, actions, err)
		}
	}
	return sent.inspect()
}

// stepAsRecorded plays actions in one match, and in the other what a replay would keep of them.
func stepAsRecorded(sent, recorded *testMatch, actions []json.RawMessage) error {
	return try(func() error {
		for _, seat := range sent.ToAct() {
			sent.setAction(seat, actions[seat])
			recorded.setAction(seat, Encode(codec.WithoutPrivate(sent.Seat(seat).Action())))
		}
		if err := cmp.Or(recorded.step(false), sent.step(true)); err != nil {
			return err
		}
		if err := Equal(sent.publicPosition(), recorded.publicPosition()); err != nil {
			return fmt.Errorf("an action plays differently once decoded and encoded again, as in a replay: %w", err)
		}
		return nil
	})
}

func (c testCase) checkMalformedPositions() error {
	const seed, tries = 37, 150
	rng := rand.New(rand.NewPCG(seed, uint64(c.seats)))
	source, err1 := c.open(seed, c.seatedBots(0))
	target, err2 := c.open(seed, nil)
	if err := errors.Join(err1, err2); err != nil {
		return err
	}
	for range tries {
		position := mutate(rng, Encode(source.Position()))
		if err := target.tryPosition(rng, position); err != nil {
			return fmt.Errorf("with position %.4000s: %w", position, err)
		}
		if err := source.advance(1); err != nil {
			return err
		}
	}
	return nil
}

// tryPosition checks that a position is either refused without harm, or can be played on.
func (t *testMatch) tryPosition(rng *rand.Rand, position []byte) error {
	return try(func() error {
		before := Encode(t.Position())
		if t.Load(position) != nil {
			if err := Equal(before, Encode(t.Position())); err != nil {
				return fmt.Errorf("a refused position changed the state: %w", err)
			}
			return nil
		}
		for i := 0; i < 4 && !t.over(); i++ {
			for _, seat := range t.ToAct() {
				Encode(t.view(seat))
				t.setAction(seat, t.randomAction(rng))
			}
			if err := t.step(true); err != nil {
				return err
			}
		}
		Encode(t.Position())
		return t.checkResult()
	})
}
