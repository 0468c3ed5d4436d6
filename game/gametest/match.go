package gametest

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/codec"
)

// subject is the game under test, with what the platform does not keep of its Go types.
type subject struct {
	*engine.Game
	rulesType, viewType, actionType reflect.Type
	events                          []game.EventType
}

func newSubject[R, V, A any](def game.Def[R, V, A], house game.House[R, V, A]) *subject {
	return &subject{engine.New(def, house, nil), reflect.TypeFor[R](), reflect.TypeFor[V](), reflect.TypeFor[A](), def.Events}
}

// testCase is one way to set a game up.
type testCase struct {
	game     *subject
	preset   string
	seats    int
	override []byte
}

func casesOf(g *subject) []testCase {
	var cases []testCase
	for _, preset := range g.Presets {
		for seats := g.MinSeats; seats <= g.MaxSeats; seats++ {
			cases = append(cases, testCase{game: g, preset: preset, seats: seats})
		}
	}
	return cases
}

func (c testCase) String() string { return fmt.Sprintf("%s,seats=%d", c.preset, c.seats) }

// seatedBots seats the house bots in turn, strongest first, skipping some.
func (c testCase) seatedBots(skip int) []string {
	names := c.game.HouseNames()
	slices.Reverse(names)
	var seated []string
	for seat := 0; seat < c.seats && len(names) > 0; seat++ {
		seated = append(seated, names[(skip+seat)%len(names)])
	}
	return seated
}

// testMatch is a state with house bots, or none, at its seats.
type testMatch struct {
	engine.State
	game  *subject
	rules *engine.Rules
	seats int
	bots  []engine.Actor
	steps int
}

func (c testCase) open(seed int64, bots []string) (*testMatch, error) {
	rules, err := c.game.Rules(c.preset)
	if err == nil && c.override != nil {
		err = rules.Merge(c.override)
	}
	if err != nil {
		return nil, err
	}
	state, err := rules.NewState(c.seats, seed)
	if err != nil {
		return nil, err
	}
	t := &testMatch{State: state, game: c.game, rules: rules, seats: c.seats}
	setup := engine.Setup{Clock: rules.Clock()}
	for seat := range c.seats {
		setup.Players = append(setup.Players, fmt.Sprint("seat", seat))
	}
	for seat, name := range bots {
		setup.Seed = engine.BotSeed(seed, seat)
		bot, err := state.Seat(seat).House(name, setup)
		if err != nil {
			return nil, err
		}
		t.bots = append(t.bots, bot)
	}
	return t, nil
}

// maxSteps is the length at which a match counts as endless.
const maxSteps = 200_000

func (t *testMatch) over() bool { return len(t.ToAct()) == 0 }

// decide asks each house bot whose turn it is for an action.
func (t *testMatch) decide(watched bool) error {
	if t.steps >= maxSteps {
		return fmt.Errorf("the match has not ended after %d steps", t.steps)
	}
	for _, n := range t.ToAct() {
		seat := t.Seat(n)
		seat.Clear()
		seat.Observe()
		if n < len(t.bots) {
			if err := t.bots[n].Act(&game.Turn{Step: t.steps, Watched: watched}); err != nil {
				return fmt.Errorf("the house bot in seat %d: %w", n, err)
			}
		}
	}
	return nil
}

// step plays the actions that the seats hold, and checks the events if it is watched.
func (t *testMatch) step(watched bool) error {
	t.steps++
	events, err := t.Step(watched)
	if err != nil {
		return err
	}
	return t.game.checkEvents(events)
}

// advance plays up to n steps with the house bots.
func (t *testMatch) advance(n int) error {
	for ; n > 0 && !t.over(); n-- {
		if err := t.decide(false); err != nil {
			return err
		}
		if err := t.step(false); err != nil {
			return err
		}
	}
	return nil
}

// setAction hands a seat an action in JSON.
func (t *testMatch) setAction(seat int, action []byte) {
	t.Seat(seat).Clear()
	t.Seat(seat).Decode(action)
}

func (t *testMatch) view(seat int) any {
	t.Seat(seat).Observe()
	return t.Seat(seat).View()
}

func (t *testMatch) publicPosition() []byte { return encode(codec.WithoutPrivate(t.Position())) }

// encode panics on what JSON cannot hold, such as NaN, and so fails the check that is running.
func encode(v any) []byte {
	data, err := codec.Append(nil, v)
	if err != nil {
		panic(fmt.Sprintf("a %T does not encode: %v", v, err))
	}
	return data
}

func asPanic(err error) (*engine.PanicError, bool) { return errors.AsType[*engine.PanicError](err) }
