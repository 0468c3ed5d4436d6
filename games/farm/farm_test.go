package farm_test

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/game/gametest"
	"github.com/bout-arena/bout/game/wire"
	"github.com/bout-arena/bout/games/farm"
	"github.com/bout-arena/bout/games/farm/house"
)

func TestConformance(t *testing.T) { gametest.Run(t, farm.Def(), house.Bots()) }

func TestTraces(t *testing.T) { gametest.Traces(t, farm.Def(), "testdata/traces") }

func TestGolden(t *testing.T) { gametest.Golden(t, farm.Def(), house.Bots(), "testdata/golden.txt") }

func FuzzStep(f *testing.F) { gametest.Fuzz(f, farm.Def()) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func decode[T any](text string, into T) T {
	if err := wire.Unmarshal([]byte(text), &into); err != nil {
		panic(err)
	}
	return into
}

func encode(v any) string { return string(must(wire.Append(nil, v))) }

func preset(name string) farm.Rules { return farm.Def().Presets[name]() }

func opening(rules farm.Rules) *farm.State { return must(farm.New(rules, 2, *rand.NewPCG(1, 2))) }

func position(s *farm.State) *farm.Position { return s.Position().(*farm.Position) }

// script returns the actions of a match between two copies of a house bot.
func script(rules farm.Rules, name string) (steps [][]farm.Action) {
	all := house.Bots()
	entry := all[slices.IndexFunc(all, func(b game.HouseBot[farm.Rules, farm.View, farm.Action]) bool { return b.Name == name })]
	var bots [2]game.Bot[farm.View, farm.Action]
	for seat := range bots {
		bots[seat] = entry.New(game.Setup[farm.Rules]{Seat: seat, Rules: rules, Seed: 7})
	}
	var view farm.View
	for s := opening(rules); len(s.ToAct()) > 0; {
		actions := make([]farm.Action, 2)
		for seat, bot := range bots {
			var action farm.Action
			s.View(seat, &view)
			if err := bot.Act(&game.Turn{}, &view, &action); err != nil {
				panic(err)
			}
			actions[seat] = decode(encode(action), farm.Action{})
		}
		s.Step(actions, nil)
		steps = append(steps, actions)
	}
	return steps
}

// contains reports whether got has all of want: objects on want's keys, lists item by item.
func contains(got, want any) bool {
	switch want := want.(type) {
	case map[string]any:
		object, _ := got.(map[string]any)
		for key, value := range want {
			if item, has := object[key]; !has || !contains(item, value) {
				return false
			}
		}
		return true
	case []any:
		list, isList := got.([]any)
		return isList && slices.EqualFunc(list, want, contains)
	}
	return reflect.DeepEqual(got, want)
}

func checkJSON(t *testing.T, got any, want string) {
	t.Helper()
	var gotTree, wantTree any
	if json.Unmarshal([]byte(encode(got)), &gotTree) != nil || json.Unmarshal([]byte(want), &wantTree) != nil || !contains(gotTree, wantTree) {
		t.Errorf("got  %s\nwant %s", encode(got), want)
	}
}
