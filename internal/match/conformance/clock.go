package conformance

import (
	"fmt"
	"slices"
	"time"

	"github.com/bout-arena/bout/game"
)

func (g *Subject) checkClock() error {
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
func (g *Subject) ruleSets(key string, part func(game.Clock) time.Duration) bool {
	model, err := g.Schema()
	if err != nil {
		return false
	}
	ranged := rangedRules(model.Rules, nil)
	i := slices.IndexFunc(ranged, func(r rangedRule) bool { return slices.Equal(r.path, []string{key}) })
	if i < 0 {
		return false
	}
	at := func(value float64) time.Duration {
		rules, err := g.RestoreRules("", ranged[i].at(value))
		if err != nil {
			return 0
		}
		return part(rules.Clock())
	}
	return at(ranged[i].bounds.Min) != at(ranged[i].bounds.Max)
}

func (g *Subject) checkContestClock(preset string) error {
	rules, err := g.Rules(preset)
	if err != nil {
		return err
	}
	suggested, err := rules.ContestClock()
	if err != nil {
		return err
	}
	if len(suggested.Rules) > 0 {
		if err := rules.Merge(Encode(suggested.Rules)); err != nil {
			return err
		}
	}
	if wrong := rules.OverriddenBy(suggested.Clock); wrong != nil {
		return fmt.Errorf("the rules %q would tell bots another clock; change them too", wrong)
	}
	_, err = rules.NewState(g.MinSeats, 1)
	return err
}
