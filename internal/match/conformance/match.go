package conformance

import (
	"errors"
	"fmt"
	"slices"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/codec"
)

// testCase is one way to set a game up.
type testCase struct {
	game     *Subject
	preset   string
	seats    int
	override []byte
	mapText  string
}

func casesOf(g *Subject) []testCase {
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
	game  *Subject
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
	if err == nil && c.mapText != "" {
		err = errors.New("the game takes no map")
		if rules.TakesMap() {
			err = rules.SetMap(c.mapText)
		}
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

// ErrEndless is a match that has reached MaxSteps.
var ErrEndless = errors.New("not ended")

func (t *testMatch) over() bool { return len(t.ToAct()) == 0 }

// decide asks each house bot whose turn it is for an action.
func (t *testMatch) decide(watched bool) error {
	if t.steps >= t.game.MaxSteps {
		return fmt.Errorf("the match has %w after %d steps; give it a last turn, after which no seat is to act", ErrEndless, t.steps)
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
	if Encode(events); t.game.Values != nil {
		return t.game.Values.CheckEvents(events)
	}
	return nil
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

func (t *testMatch) publicPosition() []byte { return Encode(codec.WithoutPrivate(t.Position())) }
