package legacy

import (
	"reflect"
	"strings"
	"testing"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/game/wire"
	"github.com/bout-arena/bout/games/farm"
)

func encode(a farm.Action) string { return string(must(wire.Append(nil, &a))) }

func reasonOf(rejections []game.Rejection) string {
	if len(rejections) == 0 {
		return ""
	}
	return rejections[0].Reason
}

var orderCases = []struct{ line, action, reason string }{
	{"move 13 0", `{"move":{"x":13,"y":0}}`, ""},
	{"MOVE (13,\v 4) 7 99999999999", `{"move":{"x":13,"y":4}}`, ""},
	{"move -3 5", `{"move":{"x":3,"y":5}}`, ""},
	{"move 007 2147483647", `{"move":{"x":7,"y":2147483647}}`, ""},
	{"move 3 -5", `{}`, noEntries},
	{"move 3 ,5", `{}`, noEntries},
	{"move 3 2147483648", `{}`, hugeNumber},
	{"buy POTATO 2CORN 1", `{"buy":[{"crop":"potato","count":2},{"crop":"corn","count":1}]}`, ""},
	{"buy NONE 1 CropType.jogan_fruit,2.5 GRAPE -1", `{"buy":[{"crop":"NONE","count":1},{"crop":"joganFruit","count":2}]}`, ""},
	{"buy CORN 1 CORN 9999999999", `{}`, hugeNumber},
	{"plant POTATO 17 5GOLDEN_CORN 17 6", `{"plant":[{"crop":"potato","x":17,"y":5},{"crop":"goldenCorn","x":17,"y":6}]}`, ""},
	{"harvest 13 4 14 4 9 ", `{"harvest":[{"x":13,"y":4},{"x":14,"y":4}]}`, ""},
	{"harvest ", `{}`, noEntries},
	{"use_item ", `{"useItem":true}`, ""},
	{"UseItem now", `{"useItem":true}`, ""},
	{"use_item", `{}`, unknownVerb},
	{"do_nothing ", `{}`, ""},
	{"doNothing ", `{}`, ""},
	{"dance 1 2", `{}`, unknownVerb},
	{"", `{}`, unknownVerb},
}

func TestOrders(t *testing.T) {
	for _, tc := range orderCases {
		var action farm.Action
		if reason := reasonOf(parseOrder(tc.line, &action)); encode(action) != tc.action || reason != tc.reason {
			t.Errorf("%q: got %s and %q, want %s and %q", tc.line, encode(action), reason, tc.action, tc.reason)
		}
	}
}

func TestALongOrderIsCut(t *testing.T) {
	for entries, want := range map[int]string{game.MaxOrders: "", game.MaxOrders + 1: tooManyEntries} {
		var action farm.Action
		if reason := reasonOf(parseOrder("harvest "+strings.Repeat("1 2 ", entries), &action)); len(action.Harvest) != game.MaxOrders || reason != want {
			t.Errorf("%d entries: kept %d, with %q", entries, len(action.Harvest), reason)
		}
	}
}

func TestLoadouts(t *testing.T) {
	for _, tc := range []struct{ item, upgrade, action, reason string }{
		{"COFFEE_THERMOS", "SEED_A_PULT", `{"item":"coffeeThermos","upgrade":"seedAPult"}`, ""},
		{"raintotem", "rabbits-foot", `{"item":"rainTotem","upgrade":"rabbitsFoot"}`, ""},
		{"none", "", `{}`, ""},
		{"HOE", "NONE", `{"item":"HOE"}`, ""},
		{"SCARECROW", "LONGER_SCYTHE", `{"item":"scarecrow"}`, unknownUpgrade},
		{"", "MOON_SHOES", `{}`, unknownUpgrade},
	} {
		var action farm.Action
		if reason := reasonOf(parseLoadout(tc.item, tc.upgrade, &action)); encode(action) != tc.action || reason != tc.reason {
			t.Errorf("%q and %q: got %s and %q", tc.item, tc.upgrade, encode(action), reason)
		}
	}
}

// FuzzLines checks that any line gives an action that a replay can hold.
func FuzzLines(f *testing.F) {
	for _, tc := range orderCases {
		f.Add(tc.line)
	}
	f.Add("scare\xffcrow\xfe\"")
	f.Add("hoe\xff")
	f.Fuzz(func(t *testing.T, line string) {
		var order, loadout farm.Action
		if reason := reasonOf(parseOrder(line, &order)); reason != "" && reason != tooManyEntries && encode(order) != "{}" {
			t.Errorf("%s stands in spite of %q", encode(order), reason)
		}
		parseLoadout(line, line, &loadout)
		for _, action := range []farm.Action{order, loadout} {
			var again farm.Action
			if err := wire.Unmarshal([]byte(encode(action)), &again); err != nil || !reflect.DeepEqual(action, again) {
				t.Errorf("%s reads back as %s, with error %v", encode(action), encode(again), err)
			}
		}
	})
}
