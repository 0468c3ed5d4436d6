package gametest

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/match/conformance"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

func TestASoundGamePasses(t *testing.T) { Run(t, toy.Def(), toy.House()) }

func TestGolden(t *testing.T) { Golden(t, toy.Def(), toy.House(), "testdata/golden.txt") }

func FuzzToy(f *testing.F) { Fuzz(f, toy.Def()) }

type toyState = game.State[toy.View, toy.Action]

// flawed is the toy with one method replaced.
type flawed struct {
	toyState
	toAct func(toyState) []int
	view  func(toyState, *toy.View)
	step  func(toyState, []toy.Action, *game.Log)
	load  func(toyState, []byte) error
}

func (f flawed) ToAct() []int {
	if f.toAct != nil {
		return f.toAct(f.toyState)
	}
	return f.toyState.ToAct()
}

func (f flawed) View(seat int, into *toy.View) {
	f.toyState.View(seat, into)
	if f.view != nil {
		f.view(f.toyState, into)
	}
}

func (f flawed) Step(actions []toy.Action, log *game.Log) {
	if f.step != nil {
		f.step(f.toyState, actions, log)
	} else {
		f.toyState.Step(actions, log)
	}
}

func (f flawed) Load(data []byte) error {
	if f.load != nil {
		return f.load(f.toyState, data)
	}
	return f.toyState.Load(data)
}

func TestFlawsAreFound(t *testing.T) {
	withTake := func(take func([]toy.Action, *game.Log) int) flawed {
		return flawed{step: func(s toyState, actions []toy.Action, log *game.Log) {
			s.Step([]toy.Action{{Take: take(actions, log)}, {}}, log)
		}}
	}
	calls := 0
	for _, tc := range []struct {
		name string
		flaw flawed
		want string
	}{
		{"global state", withTake(func([]toy.Action, *game.Log) int { calls++; return calls % 4 }), "not deterministic"},
		{"watching changes play", withTake(func(_ []toy.Action, log *game.Log) int {
			return map[bool]int{true: 1}[log.WantsEvents()]
		}), "when it is watched"},
		{"a private field changes play", withTake(func(a []toy.Action, _ *game.Log) int {
			return min(1, len(a[0].Note+a[1].Note))
		}), "as in a replay"},
		{"an odd action panics", withTake(func(a []toy.Action, _ *game.Log) int {
			return []int{0, 1, 2, 3}[a[0].Take]
		}), "index out of range"},
		{"a null list", flawed{view: func(_ toyState, v *toy.View) { v.Coins = nil }}, "view.coins is null"},
		{"loading does nothing", flawed{load: func(toyState, []byte) error { return nil }}, "does not survive JSON"},
		{"seats out of order", flawed{toAct: func(s toyState) []int { return []int{1, 0}[:len(s.ToAct())] }}, "rising order"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			def := toy.Def()
			def.MaxSeats = 2
			def.Presets = map[string]func() toy.Rules{"standard": func() toy.Rules { return toy.Rules{Turns: 300} }}
			def.New = func(r toy.Rules, seats int, rng rand.PCG) (toyState, error) {
				flaw := tc.flaw
				flaw.toyState, _ = toy.Def().New(r, seats, rng)
				return flaw, nil
			}
			var found strings.Builder
			for _, c := range checksOf(newSubject(def, toy.House())) {
				if err := c.Try(); err != nil {
					found.WriteString(err.Error())
				}
			}
			if !strings.Contains(found.String(), tc.want) {
				t.Errorf("want a failure with %q, got %q", tc.want, found.String())
			}
		})
	}
}

func TestAnEndlessMatchIsFound(t *testing.T) {
	def := toy.Def()
	def.New = func(r toy.Rules, seats int, rng rand.PCG) (toyState, error) {
		s, err := toy.Def().New(r, seats, rng)
		return flawed{toyState: s, toAct: func(toyState) []int { return []int{0} }}, err
	}
	checks := checksOf(newSubject(def, nil))
	ends := checks[slices.IndexFunc(checks, func(c conformance.Check) bool { return c.Name == "matches end" })]
	if err := ends.Try(); err == nil || !strings.Contains(err.Error(), "has not ended") {
		t.Errorf("got %v", err)
	}
}

