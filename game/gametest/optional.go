package gametest

import (
	"bytes"
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/codec"
)

func (g *subject) checkEventTypes() error {
	rulebook, err := g.Rulebook()
	if err != nil {
		return err
	}
	declared := map[string]bool{}
	for _, e := range g.events {
		switch {
		case e.Type == "" || declared[e.Type]:
			return fmt.Errorf("event %q needs a Type of its own in Def.Events", e.Type)
		case e.Doc == "":
			return fmt.Errorf("event %q has no Doc in Def.Events", e.Type)
		case !bytes.Contains(rulebook, []byte("`"+e.Type+"`")):
			return fmt.Errorf("the rulebook does not list the event `%s`; name it there, in backquotes", e.Type)
		}
		declared[e.Type] = true
	}
	_, err = g.Schema()
	return err
}

// checkEvents checks the events of one step.
func (g *subject) checkEvents(events []game.Event) error {
	encode(events)
	if g.events == nil {
		return nil
	}
	for _, e := range events {
		i := slices.IndexFunc(g.events, func(declared game.EventType) bool { return declared.Type == e.Type })
		if i < 0 {
			return fmt.Errorf("an event has the type %q, which Def.Events does not declare", e.Type)
		}
		if got, want := dataType(e.Data), dataType(g.events[i].Data); got != want {
			return fmt.Errorf("an event of type %q has Data of type %v, but Def.Events declares %v", e.Type, got, want)
		}
		if path := findNullList(reflect.ValueOf(e.Data)); path != nil {
			return fmt.Errorf("in an event of type %q, data%s is null, which its schema forbids; make it an empty list", e.Type, *path)
		}
	}
	return nil
}

// dataType treats a value and a pointer to it alike, as JSON does.
func dataType(data any) reflect.Type {
	t := reflect.TypeOf(data)
	if t != nil && t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}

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
	before := encode(t.Position())
	fresh, err := t.Clone()
	if err := cmp.Or(err, reused.CopyFrom(t.State), t.decide(false)); err != nil {
		return err
	}
	var outcomes [][]byte
	for _, state := range []engine.State{fresh, reused} {
		if err := checkEqual(before, encode(state.Position())); err != nil {
			return fmt.Errorf("a copy has another position than its original: %w", err)
		}
		copied := &testMatch{State: state, game: t.game, seats: t.seats}
		for _, seat := range t.ToAct() {
			copied.setAction(seat, encode(t.Seat(seat).Action()))
		}
		if err := copied.step(false); err != nil {
			return err
		}
		if err := checkEqual(before, encode(t.Position())); err != nil {
			return fmt.Errorf("playing a copy changed its original, so they share memory: %w", err)
		}
		outcomes = append(outcomes, copied.publicPosition())
	}
	if err := t.step(false); err != nil {
		return err
	}
	for _, outcome := range outcomes {
		if err := checkEqual(t.publicPosition(), outcome); err != nil {
			return fmt.Errorf("a copy plays differently from its original; does it have its own copy of the generator?%w", err)
		}
	}
	return nil
}

func (g *subject) checkClock() error {
	for _, part := range []struct {
		name, rule string
		of         func(game.Clock) time.Duration
	}{
		{"Startup", g.ClockRules.Startup, func(c game.Clock) time.Duration { return c.Startup }},
		{"Step", g.ClockRules.Step, func(c game.Clock) time.Duration { return c.Step }},
		{"Bank", g.ClockRules.Bank, func(c game.Clock) time.Duration { return c.Bank }},
		{"Increment", g.ClockRules.Increment, func(c game.Clock) time.Duration { return c.Increment }},
	} {
		if part.rule != "" && !g.ruleSets(part.rule, part.of) {
			return fmt.Errorf("ClockRules.%s is %q, but no such rule changes that part of the clock", part.name, part.rule)
		}
	}
	for _, preset := range g.Presets {
		if err := g.checkContestClock(preset); err != nil {
			return fmt.Errorf("ContestClock, under preset %s: %w", preset, err)
		}
	}
	return nil
}

// ruleSets reports whether a rule affects a part of the clock, by trying both ends of its range.
func (g *subject) ruleSets(key string, part func(game.Clock) time.Duration) bool {
	fields := codec.ShapeOf(g.rulesType).Fields
	i := slices.IndexFunc(fields, func(f codec.Field) bool { return f.Name == key && f.Range != nil })
	if i < 0 {
		return false
	}
	at := func(value float64) time.Duration {
		rules, err := g.RestoreRules("", encode(map[string]float64{key: value}))
		if err != nil {
			return 0
		}
		return part(rules.Clock())
	}
	return at(fields[i].Range.Min) != at(fields[i].Range.Max)
}

func (g *subject) checkContestClock(preset string) error {
	rules, err := g.Rules(preset)
	if err != nil {
		return err
	}
	suggested, err := rules.ContestClock()
	if err != nil {
		return err
	}
	if len(suggested.Rules) > 0 {
		if err := rules.Merge(encode(suggested.Rules)); err != nil {
			return err
		}
	}
	if wrong := rules.OverriddenBy(suggested.Clock); wrong != nil {
		return fmt.Errorf("the rules %q would tell bots another clock; change them too", wrong)
	}
	_, err = rules.NewState(g.MinSeats, 1)
	return err
}
