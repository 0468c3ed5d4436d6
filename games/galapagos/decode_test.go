package galapagos

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/game/wire"
)

func read(text string) (a Action, errors []string) {
	decode([]byte(text), &a, func(field string, index int, reason string) {
		errors = append(errors, game.Rejection{Field: field, Index: index, Reason: reason}.String())
	})
	return a, errors
}

var orderCases = []struct {
	text   string
	want   Order
	reason string
}{
	{`{"type":"move","id":44,"x":0,"y":0}`, move(44, 0, 0), ""},
	{`{"type": "eat", "id": 44, "x": 6, "y": 15}`, eat(44, 6, 15), ""},
	{"{ \"y\" : -1 ,\n\"x\":1e1,\"id\":44.0,\"\\u0074ype\":\"m\\u006fve\"}", move(44, 10, -1), ""},
	{`{"type":"move","id":12345678901,"x":1,"y":2.00}`, move(12345678901, 1, 2), ""},
	{`{"type":"move","id":4,"x":1,"y":2,"y":3,"x":null}`, move(4, 1, 3), ""},
	{`{"why":{"x":["}\"",{}]},"type":"breed","id":4,"mate":0,"x":"unused"}`, breed(4, 0), ""},
	{`{"type":"talk","message":""}`, Order{Type: Talk}, ""},
	{`{"type":"talk","message":"a \"é\" \\"}`, Order{Type: Talk, Message: `a "é" \`}, ""},
	{"{\"type\":\"talk\",\"message\":\"\xff\"}", Order{Type: Talk, Message: "\uFFFD"}, ""},
	{`{"type":"move","id":44,"y":0}`, Order{}, "x is missing"},
	{`{"type":"eat","id":44,"x":1,"y":null}`, Order{}, "y is missing"},
	{`{"type":"move"}`, Order{}, "id is missing"},
	{`{"type":"move","id":"44","x":1,"y":1}`, Order{}, `id must be a whole number, not "44"`},
	{`{"type":"move","id":44,"x":1.5,"y":true}`, Order{}, "x must be a whole number, not 1.5"},
	{`{"type":"move","id":44,"x":1,"y":1e999}`, Order{}, "y must be a whole number that fits in 64 bits, not 1e999"},
	{`{"type":"breed","id":44}`, Order{}, "mate is missing"},
	{`{"type":"talk"}`, Order{}, "message is missing"},
	{`{"type":"talk","message":5}`, Order{}, "message must be a string, not 5"},
	{`{"type":"Move","id":44,"x":1,"y":1}`, Order{}, unknownType},
	{`{"type":7}`, Order{}, unknownType},
	{`{}`, Order{}, missingType},
	{`null`, Order{}, notAnOrder},
	{`["move",44,1,1]`, Order{}, notAnOrder},
}

func TestAMalformedOrderIsSkippedAloneWithOneReason(t *testing.T) {
	for _, tc := range orderCases {
		got, errors := read(`{"orders":[{"type":"eat","id":1,"x":2,"y":3},` + tc.text + `,{"type":"breed","id":5,"mate":6}]}`)
		want := []Order{eat(1, 2, 3), tc.want, breed(5, 6)}
		var wantErrors []string
		if tc.reason != "" {
			wantErrors = []string{"orders[1]: " + tc.reason}
		}
		if !slices.Equal(got.Orders, want) || !slices.Equal(errors, wantErrors) {
			t.Errorf("%s: got %+v and %q, want %+v and %q", tc.text, got.Orders, errors, want, wantErrors)
		}
		again, errors := read(string(must(wire.Append(nil, &got))))
		if !slices.Equal(again.Orders, want) || len(errors) != len(wantErrors) {
			t.Errorf("%s: after a replay, got %+v and %q", tc.text, again.Orders, errors)
		}
	}
}

func TestActionsWithoutOrdersPass(t *testing.T) {
	for text, want := range map[string][]string{
		`{}`: nil, `{"orders":null}`: nil, `{"note":{"orders":[1]}}`: nil, `{"orders":[1],"orders":[]}`: nil,
		`[]`: {notAnAction}, `"pass"`: {notAnAction}, `{"orders":{"type":"talk"}}`: {"orders: must be a list"},
	} {
		if got, errors := read(text); len(got.Orders) != 0 || !slices.Equal(errors, want) {
			t.Errorf("%s: got %+v and %q, want a pass and %q", text, got, errors, want)
		}
	}
}

func TestDecodingStopsAtTheLimit(t *testing.T) {
	got, errors := read(`{"orders":[0` + strings.Repeat(",0", 3*game.MaxOrders) + `]}`)
	if len(got.Orders) != game.MaxOrders || len(errors) != game.MaxOrders+1 {
		t.Errorf("got %d orders and %d errors", len(got.Orders), len(errors))
	}
}

func FuzzDecode(f *testing.F) {
	for _, tc := range orderCases {
		f.Add(tc.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got, errors := read(`{"orders":[` + text + `]}`)
		if !json.Valid([]byte(text)) {
			return
		}
		if len(got.Orders) != 1 || (len(errors) == 1) != (got.Orders[0] == Order{}) {
			t.Fatalf("got %+v and %q, want an order or a reason", got.Orders, errors)
		}
		if again, _ := read(string(must(wire.Append(nil, &got)))); !slices.Equal(again.Orders, got.Orders) {
			t.Errorf("%+v is %+v after a replay", got.Orders, again.Orders)
		}
	})
}
