package farm_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/game/wire"
	"github.com/bout-arena/bout/games/farm"
)

// scene is one step from a position. Unless it says otherwise, it is the action step of turn 46 under
// the standard rules, when row 10 is Ideal; seat 0 is at (5,10), seat 1 is far off, and each has $300.
type scene struct {
	name, preset, rules string
	turn                int
	phase               farm.Phase
	first, second       string // keys for each farmer
	crops               string
	actions             [2]string
	want                string   // part of the position after the step
	rejected            []string // the start of each rejection, after its seat
}

func (c scene) play(t *testing.T) (*farm.State, *game.Log) {
	t.Helper()
	s := opening(decode(cmp.Or(c.rules, "{}"), preset(cmp.Or(c.preset, "standard"))))
	start := fmt.Sprintf(`{"turn":%d,"phase":%q,"farmers":[{"x":5,"y":10,"money":300,%s},{"x":29,"y":49,"money":300,%s}],"crops":[%s]}`,
		cmp.Or(c.turn, 46), cmp.Or(c.phase, farm.PhaseAction), cmp.Or(c.first, `"item":null`), cmp.Or(c.second, `"item":null`), c.crops)
	if err := s.Load([]byte(start)); err != nil {
		t.Fatal(err)
	}
	log, actions := &game.Log{Watched: true}, make([]farm.Action, 2)
	for seat, text := range c.actions {
		// As in a replay, the action has been through JSON twice.
		actions[seat] = decode(encode(decode(cmp.Or(text, "null"), farm.Action{})), farm.Action{})
	}
	s.Step(actions, log)
	return s, log
}

func checkScenes(t *testing.T, scenes []scene) {
	for _, c := range scenes {
		t.Run(c.name, func(t *testing.T) {
			s, log := c.play(t)
			checkJSON(t, s.Position(), c.want)
			var got []string
			for _, r := range log.Rejections {
				got = append(got, fmt.Sprint(r.Seat, " ", r))
			}
			if !slices.EqualFunc(got, c.rejected, strings.HasPrefix) {
				t.Errorf("rejections: got %q, want %q", got, c.rejected)
			}
		})
	}
}

func first(keys string) string { return `{"farmers":[{` + keys + `},{}]}` }

func ripe(x, y int, kind string, owner int) string {
	return fmt.Sprintf(`{"x":%d,"y":%d,"crop":%q,"owner":%d,"turnsLeft":0,"value":100}`, x, y, kind, owner)
}

func TestActionsOfTheWrongShapeAreRefused(t *testing.T) {
	for _, text := range []string{
		`{"sell":true}`, `{"move":{"x":1}}`, `{"move":{"x":1.5,"y":0}}`, `{"move":{"x":2147483648,"y":0}}`, `{"item":3}`,
		`{"buy":[{"crop":"corn"}]}`, `{"buy":[{"count":1}]}`, `{"buy":[{"crop":"corn","count":-2147483649}]}`, `{"buy":{}}`,
		`{"plant":[{"x":1,"y":1}]}`, `{"plant":[{"crop":"corn","x":1}]}`, `{"harvest":[null]}`, `{"useItem":1}`, `[]`,
	} {
		if wire.Unmarshal([]byte(text), new(farm.Action)) == nil {
			t.Errorf("%s was accepted", text)
		}
	}
}

func TestKeysMustFitThePhase(t *testing.T) {
	unused := first(`"itemUse":null`)
	checkScenes(t, []scene{
		{name: "an empty list is a key", phase: "move", actions: [2]string{`{"move":{"x":5,"y":11},"buy":[]}`}, want: first(`"y":10`), rejected: []string{"0 buy: the move phase"}},
		{name: "false is a key", phase: "move", actions: [2]string{`{"move":{"x":5,"y":11},"useItem":false}`}, want: first(`"y":10`), rejected: []string{"0 useItem: the move phase"}},
		{name: "an empty name is a key", phase: "move", actions: [2]string{`{"move":{"x":5,"y":11},"item":""}`}, want: first(`"y":10`), rejected: []string{"0 item: the move phase"}},
		{name: "null is no key", phase: "move", actions: [2]string{`{"move":{"x":5.0,"y":11},"buy":null}`}, want: first(`"y":11`)},
		{name: "a move in the loadout", turn: 1, phase: "loadout", actions: [2]string{`{"item":"scarecrow","move":{"x":0,"y":0}}`}, want: first(`"item":null`), rejected: []string{"0 move: the loadout phase"}},
		{name: "a move in the action phase", first: `"item":"scarecrow"`, actions: [2]string{`{"useItem":true,"move":{"x":5,"y":10}}`}, want: unused, rejected: []string{"0 move: the action phase"}},
		{name: "two orders", first: `"item":"scarecrow"`, actions: [2]string{`{"useItem":true,"plant":[]}`}, want: unused, rejected: []string{"0 give only one"}},
		{name: "empty orders pass silently", first: `"item":"scarecrow"`, actions: [2]string{`{"useItem":false}`, `{"buy":[]}`}, want: unused},
		{name: "a finished match stays so", turn: 181, phase: "over", actions: [2]string{`{"useItem":true}`}, want: `{"turn":181,"phase":"over"}`},
	})
}

