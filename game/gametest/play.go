package gametest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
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
		actions[seat] = encode(plain.Seat(seat).Action())
		replayed.setAction(seat, encode(codec.WithoutPrivate(plain.Seat(seat).Action())))
	}
	if err := cmp.Or(plain.step(false), replayed.step(false), watched.step(true)); err != nil {
		return err
	}
	for _, seat := range acted {
		if err := checkEqual(actions[seat], encode(plain.Seat(seat).Action())); err != nil {
			return fmt.Errorf("the action of seat %d was changed by Step: %w", seat, err)
		}
		if err := checkEqual(actions[seat], encode(watched.Seat(seat).Action())); err != nil {
			return fmt.Errorf("the house bot in seat %d is not deterministic: %w", seat, err)
		}
	}
	want := plain.publicPosition()
	if err := checkEqual(want, watched.publicPosition()); err != nil {
		return fmt.Errorf("the match is not deterministic, or changes when it is watched, viewed or reloaded: %w", err)
	}
	if err := checkEqual(want, replayed.publicPosition()); err != nil {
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
	if err := checkOutput("position", t.Position()); err != nil {
		return err
	}
	for seat := range t.seats {
		view := t.view(seat)
		if err := checkOutput("view", view); err != nil {
			return err
		}
		data, again := encode(view), reflect.New(t.game.viewType).Interface()
		if err := codec.Decode(data, again, codec.Options{}); err != nil {
			return fmt.Errorf("a Go bot could not read its view: %w", err)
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
			return fmt.Errorf("achievement %q has no title in Def.Achievements", id)
		}
	}
	return nil
}

// reload checks that the position survives JSON, into another match's state and into its own.
func (t *testMatch) reload(other *testMatch) error {
	position := encode(t.Position())
	for _, into := range []*testMatch{other, t} {
		if err := into.Load(position); err != nil {
			return fmt.Errorf("the position does not load: %w", err)
		}
		if err := checkEqual(position, encode(into.Position())); err != nil {
			return fmt.Errorf("the position does not survive JSON: %w", err)
		}
	}
	if !slices.Equal(t.ToAct(), other.ToAct()) {
		return fmt.Errorf("seats %v are to act, but %v after loading the position", t.ToAct(), other.ToAct())
	}
	for seat := range t.seats {
		if err := checkEqual(encode(t.view(seat)), encode(other.view(seat))); err != nil {
			return fmt.Errorf("the view of seat %d differs after loading the position: %w", seat, err)
		}
	}
	if !t.game.ViewImpliesPosition {
		return nil
	}
	view := encode(t.view(0))
	if err := other.LoadView(view); err != nil {
		return fmt.Errorf("FromView: %w", err)
	}
	if err := checkEqual(view, encode(other.view(0))); err != nil {
		return fmt.Errorf("FromView gives a position with another view: %w", err)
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
	encode(t.Position())
	encode(t.view(0))
	return t.checkResult()
}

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
			switch actions[seat] = encode(sent.Seat(seat).Action()); rng.IntN(4) {
			case 0:
				actions[seat] = mutate(rng, actions[seat])
			case 1:
				actions[seat] = encode(randomValue(rng, c.game.actionType, 0))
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
	return check{run: func() error {
		for _, seat := range sent.ToAct() {
			sent.setAction(seat, actions[seat])
			recorded.setAction(seat, encode(codec.WithoutPrivate(sent.Seat(seat).Action())))
		}
		if err := cmp.Or(recorded.step(false), sent.step(true)); err != nil {
			return err
		}
		if err := checkEqual(sent.publicPosition(), recorded.publicPosition()); err != nil {
			return fmt.Errorf("an action plays differently once decoded and encoded again, as in a replay: %w", err)
		}
		return nil
	}}.try()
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
		position := mutate(rng, encode(source.Position()))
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
	return check{run: func() error {
		before := encode(t.Position())
		if t.Load(position) != nil {
			if err := checkEqual(before, encode(t.Position())); err != nil {
				return fmt.Errorf("a refused position changed the state: %w", err)
			}
			return nil
		}
		for i := 0; i < 4 && !t.over(); i++ {
			for _, seat := range t.ToAct() {
				encode(t.view(seat))
				t.setAction(seat, encode(randomValue(rng, t.game.actionType, 0)))
			}
			if err := t.step(true); err != nil {
				return err
			}
		}
		encode(t.Position())
		return t.checkResult()
	}}.try()
}
