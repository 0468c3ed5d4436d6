package gametest

import (
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/match/conformance"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

type toyDef = game.Def[toy.Rules, toy.View, toy.Action]

func TestFlawsInOptionalPartsAreFound(t *testing.T) {
	events := func(declared ...game.EventType) func(*toyDef) {
		return func(def *toyDef) {
			def.Events, def.Files = declared, fstest.MapFS{"rulebook.md": {Data: []byte("Events: `grab`, `drop`.")}}
		}
	}
	timedByTurns := func(def *toyDef) {
		def.Clock = func(r toy.Rules) game.Clock { return game.Clock{Step: time.Duration(r.Turns) * time.Second} }
		def.ClockRules.Step = "turns"
	}
	grab := game.EventType{Type: "grab", Doc: "Takes three."}
	for _, tc := range []struct {
		name   string
		change func(*toyDef)
		want   string
	}{
		{"sound events", events(grab), ""},
		{"an undeclared event", events(game.EventType{Type: "drop", Doc: "Never."}), `"grab", which Def.Events does not declare`},
		{"other data", events(game.EventType{Type: "grab", Doc: "Takes three.", Data: 3}), "declares int"},
		{"an event declared twice", events(grab, grab), "a Type of its own"},
		{"an event that the rulebook lacks", events(grab, game.EventType{Type: "toss", Doc: "Never."}), "does not list the event `toss`"},
		{"a copy that is the original", func(def *toyDef) { def.Copy = func(_, src toyState) toyState { return src } }, "share memory"},
		{"a copy without the generator", func(def *toyDef) {
			def.Presets = map[string]func() toy.Rules{"standard": func() toy.Rules { return toy.Rules{Turns: 5} }}
			def.Copy = func(_, src toyState) toyState {
				fresh, _ := toy.Def().New(toy.Rules{Turns: 5}, 2, rand.PCG{})
				_ = fresh.Load(conformance.Encode(src.Position()))
				return fresh
			}
		}, "plays differently"},
		{"finals of an unknown preset", func(def *toyDef) { def.Finals = []game.Stage{{}, {Preset: "grand"}} }, "Finals[1]"},
		{"finals that nobody leaves", func(def *toyDef) { def.Finals = []game.Stage{{Format: "heats", Advance: 2}} }, "at most 1 can advance"},
		{"a sound clock rule", timedByTurns, ""},
		{"a rule that does not set the clock", func(def *toyDef) { def.ClockRules.Bank = "turns" }, `ClockRules.Bank is "turns"`},
		{"a contest clock that the rules contradict", func(def *toyDef) {
			timedByTurns(def)
			def.ContestClock = func(*toy.Rules) game.Clock { return game.Clock{Step: time.Second} }
		}, "would tell bots another clock"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			def := toy.Def()
			def.MaxSeats = 2
			tc.change(&def)
			var found strings.Builder
			for _, c := range checksOf(newSubject(def, toy.House())) {
				if err := c.Try(); err != nil {
					found.WriteString(err.Error())
				}
			}
			if got := found.String(); (got == "") != (tc.want == "") || !strings.Contains(got, tc.want) {
				t.Errorf("want a failure with %q, got %q", tc.want, got)
			}
		})
	}
}
