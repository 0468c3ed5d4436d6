// Package gametest holds the checks that every game must pass, shipped or an organiser's. Each
// function is the whole body of a test. None can know what a game keeps secret, so test that yourself.
package gametest

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/codec"
)

// Run checks a game against the contract, under every preset and with every number of seats:
//
//   - the definition is complete, JSON can hold its types, and every number in the rules has a range;
//   - matches end, with well-formed results;
//   - the rules, seed and actions fix the match, and the seed fixes each house bot's play;
//   - being watched, asked for views or results, or sent private fields changes nothing;
//   - positions, views, actions and rules survive JSON, and their lists are never null;
//   - random and malformed actions, malformed positions, and each rule at the ends of its range
//     cause no panic;
//   - if events are declared, each that is emitted is among them, and the rulebook names them all;
//   - if the state can be copied, a copy plays on as the original does, and apart from it;
//   - ClockRules names rules that set the clock, and a ContestClock agrees with them;
//   - the suggested Finals can be played;
//   - if there is an encoder, its observations stay from -1 to 1, a bot's JSON views give the same
//     arrays and actions, choices of 0 pass, and the rulebook names every part and head.
//
// The house bots supply the play, so the more of the game they use, the more is checked.
func Run[R, V, A any](t *testing.T, def game.Def[R, V, A], house game.House[R, V, A]) {
	t.Helper()
	g := newSubject(def, house)
	for _, c := range checksOf(g) {
		t.Run(c.name, func(t *testing.T) {
			if err := c.try(); err != nil {
				t.Fatal(err)
			}
		})
	}
}

type check struct {
	name string
	run  func() error
}

func (c check) try() (err error) {
	defer func() {
		if bug, ok := asPanic(err); ok {
			// Return a plain error, so that an enclosing check does not add a second stack trace.
			err = errors.New(strings.Replace(err.Error(), bug.Error(), fmt.Sprint("panic: ", bug.Value), 1) + trimStack(bug.Stack))
		}
	}()
	defer engine.Recover(&err)
	return c.run()
}

// trimStack cuts a stack down to the calls from the check to the panic.
func trimStack(stack []byte) string {
	return strings.TrimRight(outerFrames.ReplaceAllString(string(stack), "\n"), "\n")
}

var outerFrames = regexp.MustCompile(`(?s)\A.*\npanic\([^\n]*\n[^\n]*\n|\n\S*gametest\.check\.try\(.*`)

func checksOf(g *subject) []check {
	checks := []check{
		{"definition", func() error { return checkDefinition(g) }},
		{"declared events", g.checkEventTypes},
		{"clock", g.checkClock},
		{"finals", g.checkFinals},
		{"extreme rules", func() error { return checkExtremeRules(g) }},
	}
	for _, c := range casesOf(g) {
		checks = append(checks,
			check{c.String() + "/house bots", c.checkHouseMatch},
			check{c.String() + "/malformed actions", c.checkMalformedActions},
			check{c.String() + "/malformed positions", c.checkMalformedPositions},
		)
		if g.CanCopy {
			checks = append(checks, check{c.String() + "/copies", c.checkCopies})
		}
		if g.HasEncoder {
			checks = append(checks, check{c.String() + "/encoder", c.checkEncoder})
		}
	}
	return checks
}

func checkDefinition(g *subject) error {
	if g.Summary == "" {
		return fmt.Errorf("%s has no Summary", g.Name)
	}
	if err := checkNames(g); err != nil {
		return err
	}
	if err := checkTypes(g); err != nil {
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
		if err := checkEqual(before, after); err != nil {
			return fmt.Errorf("preset %s does not survive JSON: %w", preset, err)
		}
	}
	return nil
}

var (
	gameName = regexp.MustCompile(`^[a-z][a-z0-9]*$`)
	partName = regexp.MustCompile(`^\w[\w-]*$`)
)

// checkNames refuses what could not be typed as an argument, or told apart in one.
func checkNames(g *subject) error {
	if !gameName.MatchString(g.Name) {
		return fmt.Errorf("the Name %q must be one word of lower-case letters and digits", g.Name)
	}
	house := g.HouseNames()
	for i, name := range house {
		if !partName.MatchString(name) || slices.Contains(house[:i], name) {
			return fmt.Errorf("house bot %q needs a name of its own, made of letters, digits and hyphens", name)
		}
	}
	taken := map[string]bool{"default": true}
	for _, preset := range g.Presets {
		if !partName.MatchString(preset) || taken[strings.ToLower(preset)] {
			return fmt.Errorf(`preset %q needs a name made of letters, digits and hyphens, which differs from "default" and the others in more than case`, preset)
		}
		taken[strings.ToLower(preset)] = true
	}
	return nil
}

// eachRangedRule visits the numbers under t that have a range, and that a path of keys leads to.
func eachRangedRule(t reflect.Type, path []string, visit func(path []string, f codec.Field) error) error {
	for _, f := range codec.ShapeOf(t).Fields {
		var err error
		switch here := slices.Concat(path, []string{f.Name}); {
		case f.Type.Kind() == reflect.Struct:
			err = eachRangedRule(f.Type, here, visit)
		case isNumber(f.Type) && f.Range != nil:
			err = visit(here, f)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// extremeSteps is enough to reach the first uses of a rule, and keeps the largest boards quick.
const extremeSteps = 40

func checkExtremeRules(g *subject) error {
	return eachRangedRule(g.rulesType, nil, func(path []string, f codec.Field) error {
		for _, value := range []float64{f.Range.Min, f.Range.Max} {
			var override any = value
			for _, key := range slices.Backward(path) {
				override = map[string]any{key: override}
			}
			c := testCase{game: g, seats: g.MinSeats, override: encode(override)}
			if err := (check{run: c.checkOpening}).try(); err != nil {
				return fmt.Errorf("with rules %s: %w", c.override, err)
			}
			if err := (check{run: c.checkEncodedOpening}).try(); err != nil {
				return fmt.Errorf("the encoder, with rules %s: %w", c.override, err)
			}
		}
		return nil
	})
}
