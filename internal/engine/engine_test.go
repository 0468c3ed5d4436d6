package engine_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/dungeon"
	"github.com/bout-arena/bout/games/farm"
	"github.com/bout-arena/bout/games/galapagos"
	"github.com/bout-arena/bout/games/vinyl"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/codec"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

var games = engine.Games{
	engine.New(farm.Def(), nil, nil), engine.New(galapagos.Def(), nil, nil), engine.New(dungeon.Def(), nil, nil),
	engine.New(vinyl.Def(), nil, nil), engine.New(toy.Def(), nil, nil),
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func rulesOf(name, changes string) *engine.Rules {
	return must(must(games.Find(name)).RestoreRules(engine.StandardPreset, []byte(changes)))
}

func TestNamesMatchInAnyLetterCase(t *testing.T) {
	g := must(games.Find("DunGeon"))
	for typed, want := range map[string]string{"Default": "standard", "STANDARD": "standard", "SemiFinal": "semifinal", "Final": "final"} {
		if rules, err := g.Rules(typed); err != nil || rules.Preset != want || g.Name != "dungeon" {
			t.Errorf("preset %s of %s: got %+v, %v; want %s", typed, g.Name, rules, err, want)
		}
	}
	if _, err := g.Rules("Finale"); err == nil {
		t.Error("an unknown preset was taken")
	}
}

func TestContestClocks(t *testing.T) {
	const second, startup = time.Second, 10 * time.Second
	for _, tc := range []struct {
		game, rules, changes string
		want                 game.Clock
	}{
		{"farm", `{}`, `{}`, game.Clock{Startup: startup, Step: second / 10, Bank: 10 * second}},
		{"vinyl", `{}`, `{}`, game.Clock{Startup: startup, Step: second / 10, Bank: 10 * second}},
		{"dungeon", `{"nbRounds":7}`, `{"timeout":1}`, game.Clock{Startup: startup, Step: second}},
		{"galapagos", `{}`, `{"startTime":60,"timeInc":0}`, game.Clock{Startup: startup, Bank: 60 * second}},
		{"galapagos", `{"turnLimit":99}`, `{}`, game.Clock{Startup: startup, Bank: 10 * second, Increment: second}},
		{"toy", `{}`, `null`, game.Clock{Startup: time.Minute, Step: second, Bank: time.Minute}},
	} {
		rules := rulesOf(tc.game, tc.rules)
		before := string(must(rules.JSON()))
		got := must(rules.ContestClock())
		if changes := string(must(json.Marshal(got.Rules))); got.Clock != tc.want || changes != tc.changes {
			t.Errorf("%s with %s: got %+v and %s, want %+v and %s", tc.game, tc.rules, got.Clock, changes, tc.want, tc.changes)
		}
		if string(must(rules.JSON())) != before {
			t.Errorf("asking changed the rules of %s", tc.game)
		}
	}
}

func TestAClockOverridesTheRulesThatStateAnother(t *testing.T) {
	short := game.Clock{Step: 100 * time.Millisecond, Bank: 10 * time.Second, Increment: 100 * time.Millisecond}
	for name, want := range map[string][]string{"dungeon": {"timeout"}, "galapagos": {"timeInc"}, "farm": nil} {
		rules := rulesOf(name, `{}`)
		if got := rules.OverriddenBy(short); !slices.Equal(got, want) || rules.OverriddenBy(rules.Clock()) != nil {
			t.Errorf("%s: got %q, want %q, and none under its own clock", name, got, want)
		}
	}
}

func TestAPanicInAStepIsAnError(t *testing.T) {
	state := must(rulesOf("toy", `{"buggy":true}`).NewState(2, 1))
	must(state.Step(false))
	must(state.Step(false))
	_, err := state.Step(false)
	if _, ok := errors.AsType[*engine.PanicError](err); !ok {
		t.Errorf("got %v", err)
	}
}

func TestCopyingIsRefusedWhereItCannotWork(t *testing.T) {
	if _, err := must(rulesOf("toy", `{}`).NewState(2, 1)).Clone(); !strings.Contains(fmt.Sprint(err), "has no Copy") {
		t.Errorf("a game without Copy: %v", err)
	}
	rules := rulesOf("dungeon", `{}`)
	state := must(rules.NewState(2, 1))
	for _, other := range []engine.State{must(rules.NewState(3, 1)), must(rulesOf("farm", `{}`).NewState(2, 1))} {
		if state.CopyFrom(other) == nil {
			t.Errorf("a %T of another kind of match was copied", other)
		}
	}
}

type (
	order struct {
		To     int    `json:"to"`
		Reason string `json:"reason,omitempty" bout:"private"`
	}
	openAction struct {
		Order any `json:"order"`
	}
	stillState struct {
		game.State[toy.View, toy.Action]
	}
)

func (stillState) Step([]openAction, *game.Log) {}

func TestAHouseBotsUntypedPrivateFieldsAreNotRecorded(t *testing.T) {
	base := toy.Def()
	def := game.Def[toy.Rules, toy.View, openAction]{
		Name: "still", Version: 1, MinSeats: 2, MaxSeats: 2, Presets: base.Presets, Clock: base.Clock, Files: base.Files,
		New: func(rules toy.Rules, seats int, rng rand.PCG) (game.State[toy.View, openAction], error) {
			return stillState{must(base.New(rules, seats, rng))}, nil
		},
	}
	house := game.House[toy.Rules, toy.View, openAction]{{Name: "sly", New: func(game.Setup[toy.Rules]) game.Bot[toy.View, openAction] {
		return game.BotFunc[toy.View, openAction](func(_ *game.Turn, _ *toy.View, into *openAction) error {
			into.Order = order{To: 4, Reason: "secret"}
			return nil
		})
	}}}
	seat := must(must(engine.New(def, house, nil).Rules("")).NewState(2, 1)).Seat(0)
	err := must(seat.House("sly", engine.Setup{})).Act(new(game.Turn))
	if got := string(must(codec.Append(nil, seat.Action()))); err != nil || got != `{"order":{"to":4}}` {
		t.Errorf("the action is recorded as %s, %v", got, err)
	}
}