func TestLoadoutAndMove(t *testing.T) {
	loadout := func(name, action, want string, rejected ...string) scene {
		return scene{name: name, turn: 1, phase: "loadout", actions: [2]string{action}, want: first(want), rejected: rejected}
	}
	const (
		laden = `"harvested":[{"crop":"corn","value":6}],`
		drone = `"item":"deliveryDrone","itemUse":{"turn":45,"x":0,"y":0}`
	)
	checkScenes(t, []scene{
		loadout("only letters count", `{"upgrade":"Rabbit's Foot 2"}`, `"upgrade":"rabbitsFoot"`),
		loadout("any letter counts", `{"upgrade":"scytheñ"}`, `"upgrade":null`, "0 upgrade: no such"),
		loadout("a draft name", `{"upgrade":"Green Grocer Loyalty Card"}`, `"upgrade":"loyaltyCard"`),
		loadout("both", `{"item":"PESTICIDE","upgrade":"seed-a-pult"}`, `"item":null,"upgrade":"seedAPult"`, "0 item: these rules"),
		loadout("an unknown upgrade leaves the item", `{"item":"rain_totem","upgrade":"wings"}`, `"item":"rainTotem","upgrade":null`, "0 upgrade: no such"),
		loadout("an upgrade is no item", `{"item":"scythe"}`, `"item":null,"upgrade":null`, "0 item: no such"),
		{name: "far off the board", phase: "move", actions: [2]string{`{"move":{"x":-2147483648,"y":2147483647}}`}, want: first(`"x":5`), rejected: []string{"0 move: the tile is off"}},
		{name: "a pass does not sell", phase: "move", first: laden + `"x":15,"y":0`, want: first(`"money":300`)},
		{name: "staying sells", phase: "move", first: laden + `"x":15,"y":0`, actions: [2]string{`{"move":{"x":15,"y":0}}`}, want: first(`"money":306`)},
		{name: "a drone does not sell", phase: "move", first: laden + drone, want: first(`"money":300`)},
		{name: "a draft drone sells whatever was ordered", preset: "draft", phase: "move", first: laden + drone, actions: [2]string{`{"useItem":true}`}, want: first(`"money":306`), rejected: []string{"0 useItem"}},
	})
}

func TestBuying(t *testing.T) {
	buy := func(name, keys, entries, want string, rejected ...string) scene {
		return scene{name: name, first: `"x":13,"y":0` + keys, actions: [2]string{`{"buy":[` + entries + `]}`}, want: first(want), rejected: rejected}
	}
	const corn = `{"crop":"corn","count":1}`
	checkScenes(t, []scene{
		buy("all the money", "", `{"crop":"duchamFruit","count":3}`, `"money":0`),
		buy("an unknown crop voids the order", "", corn+`,{"crop":"kale","count":0}`, `"money":300`, "0 buy[1]: no such crop", "0 buy: the whole order"),
		buy("a failure drops the rest", "", corn+`,{"crop":"corn","count":30},`+corn, `"money":295`, "0 buy[1]: you cannot carry", "0 buy[2]: dropped"),
		buy("no seeds is good even when overloaded", `,"seeds":{"corn":40}`, `{"crop":"corn","count":0}`, `"money":300`),
		buy("a huge count does not overflow", "", `{"crop":"goldenCorn","count":2147483647}`, `"money":300`, "0 buy[0]: you cannot afford"),
		buy("the card's discount starts within an entry", `,"upgrade":"loyaltyCard"`, `{"crop":"joganFruit","count":7}`, `"money":165,"record":{"spent":135}`),
		{name: "beside the grocer", first: `"x":12,"y":0`, actions: [2]string{`{"buy":[` + corn + `]}`}, want: first(`"money":300`), rejected: []string{"0 buy: you are not on"}},
	})
}

