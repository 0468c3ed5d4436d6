package conformance

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/bout-arena/bout/internal/engine/codec"
)

// inspected picks the steps that get the slow checks: the opening, then a stride that is odd so as
// to meet every phase.
func inspected(step int) bool { return step < 6 || step%13 == 0 }

// checkHouseMatch plays one match three ways: plainly; watched, inspected and reloaded; and from the
// JSON of its actions without their private fields.
func (c testCase) checkHouseMatch() error {
	const seed = 11
	plain, err1 := c.open(seed, c.seatedBots(0))
	watched, err2 := c.open(seed, c.seatedBots(0))
	replayed, err3 := c.open(seed, nil)
	other, err4 := c.open(seed+1, nil)
	if err := errors.Join(err1, err2, err3, err4); err != nil {
		return err
	}
	for {
		if inspected(plain.steps) || plain.over() {
			if err := errors.Join(watched.inspect(), watched.reload(other)); err != nil {
				return fmt.Errorf("before step %d: %w", plain.steps, err)
			}
		}
		if plain.over() {
			return nil
		}
		if err := stepAndCompare(plain, watched, replayed); err != nil {
			return fmt.Errorf("step %d: %w", plain.steps-1, err)
		}
	}
}

func stepAndCompare(plain, watched, replayed *testMatch) error {
	if err := errors.Join(plain.decide(false), watched.decide(true)); err != nil {
		return err
	}
	acted := slices.Clone(plain.ToAct())
	actions := make([][]byte, plain.seats)
	for _, seat := range acted {
		actions[seat] = Encode(plain.Seat(seat).Action())
		replayed.setAction(seat, Encode(codec.WithoutPrivate(plain.Seat(seat).Action())))
	}
	if err := cmp.Or(plain.step(false), replayed.step(false), watched.step(true)); err != nil {
		return err
	}
	for _, seat := range acted {
		if err := Equal(actions[seat], Encode(plain.Seat(seat).Action())); err != nil {
			return fmt.Errorf("the action of seat %d was changed by playing it: %w", seat, err)
		}
		if err := Equal(actions[seat], Encode(watched.Seat(seat).Action())); err != nil {
			return fmt.Errorf("the house bot in seat %d is not deterministic: %w", seat, err)
		}
	}
	want := plain.publicPosition()
	if err := Equal(want, watched.publicPosition()); err != nil {
		return fmt.Errorf("the match changes when it is watched, viewed or reloaded, which must draw no random number and lose nothing: in the position %w", err)
	}
	if err := Equal(want, replayed.publicPosition()); err != nil {
		return fmt.Errorf("the actions play differently after JSON, or without their private fields: %w", err)
	}
	return nil
}

// inspect checks all that a state shows.
func (t *testMatch) inspect() error {
	toAct := t.ToAct()
	for i, seat := range toAct {
		if seat < 0 || seat >= t.seats || i > 0 && seat <= toAct[i-1] {
			return fmt.Errorf("ToAct must list seats in rising order, not %v", toAct)
		}
	}
	values := t.game.Values
	if values != nil {
		if err := values.CheckPosition(t.Position()); err != nil {
			return err
		}
	}
	for seat := range t.seats {
		if view := t.view(seat); values != nil {
			if err := values.CheckView(view); err != nil {
				return err
			}
		}
	}
	return t.checkResult()
}

func (t *testMatch) checkResult() error {
	r := t.Result()
	if len(r.Scores) != t.seats || len(r.Ranks) != t.seats || r.Achievements != nil && len(r.Achievements) != t.seats {
		return fmt.Errorf("the result needs one entry for each of %d seats: %+v", t.seats, r)
	}
	if slices.Min(r.Ranks) != 1 || slices.Max(r.Ranks) > t.seats {
		return fmt.Errorf("ranks must start at 1 and stay within the number of seats, not %v", r.Ranks)
	}
	if slices.ContainsFunc(r.Scores, func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) }) {
		return fmt.Errorf("scores must be finite, not %v", r.Scores)
	}
	for _, id := range slices.Concat(r.Achievements...) {
		if t.game.Achievements[id] == "" {
			return fmt.Errorf("achievement %q is not declared with a title", id)
		}
	}
	return nil
}

// reload checks that the position survives JSON, into another match's state and into its own.
func (t *testMatch) reload(other *testMatch) error {
	position := Encode(t.Position())
	for _, into := range []*testMatch{other, t} {
		if err := into.Load(position); err != nil {
			return fmt.Errorf("the position does not load: %w", err)
		}
		if err := Equal(position, Encode(into.Position())); err != nil {
			return fmt.Errorf("the position does not survive JSON: %w", err)
		}
	}
	if !slices.Equal(t.ToAct(), other.ToAct()) {
		return fmt.Errorf("seats %v are to act, but %v after loading the position", t.ToAct(), other.ToAct())
	}
	for seat := range t.seats {
		if err := Equal(Encode(t.view(seat)), Encode(other.view(seat))); err != nil {
			return fmt.Errorf("the view of seat %d differs after loading the position: %w", seat, err)
		}
	}
	if !t.game.ViewImpliesPosition {
		return nil
	}
	view := Encode(t.view(0))
	if err := other.LoadView(view); err != nil {
		return fmt.Errorf("the position that a view implies: %w", err)
	}
	if err := Equal(view, Encode(other.view(0))); err != nil {
		return fmt.Errorf("the position that a view implies gives another view: %w", err)
	}
	return nil
}

// checkOpening plays the first steps under rules that New is free to refuse.
func (c testCase) checkOpening() error {
	t, err := c.open(5, c.seatedBots(0))
	if _, isBug := asPanic(err); isBug {
		return err
	} else if err != nil {
		return nil
	}
	if err := t.advance(extremeSteps); err != nil {
		return err
	}
	Encode(t.Position())
	Encode(t.view(0))
	return t.checkResult()
}
