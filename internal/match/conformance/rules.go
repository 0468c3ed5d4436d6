package conformance

import (
	"fmt"
	"math"
	"slices"

	"github.com/bout-arena/bout/internal/engine/codec"
	"github.com/bout-arena/bout/internal/engine/schema"
)

func (g *Subject) checkRules() error {
	if _, err := g.Schema(); err != nil {
		return err
	}
	if _, err := g.Rulebook(); err != nil {
		return fmt.Errorf("the rulebook: %w", err)
	}
	for _, preset := range g.Presets {
		rules, err := g.Rules(preset)
		if err != nil {
			return err
		}
		before, err := rules.JSON()
		if err != nil {
			return err
		}
		// A replay restores its rules on top of a preset that may since have gone.
		restored, err := g.RestoreRules("", before)
		if err != nil {
			return fmt.Errorf("preset %s: %w", preset, err)
		}
		after, err := restored.JSON()
		if err != nil {
			return err
		}
		if err := Equal(before, after); err != nil {
			return fmt.Errorf("preset %s does not survive JSON: %w", preset, err)
		}
	}
	return nil
}

// rangedRule is a number in the rules that has bounds, and the keys that lead to it.
type rangedRule struct {
	path   []string
	bounds *codec.Bounds
}

func rangedRules(t schema.Type, path []string) (rules []rangedRule) {
	switch {
	case t.Kind == schema.Object && !t.Nullable && !t.Recursive:
		for _, f := range t.Def.Fields {
			rules = append(rules, rangedRules(f.Type, slices.Concat(path, []string{f.Key}))...)
		}
	case t.Range != nil:
		rules = append(rules, rangedRule{path, t.Range})
	}
	return rules
}

// at returns the JSON that gives the rule a value.
func (r rangedRule) at(value any) []byte {
	for _, key := range slices.Backward(r.path) {
		value = map[string]any{key: value}
	}
	return Encode(value)
}

// extremeSteps is enough to reach the first uses of a rule, and keeps the largest boards quick.
const extremeSteps = 40

func (g *Subject) checkExtremeRules() error {
	model, err := g.Schema()
	if err != nil {
		return err
	}
	for _, rule := range rangedRules(model.Rules, nil) {
		for _, value := range []float64{rule.bounds.Min, rule.bounds.Max} {
			if math.IsInf(value, 0) {
				continue
			}
			c := testCase{game: g, seats: g.MinSeats, override: rule.at(value)}
			if err := try(c.checkOpening); err != nil {
				return fmt.Errorf("with rules %s, which their bounds allow: %w", c.override, err)
			}
			if err := try(c.checkEncodedOpening); err != nil {
				return fmt.Errorf("the encoder, with rules %s: %w", c.override, err)
			}
		}
	}
	return nil
}

// checkMaps wants each map to be playable under some preset, by some number of seats.
func (g *Subject) checkMaps() error {
	for _, name := range g.Maps() {
		text, err := g.Map(name)
		if err != nil {
			return err
		}
		for _, c := range casesOf(g) {
			c.mapText = string(text)
			var t *testMatch
			if t, err = c.open(5, c.seatedBots(0)); err == nil {
				err = t.advance(extremeSteps)
				break
			}
		}
		if err != nil {
			return fmt.Errorf("the map %s: %w", name, err)
		}
	}
	return nil
}