func TestPlantingAndHarvesting(t *testing.T) {
	const (
		seeds     = `"seeds":{"grape":2}`
		plantTwo  = `{"plant":[{"crop":"grape","x":5,"y":10},{"crop":"grape","x":4,"y":10}]}`
		pickTwo   = `{"harvest":[{"x":5,"y":10,"crop":"corn","owner":0},{"x":4,"y":10}]}`
		neighbour = `"x":9,"y":10,`
	)
	two := ripe(4, 10, "corn", 0) + "," + ripe(5, 10, "corn", 0)
	checkScenes(t, []scene{
		{
			name: "seat 1 loses only the tile that seat 0 took", first: seeds + `,"x":5,"y":9`, second: neighbour + seeds + `,"upgrade":"seedAPult"`, rules: `{"protectionRadius":0}`,
			actions: [2]string{`{"plant":[{"crop":"grape","x":5,"y":10}]}`, plantTwo}, rejected: []string{"1 plant[0]: the tile already"},
			want: `{"crops":[{"x":4,"owner":1},{"x":5,"owner":0}],"farmers":[{},{"seeds":{"grape":1}}]}`,
		},
		{
			name: "seat 0's harvest comes too late to clear seat 1's order", first: `"y":9`, second: neighbour + seeds + `,"upgrade":"seedAPult"`, rules: `{"protectionRadius":0}`,
			crops: ripe(5, 10, "corn", 0), actions: [2]string{`{"harvest":[{"x":5,"y":10}]}`, plantTwo},
			want: `{"crops":[]}`, rejected: []string{"1 plant[0]: the tile already", "1 plant: the whole order"},
		},
		{
			name: "a new scarecrow blocks only its own tiles", first: `"x":7,"y":12,"item":"scarecrow"`, second: neighbour + `"upgrade":"scythe"`, crops: two,
			actions: [2]string{`{"useItem":true}`, pickTwo}, want: `{"crops":[{"x":5}]}`, rejected: []string{"1 harvest[0]: the tile is guarded"},
		},
		{
			name: "so does the corner of its square", first: `"x":7,"y":12,"item":"scarecrow"`, second: `"x":4,"y":10`, crops: two,
			actions: [2]string{`{"useItem":true}`, pickTwo}, want: `{"crops":[{"x":5}]}`, rejected: []string{"1 harvest[0]: the tile is guarded"},
		},
		{name: "a bad entry voids a distant seat 1's order too", second: seeds, actions: [2]string{``, `{"plant":[{"crop":"grape","x":29,"y":49},{"crop":"grape","x":30,"y":49}]}`},
			want: `{"crops":[]}`, rejected: []string{"1 plant[1]: the tile is off", "1 plant: the whole"}},
		{name: "too few seeds", first: `"seeds":{"grape":1}`, actions: [2]string{plantTwo}, want: `{"crops":[]}`, rejected: []string{"0 plant[1]: you have no seed", "0 plant: the whole"}},
		{name: "a row's last fertile turn", turn: 60, first: seeds, actions: [2]string{plantTwo}, want: `{"crops":[{"value":0,"turnsLeft":0},{}],"farmers":[{"record":{"destroyed":2}},{}]}`},
		{
			name: "the band moves first if crops grow first", turn: 60, rules: `{"growBeforeActions":true}`, first: seeds, actions: [2]string{plantTwo},
			want: `{"crops":[]}`, rejected: []string{"0 plant[0]: the band has left", "0 plant[1]", "0 plant: the whole"},
		},
		{
			name: "grass swallows a seed for each entry", rules: `{"wastefulPlanting":true}`, first: seeds + `,"y":1`,
			actions: [2]string{`{"plant":[{"crop":"grape","x":5,"y":1},{"crop":"grape","x":5,"y":1}]}`},
			want:    `{"crops":[],"farmers":[{"seeds":{"grape":0},"record":{"planted":true,"fruitOnly":true}},{}]}`,
		},
		{
			name: "a repeated tile voids a harvest even with full hands", first: `"seeds":{"corn":30}`, crops: two,
			actions: [2]string{`{"harvest":[{"x":5,"y":10},{"x":5,"y":10}]}`}, want: `{"crops":[{},{}]}`, rejected: []string{"0 harvest[1]: an earlier entry", "0 harvest: the whole"},
		},
		{
			name: "a lucky copy takes room", rules: `{"rabbitsFootChance":1}`, first: `"upgrade":"rabbitsFoot","seeds":{"corn":28}`, crops: two, actions: [2]string{pickTwo},
			want: `{"crops":[{"x":4}],"farmers":[{"harvested":[{},{}]},{}]}`, rejected: []string{"0 harvest[1]: you can carry no more"},
		},
		{
			name: "a lucky copy needs room", rules: `{"rabbitsFootChance":1}`, first: `"upgrade":"rabbitsFoot","seeds":{"corn":27}`, crops: two, actions: [2]string{pickTwo},
			want: first(`"harvested":[{},{},{}]`),
		},
		{
			name: "a doubled grape is stolen once", rules: `{"rabbitsFootChance":1}`, first: `"upgrade":"rabbitsFoot"`, crops: ripe(5, 10, "grape", 1),
			actions: [2]string{`{"harvest":[{"x":5,"y":10}]}`}, want: first(`"harvested":[{},{}],"record":{"grapesStolen":1,"stole":true,"fruitOnly":true}`),
		},
	})
}

