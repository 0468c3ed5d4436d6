package farm_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/bout-arena/bout/games/farm"
)

const sparsePosition = `{"turn":9,"phase":"move","seat":1,"farmers":[{"x":1,"y":2,"money":3},
	{"x":4,"y":5,"money":6,"speed":99,"achievements":["worthyHeir","dustBowl"],"record":{"sold":["grape","potato"]}}],
	"crops":[{"x":1,"y":8,"crop":"corn","owner":1,"turnsLeft":2,"value":7},{"x":2,"y":7,"crop":"JOGAN_FRUIT"}]}`

func TestLoadFillsDefaultsAndSorts(t *testing.T) {
	s := opening(preset("standard"))
	if err := s.Load([]byte(sparsePosition)); err != nil {
		t.Fatal(err)
	}
	checkJSON(t, s.Position(), `{"crops":[{"y":7,"crop":"joganFruit"},{"y":8}],"farmers":[
		{"item":null,"harvested":[],"seeds":{"corn":0},"record":{"fruitOnly":true,"sold":[]}},
		{"achievements":["dustBowl","worthyHeir"],"record":{"fruitOnly":true,"sold":["potato","grape"]}}]}`)
}

func TestLoadRefusesByName(t *testing.T) {
	for _, tc := range []struct{ old, new, want string }{
		{`"turn":9,`, ``, "turn is missing"},
		{`"turn":9`, `"turn":0`, "turn must be from 1 to 180"},
		{`"turn":9`, `"turn":181`, "turn must be from 1 to 180"},
		{`"move"`, `"loadout"`, "turn must be 1"},
		{`"move"`, `"lunch"`, "phase cannot be"},
		{`{"x":1,"y":2,"money":3},`, ``, "farmers must have 2"},
		{`,"money":3`, ``, "farmers[0].money is missing"},
		{`"money":3`, `"money":1e308`, "farmers[0].money must be"},
		{`"x":4`, `"x":30`, "farmers[1].x must be from 0 to 29"},
		{`"speed":99`, `"item":"hoe"`, `farmers[1].item cannot be "hoe"`},
		{`"speed":99`, `"upgrade":""`, "farmers[1].upgrade cannot be"},
		{`"speed":99`, `"itemUse":{"turn":1,"x":0,"y":-1}`, "farmers[1].itemUse.y"},
		{`"speed":99`, `"seeds":{"corn":-1}`, "farmers[1].seeds.corn"},
		{`"speed":99`, `"harvested":[{"crop":"kale"}]`, "farmers[1].harvested[0].crop"},
		{`"dustBowl"`, `"dustBin"`, "farmers[1].achievements[1]"},
		{`"grape"`, `"kale"`, "farmers[1].record.sold[0]"},
		{`"owner":1`, `"owner":2`, "crops[0].owner"},
		{`"turnsLeft":2`, `"turnsLeft":-1`, "crops[0].turnsLeft"},
		{`"value":7`, `"value":1e308`, "crops[0].value"},
		{`"x":2,"y":7`, `"x":2,"y":50`, "crops[1].y"},
		{`"x":2,"y":7`, `"x":1,"y":8`, "two on the tile (1,8)"},
	} {
		s := opening(preset("standard"))
		before := encode(s.Position())
		err := s.Load([]byte(strings.Replace(sparsePosition, tc.old, tc.new, 1)))
		if err == nil || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("with %s for %s: got %v, want %q", tc.new, tc.old, err, tc.want)
		}
		if encode(s.Position()) != before {
			t.Errorf("with %s for %s: the position changed", tc.new, tc.old)
		}
	}
}

func TestNewRefusesAFieldWithoutSoil(t *testing.T) {
	_, err := farm.New(decode(`{"height":3}`, preset("standard")), 2, rand.PCG{})
	if err == nil || !strings.Contains(err.Error(), "grassRows (3) must be less than height (3)") {
		t.Errorf("got %v", err)
	}
}
