package dungeon

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/bout-arena/bout/game"
)

func decode(text string) (action Action, errors []string) {
	decodeAction([]byte(text), &action, func(field string, index int, reason string) {
		errors = append(errors, game.Rejection{Field: field, Index: index, Reason: reason}.String())
	})
	return action, errors
}

func TestDecodeIgnoresOnlyBadParts(t *testing.T) {
	up := Move{AdventurerID: 1, Direction: Up}
	for _, tc := range []struct {
		text   string
		want   Action
		errors []string
	}{
		{`[{"spawn":true}]`, Action{}, []string{actionNotObject}},
		{`"UP"`, Action{}, []string{actionNotObject}},
		{`{"moves":null,"spawn":null,"error":null,"state":null,"Spawn":true,"other":{"spawn":true}}`, Action{}, nil},
		{`{"moves":{},"spawn":true}`, Action{Spawn: true}, []string{"moves: must be a list"}},
		{`{"spawn":1,"state":false}`, Action{State: []byte("false")}, []string{"spawn: " + spawnNotBool}},
		{`{"spawn":true,"spawn":null,"state":1,"st\u0061te":2}`, Action{State: []byte("2")}, nil},
		{`{"error":{"a":1},"moves":[{"adventurerId":1,"direction":"\u0055P","reason":7}]}`, Action{Moves: []Move{up}}, nil},
		{`{"moves":[null,[],{"adventurerId":1,"direction":"UP"}]}`, Action{Moves: []Move{{}, {}, up}},
			[]string{"moves[0]: " + moveNotObject, "moves[1]: " + moveNotObject}},
		{moves("1.0", Up, "1e0", Up, `"1"`, Up, "true", Up, "null", Up, 1, Up), Action{Moves: []Move{{}, {}, {}, {}, {}, up}},
			[]string{"moves[0]: " + idNotInteger, "moves[1]: " + idNotInteger, "moves[2]: " + idNotInteger, "moves[3]: " + idNotInteger, "moves[4]: " + idNotInteger}},
		{`{"moves":[{"adventurerId":1},{"adventurerId":1,"direction":0,"reason":"why"}]}`, Action{Moves: []Move{{}, {Reason: "why"}}},
			[]string{"moves[0]: " + badDirection, "moves[1]: " + badDirection}},
		{`{"error":"` + strings.Repeat("é", 199) + `😀!"}`, Action{Error: strings.Repeat("é", 199) + "😀"}, nil},
	} {
		if got, errors := decode(tc.text); !reflect.DeepEqual(got, tc.want) || !slices.Equal(errors, tc.errors) {
			t.Errorf("%s:\n got %+v, %q\nwant %+v, %q", tc.text, got, errors, tc.want, tc.errors)
		}
	}
}

func TestDecodeStopsAtTheLimitOnOrders(t *testing.T) {
	action, errors := decode(`{"moves":[` + strings.Repeat("7,", 3*game.MaxOrders) + `7],"spawn":true}`)
	if len(action.Moves) != game.MaxOrders || !action.Spawn || len(errors) != game.MaxOrders+1 || errors[game.MaxOrders] != "moves: all after the first 10000 were ignored" {
		t.Errorf("%d moves, spawn %v, %d errors", len(action.Moves), action.Spawn, len(errors))
	}
}

func TestStateComesBackAsSent(t *testing.T) {
	for sent, want := range map[string]string{
		"{ \"a b\" :\r\n[ 1.50 , \t2 ] }":     `{"a b":[1.50,2]}`,
		`[1e999,-0,123456789012345678901234]`: `[1e999,-0,123456789012345678901234]`,
		`{"a":1,"a":2}`:                       `{"a":1,"a":2}`,
		`"\u00e9\/\n\ud800<&>é"`:              `"\u00e9\/\n\ud800<&>é"`,
		"\"caf\xe9 \xf0\x9f\"":                `"caf? ??"`,
		"\"\u2028\x7f\"":                      "\"\u2028\x7f\"",
		`""`:                                  `""`,
	} {
		s := newScene(t, "", 2, arena)
		s.rules.MaxStateBytes = len(want)
		if errors := s.play(`{"state":` + sent + `}`); errors != nil {
			t.Errorf("%q fits exactly, but: %q", sent, errors)
		}
		if view := encode(t, s.view(0)); !strings.HasSuffix(view, `"state":`+want+"}") {
			t.Errorf("%q came back as %s, want %s", sent, view[strings.LastIndex(view, `"state"`):], want)
		}
		s.rules.MaxStateBytes--
		if errors := s.play(`{"state":` + sent + `}`); !slices.Equal(errors, []string{"state: " + stateTooLarge}) || string(s.view(1).State) != null {
			t.Errorf("%q is one byte too large, but: %q", sent, errors)
		}
	}
}

func TestStepRefusesAGoBotsBrokenState(t *testing.T) {
	for _, state := range []string{"{", "\"\xff\"", "1 2"} {
		s := newScene(t, "", 2, arena)
		s.Step([]Action{{State: []byte(state)}, {}}, &s.log)
		if r := s.log.Rejections; len(r) != 1 || r[0].Reason != stateNotJSON || string(s.view(0).State) != null {
			t.Errorf("%q: rejections %v, stored %s", state, r, s.view(0).State)
		}
	}
}

func FuzzState(f *testing.F) {
	for _, seed := range []string{`{"a": [1, "x y"]}`, "\"\xff\\ud800\"", `1e999`} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, state []byte) {
		var compact bytes.Buffer
		if json.Compact(&compact, state) != nil || compact.Len() > 1000 {
			return
		}
		s := newScene(t, "", 2, arena)
		s.play(`{"state":` + string(state) + `}`)
		view := s.view(0)
		if line := encode(t, view); !json.Valid([]byte(line)) || !utf8.ValidString(line) || strings.ContainsAny(line, "\r\n") {
			t.Errorf("the view is not a line of JSON: %q", line)
		}
		if len(view.State) != compact.Len() || utf8.Valid(state) && !bytes.Equal(view.State, compact.Bytes()) {
			t.Errorf("stored %q, want %q", view.State, compact.Bytes())
		}
	})
}
