package mygame

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/bout-arena/bout/game/gametest"
)

func TestContract(t *testing.T) { gametest.Run(t, Def(), House()) }

func TestGolden(t *testing.T) { gametest.Golden(t, Def(), House(), "testdata/golden.txt") }

// Each trace is a position, some actions, and what the rulebook says must follow.
func TestRules(t *testing.T) { gametest.Traces(t, Def(), "testdata/traces") }

func TestStarters(t *testing.T) { gametest.Starters(t, Def(), House()) }

func FuzzGame(f *testing.F) { gametest.Fuzz(f, Def()) }

// Only the game knows what is secret, so this check is its own: two matches that differ in a secret look alike.
func TestADropIsHiddenFromRivals(t *testing.T) {
	viewAfter := func(seat int, action Action) (view View) {
		s, err := newState(standard(), 2, *rand.NewPCG(1, 2))
		if err != nil {
			t.Fatal(err)
		}
		s.Step([]Action{action, {}}, nil)
		s.View(seat, &view)
		return view
	}
	if dropped, kept := viewAfter(1, Action{Drop: true}), viewAfter(1, Action{}); !reflect.DeepEqual(dropped, kept) {
		t.Errorf("the rival can tell:\n%+v\n%+v", dropped, kept)
	}
	if own := viewAfter(0, Action{Drop: true}); len(own.Balloons) != 1 {
		t.Errorf("the owner should see its balloon, but sees %+v", own.Balloons)
	}
}