func TestItemsInGrowth(t *testing.T) {
	const ducham = `{"x":7,"y":10,"crop":"duchamFruit","turnsLeft":5,"value":0},{"x":8,"y":10,"crop":"duchamFruit","turnsLeft":5,"value":0}`
	both := func(name, one, other, want string) scene {
		return scene{
			name: name, first: `"item":"` + one + `"`, second: `"x":5,"y":12,"item":"` + other + `"`, crops: ducham,
			actions: [2]string{`{"useItem":true}`, `{"useItem":true}`}, want: `{"crops":[` + want + `,{"turnsLeft":4,"value":30}]}`,
		}
	}
	checkScenes(t, []scene{
		both("two idols are one", "fertilityIdol", "fertilityIdol", `{"turnsLeft":4,"value":60}`),
		both("two totems are one", "rainTotem", "rainTotem", `{"turnsLeft":2,"value":90}`),
		both("an idol and a totem combine", "fertilityIdol", "rainTotem", `{"turnsLeft":2,"value":180}`),
		{
			name: "rain stops at ripeness", first: `"item":"rainTotem"`, crops: `{"x":5,"y":10,"crop":"goldenCorn","turnsLeft":2}`,
			actions: [2]string{`{"useItem":true}`}, want: `{"crops":[{"turnsLeft":0,"value":1500}]}`,
		},
		{
			name: "seat 0's pesticide reaches what seat 1 then picks", first: `"item":"pesticide"`, second: `"x":9,"y":11,"upgrade":"scythe"`, rules: `{"protectionRadius":0}`,
			crops: ripe(6, 11, "corn", 1), actions: [2]string{`{"useItem":true}`, `{"harvest":[{"x":6,"y":11}]}`}, want: `{"farmers":[{},{"harvested":[{"value":80}]}]}`,
		},
		{name: "grass never withers", turn: 100, crops: ripe(0, 0, "corn", 0) + "," + ripe(0, 3, "corn", 0), want: `{"crops":[{"value":100},{"value":0}],"farmers":[{"record":{"destroyed":0}},{}]}`},
		{name: "no item", actions: [2]string{`{"useItem":true}`}, want: first(`"itemUse":null`), rejected: []string{"0 useItem: you took no item"}},
	})
}

func TestEvents(t *testing.T) {
	for _, c := range []scene{
		{
			phase: "move", first: `"x":13,"y":0,"record":{"spent":99000},"harvested":[{"crop":"goldenCorn","value":2250}]`, actions: [2]string{`{"move":{"x":13,"y":0}}`},
			want: `[{"type":"sell","seat":0,"headline":"passes $100,000 in sales","data":{"count":1,"total":2250}},
				{"type":"achievement","headline":"earns Stalks and Bonds","data":{"id":"stalksAndBonds"}}]`,
		},
		{
			phase: "move", first: `"x":13,"y":0,"harvested":[{"crop":"corn","value":2e7}]`, actions: [2]string{`{"move":{"x":13,"y":0}}`},
			want: `[{"headline":"passes $10,000,000 in sales"}]`,
		},
		{
			first: `"seeds":{"corn":1}`, second: `"x":13,"y":0`, actions: [2]string{`{"plant":[{"crop":"corn","x":5,"y":10}]}`, `{"buy":[{"crop":"corn","count":2}]}`},
			want: `[{"type":"plant","data":{"crops":[{"x":5,"y":10,"crop":"corn"}]}},{"type":"buy","seat":1,"data":{"seeds":[{"crop":"corn","count":2}],"cost":10}}]`,
		},
		{
			turn: 60, second: `"item":"scarecrow"`, crops: ripe(5, 10, "corn", 1) + "," + ripe(9, 10, "corn", 1), actions: [2]string{`{"harvest":[{"x":5,"y":10}]}`, `{"useItem":true}`},
			want: `[{"type":"harvest","headline":"steals crops worth $100","data":{"crops":[{"x":5,"stolen":true,"value":100}]}},
				{"type":"item","seat":1,"headline":"puts up a scarecrow","data":{"item":"scarecrow","x":29,"y":49,"radius":2}},
				{"type":"wither","seat":1,"headline":"lets crops worth $100 wither","data":{"crops":[{"x":9,"value":100}]}}]`,
		},
	} {
		_, log := c.play(t)
		checkJSON(t, log.Events, c.want)
	}
}
