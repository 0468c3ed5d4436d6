package schema_test

import (
	"encoding/json"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/dungeon"
	dungeonhouse "github.com/bout-arena/bout/games/dungeon/house"
	"github.com/bout-arena/bout/games/farm"
	farmhouse "github.com/bout-arena/bout/games/farm/house"
	"github.com/bout-arena/bout/games/galapagos"
	galapagoshouse "github.com/bout-arena/bout/games/galapagos/house"
	"github.com/bout-arena/bout/games/vinyl"
	vinylhouse "github.com/bout-arena/bout/games/vinyl/house"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/codec"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
)

var games = engine.Games{
	engine.New(farm.Def(), farmhouse.Bots(), nil), engine.New(galapagos.Def(), galapagoshouse.Bots(), nil),
	engine.New(dungeon.Def(), dungeonhouse.Bots(), nil), engine.New(vinyl.Def(), vinylhouse.Bots(), nil),
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// validator judges JSON by one of the schemas that `bout rules --schema` prints.
func validator(t *testing.T, g *engine.Game) func(part string, data []byte) error {
	t.Helper()
	var printed map[string]*jsonschema.Schema
	check(t, json.Unmarshal([]byte(bouttest.MustRun(t, g, "rules", g.Name, "--schema")), &printed))
	resolved := map[string]*jsonschema.Resolved{}
	for part, s := range printed {
		var err error
		resolved[part], err = s.Resolve(nil)
		check(t, err)
	}
	return func(part string, data []byte) error {
		var value any
		check(t, json.Unmarshal(data, &value))
		return resolved[part].Validate(value)
	}
}

func TestRealMatchesFitTheSchemas(t *testing.T) {
	for _, g := range games {
		t.Run(g.Name, func(t *testing.T) {
			validate := validator(t, g)
			fits := func(part string, value any) {
				data, err := codec.Append(nil, value)
				check(t, err)
				if err := validate(part, data); err != nil {
					t.Fatalf("%v\nin the %s %s", err, part, data)
				}
			}
			for _, preset := range g.Presets {
				rules, err := g.Rules(preset)
				check(t, err)
				for _, encode := range []func() ([]byte, error){rules.JSON, rules.PublicJSON} {
					data, err := encode()
					check(t, err)
					fits("rules", json.RawMessage(data))
				}
				playSome(t, rules, fits)
			}
		})
	}
}

// playSome shows every action, and a sample of the views and events, of a match between two house bots.
func playSome(t *testing.T, rules *engine.Rules, show func(part string, value any)) {
	t.Helper()
	state, err := rules.NewState(2, 1)
	check(t, err)
	var bots []engine.Actor
	seen := map[string]int{}
	for seat, name := range []string{"greedy", "random"} {
		bot, err := state.Seat(seat).House(name, engine.Setup{Players: []string{"a", "b"}, Seed: 1})
		check(t, err)
		bots = append(bots, bot)
	}
	for step := 0; len(state.ToAct()) > 0; step++ {
		for _, n := range state.ToAct() {
			seat := state.Seat(n)
			seat.Clear()
			seat.Observe()
			check(t, bots[n].Act(&game.Turn{Step: step}))
			if show("action", seat.Action()); step%17 == 0 {
				show("view", seat.View())
			}
		}
		events, err := state.Step(true)
		check(t, err)
		for _, event := range events {
			if seen[event.Type]++; seen[event.Type] <= 20 {
				show("events", event)
			}
		}
	}
}

func TestSchemasJudgeAsTheRulebooksDo(t *testing.T) {
	for _, tc := range []struct {
		game, part, data string
		valid            bool
	}{
		{"farm", "rules", `{"crops":{"corn":{"price":3}}}`, true},
		{"farm", "rules", `{"turns":0}`, false},
		{"farm", "rules", `{"turns":null}`, false},
		{"farm", "rules", `{"trns":10}`, false},
		{"farm", "rules", `{"band":[]}`, false},
		{"farm", "rules", `{"band":[-1]}`, false},
		{"farm", "action", `null`, true},
		{"farm", "action", `{"move":null,"harvest":[{"x":1,"y":2.0,"value":5}]}`, true},
		{"farm", "action", `{"move":{"x":1}}`, false},
		{"farm", "action", `{"move":{"x":1.5,"y":0}}`, false},
		{"farm", "action", `{"jump":true}`, false},
		{"farm", "view", `{"seat":0}`, false},
		{"galapagos", "action", `{"orders":[{"type":"breed","id":2,"mate":3}]}`, true},
		{"galapagos", "action", `{"orders":[{"type":"fly"}]}`, false},
		{"dungeon", "action", `{"state":[1,{"a":null}],"unknown":1}`, true},
		{"dungeon", "action", `{"moves":[{"adventurerId":1,"direction":"up"}]}`, false},
		{"dungeon", "events", `{"type":"fire","seat":-1}`, true},
		{"dungeon", "events", `{"type":"flood","seat":-1}`, false},
		{"galapagos", "events", `{"type":"talk","seat":0,"data":{"message":"hello"}}`, true},
		{"galapagos", "events", `{"type":"talk","seat":0,"data":{"id":1,"x":2,"y":3}}`, false},
		{"vinyl", "action", `{"orders":[{"ship":0,"thrust":"30"}]}`, false},
	} {
		g, err := games.Find(tc.game)
		check(t, err)
		if err := validator(t, g)(tc.part, []byte(tc.data)); (err == nil) != tc.valid {
			t.Errorf("%s's %s %s: got %v, want valid = %t", tc.game, tc.part, tc.data, err, tc.valid)
		}
	}
}