func TestTraceAnswersAreChecked(t *testing.T) {
	for answer, want := range map[string]string{
		`"expect":{"coins":[2,0.0000001],"absent":[],"gone":null}`: "",
		`"expect":{"coins":[2,0.001]}`:                             "state.coins[1]: want 0.001, got 0",
		`"expect":{"coins":[2]}`:                                   "state.coins: want [2]",
		`"expectView":{"1":{"turn":2}}`:                            "views[1].turn",
		`"expectResult":{"ranks":[1,2]}`:                           "result: want",
		`"about":"nothing"`:                                        "no answers",
	} {
		path := filepath.Join(t.TempDir(), "trace.jsonl")
		if err := os.WriteFile(path, []byte(`{"game":"toy"}`+"\n"+`{"actions":[{"take":2},null],`+answer+"}"), 0o644); err != nil {
			t.Fatal(err)
		}
		err := newSubject(toy.Def(), nil).Traces(t.Context(), filepath.Dir(path))[0].Try()
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", answer, err, want)
		}
	}
}

func TestUnusableNamesAreFound(t *testing.T) {
	for want, corrupt := range map[string]func(*subject){
		`"Toy" must be one word`: func(g *subject) { g.Name = "Toy" },
		`house bot "idle"`:       func(g *subject) { g.House[1].Name = "idle" },
		`house bot "a b"`:        func(g *subject) { g.House[1].Name = "a b" },
		`preset "default"`:       func(g *subject) { g.Presets[1] = "default" },
	} {
		g := newSubject(toy.Def(), toy.House())
		corrupt(g)
		if err := checkDefinition(g); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestTypesThatJSONCannotHoldAreFound(t *testing.T) {
	type (
		weapon struct {
			Damage int `json:"damage"`
		}
		tree struct {
			Leaves   int    `json:"leaves" bout:"range=0..9"`
			Branches []tree `json:"branches"`
		}
	)
	// go vet refuses these two as source.
	number := reflect.TypeFor[int]()
	unexported := reflect.StructOf([]reflect.StructField{{Name: "energy", PkgPath: "game", Type: number, Tag: `json:"energy"`}})
	twice := reflect.StructOf([]reflect.StructField{{Name: "X", Type: number, Tag: `json:"x"`}, {Name: "Y", Type: number, Tag: `json:"x"`}})
	sound := reflect.TypeFor[tree]()
	for _, tc := range []struct {
		rules, view, action reflect.Type
		want                string
	}{
		{sound, reflect.TypeFor[weapon](), reflect.TypeFor[map[string]weapon](), ""},
		{reflect.TypeFor[weapon](), sound, sound, "rules.damage needs a tag"},
		{reflect.TypeFor[struct{ Weapons []weapon }](), sound, sound, "rules.Weapons.damage needs a tag"},
		{reflect.TypeFor[struct{ Prices map[string]float64 }](), sound, sound, "rules.Prices needs a tag"},
		{sound, reflect.TypeFor[struct{ Units []map[int]bool }](), sound, ""},
		{sound, reflect.TypeFor[struct{ Units []map[float64]bool }](), sound, "view.Units is a map[float64]bool"},
		{sound, sound, reflect.TypeFor[struct{ At **time.Time }](), "use a single pointer"},
		{sound, unexported, sound, "energy has a json tag"},
		{sound, sound, twice, `X and Y have the same key, "x"`},
	} {
		g := newSubject(toy.Def(), nil)
		g.rulesType, g.viewType, g.actionType = tc.rules, tc.view, tc.action
		if err := checkDefinition(g); (err == nil) != (tc.want == "") || err != nil && !strings.Contains(err.Error(), tc.want) {
			t.Errorf("got %v, want %q", err, tc.want)
		}
	}
}
