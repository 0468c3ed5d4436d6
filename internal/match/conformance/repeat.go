package conformance

import (
	"cmp"
	"errors"
	"fmt"
)

// checkEnds plays to the end with the house bots, and with seats that only pass.
func (c testCase) checkEnds() error {
	for _, bots := range [][]string{c.seatedBots(0), nil} {
		t, err := c.open(7, bots)
		if err != nil {
			return err
		}
		if t.over() {
			return errors.New("no seat is to act in the opening position, so the match is over before it begins")
		}
		for err == nil && !t.over() {
			err = t.advance(1)
		}
		switch {
		case err != nil && bots == nil:
			return fmt.Errorf("step %d, with every seat passing: %w", t.steps, err)
		case err != nil:
			return fmt.Errorf("step %d: %w", t.steps, err)
		}
	}
	return nil
}

// impure lists the usual causes of a difference between two runs.
const impure = `Look for unseeded randomness (Python's random module, Math.random, Go's global rand: draw from the generator that it is
given), the time, the order of a set or a map, or a variable that outlives a match, as a global or a class's attribute does.`

// checkSameSeed plays one match in three states at once, of which one may be in another process.
func (c testCase) checkSameSeed() error {
	const seed = 3
	elsewhere := c
	elsewhere.game = &Subject{Game: cmp.Or(c.game.Twin, c.game.Game), MaxSteps: c.game.MaxSteps}
	first, err1 := c.open(seed, c.seatedBots(1))
	second, err2 := c.open(seed, c.seatedBots(1))
	third, err3 := elsewhere.open(seed, c.seatedBots(1))
	if err := cmp.Or(err1, err2, err3); err != nil {
		return err
	}
	for {
		for _, other := range []*testMatch{second, third} {
			if err := first.sameAs(other); err != nil {
				return fmt.Errorf("the game is not deterministic: after %d steps of two matches with the same seed and actions, %w\n%s", first.steps, err, impure)
			}
		}
		if first.over() {
			return nil
		}
		if err := cmp.Or(first.decide(false), second.decide(false), third.decide(false)); err != nil {
			return err
		}
		for _, seat := range first.ToAct() {
			action := Encode(first.Seat(seat).Action())
			if err := cmp.Or(Equal(action, Encode(second.Seat(seat).Action())), Equal(action, Encode(third.Seat(seat).Action()))); err != nil {
				return fmt.Errorf("house:%s is not deterministic: at step %d, given the same seed and views, in its action %w\n%s",
					c.seatedBots(1)[seat], first.steps, err, impure)
			}
		}
		if err := cmp.Or(first.step(false), second.step(false), third.step(false)); err != nil {
			return fmt.Errorf("step %d: %w", first.steps-1, err)
		}
	}
}

// sameAs compares all that decides a match, or that a bot is shown.
func (t *testMatch) sameAs(other *testMatch) error {
	if err := Equal(t.publicPosition(), other.publicPosition()); err != nil {
		return fmt.Errorf("in the position %w", err)
	}
	if err := Equal(Encode(t.ToAct()), Encode(other.ToAct())); err != nil {
		return fmt.Errorf("in the list of seats to act %w", err)
	}
	if err := Equal(Encode(t.Result()), Encode(other.Result())); err != nil {
		return fmt.Errorf("in the result %w", err)
	}
	for _, seat := range t.ToAct() {
		if err := Equal(Encode(t.view(seat)), Encode(other.view(seat))); err != nil {
			return fmt.Errorf("in the view of seat %d %w", seat, err)
		}
	}
	return nil
}
