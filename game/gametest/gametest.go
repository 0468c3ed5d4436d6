// Package gametest holds the checks that every game must pass, shipped or an organiser's. Each
// function is the whole body of a test. None can know what a game keeps secret, so test that yourself.
package gametest

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match/conformance"
)

// Run checks a game against the contract, under every preset and with every number of seats:
//
//   - the definition is complete, JSON can hold its types, and every number in the rules has a range;
//   - matches end, also if everyone passes, with well-formed results;
//   - the rules, seed and actions fix the match, and the seed fixes each house bot's play;
//   - being watched, asked for views or results, or sent private fields changes nothing;
//   - positions, views, actions and rules survive JSON, and their lists are never null;
//   - random and malformed actions, malformed positions, and each rule at the ends of its range
//     cause no panic;
//   - if events are declared, each that is emitted is among them, and the rulebook names them all;
//   - if the state can be copied, a copy plays on as the original does, and apart from it;
//   - ClockRules names rules that set the clock, and a ContestClock agrees with them;
//   - the suggested Finals, and the maps, can be played;
//   - if there is an encoder, its observations stay from -1 to 1, a bot's JSON views give the same
//     arrays and actions, choices of 0 pass, and the rulebook names every part and head.
//
// The house bots supply the play, so the more of the game they use, the more is checked.
func Run[R, V, A any](t *testing.T, def game.Def[R, V, A], house game.House[R, V, A]) {
	t.Helper()
	g := newSubject(def, house)
	for _, c := range checksOf(g) {
		t.Run(c.Title(), func(t *testing.T) {
			if err := c.Try(); err != nil {
				t.Fatal(err)
			}
		})
	}
}

// subject is the game under test, with what the platform does not keep of its Go types.
type subject struct {
	conformance.Subject
	rulesType, viewType, actionType reflect.Type
	events                          []game.EventType
}

// maxSteps is the length at which a match counts as endless.
const maxSteps = 200_000

func newSubject[R, V, A any](def game.Def[R, V, A], house game.House[R, V, A]) *subject {
	g := &subject{rulesType: reflect.TypeFor[R](), viewType: reflect.TypeFor[V](), actionType: reflect.TypeFor[A](), events: def.Events}
	g.Subject = conformance.Subject{Game: engine.New(def, house, nil), MaxSteps: maxSteps, Values: g}
	return g
}

func checksOf(g *subject) []conformance.Check {
	own := []conformance.Check{
		{Name: "definition", Run: func() error { return checkDefinition(g) }},
		{Name: "declared events", Run: g.checkEventTypes},
	}
	return slices.Concat(own, g.Checks(), g.MalformedPositions())
}

func checkDefinition(g *subject) error {
	if g.Summary == "" {
		return fmt.Errorf("%s has no Summary", g.Name)
	}
	if err := checkNames(g); err != nil {
		return err
	}
	return checkTypes(g)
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
