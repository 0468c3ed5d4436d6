package conformance

import (
	"encoding/json"
	"errors"
	"math/rand/v2"

	jsonv1 "github.com/go-json-experiment/json/v1"
)

// Samples gives a fuzzer its first inputs for TrySample.
func (g *Subject) Samples(add func(position, action []byte)) error {
	example, err := testCase{game: g, seats: g.MinSeats}.open(1, nil)
	if err != nil {
		return err
	}
	rng := rand.New(rand.NewPCG(1, 1))
	for i := 0; i < 12 && !example.over(); i++ {
		action := example.randomAction(rng)
		add(Encode(example.Position()), action)
		for _, seat := range example.ToAct() {
			example.setAction(seat, action)
		}
		if err := example.step(false); err != nil {
			return err
		}
	}
	return nil
}

// TrySample loads a position, and has every seat play an action on it. Either may be refused.
func (g *Subject) TrySample(position, action []byte) error {
	c := testCase{game: g, seats: g.MinSeats}
	sent, err1 := c.open(1, nil)
	recorded, err2 := c.open(1, nil)
	if err := errors.Join(err1, err2); err != nil {
		return err
	}
	if sent.Load(position) != nil || recorded.Load(position) != nil || sent.over() || !jsonv1.Valid(action) {
		return nil
	}
	actions := make([]json.RawMessage, c.seats)
	for seat := range actions {
		actions[seat] = action
	}
	if err := stepAsRecorded(sent, recorded, actions); err != nil {
		return err
	}
	Encode(sent.view(0))
	return sent.checkResult()
}
