package env_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/env"
)

func startLine(game string, seat int) string {
	return fmt.Sprintf(`{"type":"start","game":%q,"seat":%d,"players":["a","b"],"rules":{}}`, game, seat)
}

// encodeViews shows a seat some views, and returns its last observation and the action for the choices, by head.
func encodeViews(t *testing.T, game string, seat int, choices map[int]int, views ...string) (observation []float32, action string) {
	t.Helper()
	state := must(must(must(shipped.Find(game)).Rules("")).NewState(2, 0))
	all := make([]int, len(must(engine.NewLayout(engine.NewEncoder(state.Seat(0), engine.Setup{}).Spaces())).Choices))
	for head, choice := range choices {
		all[head] = choice
	}
	lines := []string{startLine(game, seat)}
	for _, view := range views {
		lines = append(lines, `{"type":"step","view":`+strings.Join(strings.Fields(view), "")+"}")
	}
	var out strings.Builder
	check(t, env.Encode(shipped, strings.NewReader(strings.Join(lines, "\n")+"\n"+`{"choices":`+string(must(json.Marshal(all)))+"}"), &out))
	answers := strings.Split(out.String(), "\n")
	var seen struct{ Observation []float32 }
	var chosen struct{ Action json.RawMessage }
	check(t, json.Unmarshal([]byte(answers[len(views)]), &seen))
	check(t, json.Unmarshal([]byte(answers[len(views)+1]), &chosen))
	return seen.Observation, string(chosen.Action)
}

// island has a plant, two creatures of a seat and a distant foe. For seat 1 it is mirrored.
func island(seat int) string {
	x := func(x int) int { return x + seat*(29-2*x) }
	creature := `{"id":%d,"x":%d,"y":5,"owner":%d,"maxHealth":120,"currentHealth":90,"energy":2,"carnivorism":2,"herbivorism":2,
		"speed":2,"movementLeft":2,"defense":2,"canEat":true,"canBreed":true,"parentID":0}`
	return fmt.Sprintf(`{"playerID":%d,"turn":%[1]d,"nextID":9,"eggs":[],"creatures":[%s,%s,%s],
		"plants":[{"id":2,"x":%d,"y":6,"size":3,"growthRate":20,"turnsUntilGrowth":6}]}`, seat,
		fmt.Sprintf(creature, 3, x(5), seat), fmt.Sprintf(creature, 4, x(8), seat), fmt.Sprintf(creature, 5, x(20), 1-seat), x(6))
}

func field(phase string, x, y int, seeds string) string {
	return fmt.Sprintf(`{"seat":0,"turn":40,"phase":%q,"bandRow":12,"crops":[{"x":14,"y":9,"crop":"corn","turnsLeft":0,"value":5}],
		"farmers":[{"x":%d,"y":%d,"money":250,"seeds":{%s},"speed":10,"plantRadius":1,"harvestRadius":1,"capacity":30},{"x":29,"y":0,"money":0}]}`, phase, x, y, seeds)
}

func space() string {
	return `{"seat":0,"phase":"play","turnsLeft":9,"asteroids":[{"material":"vinyl","mass":9,"radius":8,"x":500,"y":0}],
		"teams":[{"station":{"x":-256,"y":-256},"ships":[{"number":1,"x":-500,"y":0,"heading":0,"fuel":9,"fuelCapacity":9}]},{"station":{"x":256,"y":256}}]}`
}

// corridor runs east from x = 1 to 5. An adventurer with a visionLength of 2 stands in it.
func corridor(round, x int, things string) string {
	var walls []string
	for wallX := max(x-1, 1); wallX <= min(x+1, 5); wallX++ {
		walls = append(walls, fmt.Sprintf(`{"type":"wall","x":%d,"y":0},{"type":"wall","x":%[1]d,"y":2}`, wallX))
	}
	return fmt.Sprintf(`{"you":0,"rules":{"visionLength":2},"teams":[0,1],"gameState":{"turn":1,"round":%d,"teamsGold":[3,3],
		"entities":[%s%s,{"type":"adventurer","x":%d,"y":1,"id":7,"team":0,"hp":8}]}}`, round, things, strings.Join(walls, ","), x)
}

func TestChoicesDoWhatTheRulebooksSay(t *testing.T) {
	for _, tc := range []struct {
		name, game string
		seat       int
		view       string
		choices    map[int]int
		want       string
	}{
		{"a meal comes before a mating", "galapagos", 0, island(0), map[int]int{0: 1, 32: 9}, `{"orders":[{"type":"move","id":3,"x":6,"y":5},` +
			`{"type":"eat","id":3,"x":6,"y":6},{"type":"move","id":3,"x":7,"y":5},{"type":"breed","id":3,"mate":4}]}`},
		{"seat 1's east is west", "galapagos", 1, island(1), map[int]int{33: 6}, `{"orders":[{"type":"move","id":4,"x":20,"y":5},{"type":"move","id":4,"x":19,"y":5}]}`},
		{"an absent plant is masked", "galapagos", 0, island(0), map[int]int{0: 2}, `null`},
		{"a walk stops at the farmer's speed", "farm", 0, field("move", 14, 30, ""), map[int]int{2: 1}, `{"move":{"x":14,"y":20}}`},
		{"band row 4 is the band's lowest", "farm", 0, field("move", 14, 8, ""), map[int]int{2: 10, 3: 12}, `{"move":{"x":11,"y":12}}`},
		{"as many seeds as it can afford", "farm", 0, field("action", 14, 0, ""), map[int]int{4: 17}, `{"buy":[{"crop":"duchamFruit","count":2}]}`},
		{"as many seeds as it can carry", "farm", 0, field("action", 14, 0, `"corn":4`), map[int]int{4: 11}, `{"buy":[{"crop":"potato","count":26}]}`},
		{"buying away from the grocer is masked", "farm", 0, field("action", 14, 8, ""), map[int]int{4: 11}, `null`},
		{"a seed goes on the Ideal row", "farm", 0, field("action", 20, 7, `"corn":4`), map[int]int{4: 4, 5: 1}, `{"plant":[{"crop":"corn","x":20,"y":8}]}`},
		{"a harvest takes what is in reach", "farm", 0, field("action", 14, 8, ""), map[int]int{4: 1}, `{"harvest":[{"x":14,"y":9}]}`},
		{"a chase goes the short way round, backwards", "vinyl", 0, space(), map[int]int{1: 2}, `{"orders":[{"ship":1,"thrust":-30}]}`},
		{"a beam, a charge and a thrust", "vinyl", 0, space(), map[int]int{0: 11, 1: 12, 5: 3, 9: 2}, `{"orders":[{"ship":1,"shield":5,"laser":256,"thrust":7.5}]}`},
		{"a move and a spawn", "dungeon", 0, corridor(1, 3, ""), map[int]int{0: 4, 4: 1}, `{"moves":[{"adventurerId":7,"direction":"RIGHT"}],"spawn":true}`},
		{"a wall is masked", "dungeon", 0, corridor(1, 3, ""), map[int]int{0: 1}, `null`},
	} {
		if _, got := encodeViews(t, tc.game, tc.seat, tc.choices, tc.view); got != tc.want {
			t.Errorf("%s: got %s, want %s", tc.name, got, tc.want)
		}
	}
}

func TestAMirroredIslandLooksTheSame(t *testing.T) {
	left, _ := encodeViews(t, "galapagos", 0, nil, island(0))
	right, _ := encodeViews(t, "galapagos", 1, nil, island(1))
	// The first value is the turn.
	if !slices.Equal(left[1:], right[1:]) {
		t.Errorf("seat 0 sees %v\nseat 1 sees %v", left[:92], right[:92])
	}
}

func TestATeamRemembersAChestUntilItSeesItGone(t *testing.T) {
	const chestRoute = 10 + 4 + 4*9 + 5
	found := corridor(1, 3, `{"type":"chest","x":1,"y":1,"hp":10},`)
	for _, tc := range []struct {
		name  string
		views []string
		want  []float32
	}{
		{"never seen", []string{corridor(1, 4, "")}, []float32{0, 0, 0, 0, 0}},
		{"3 steps to the left, out of sight", []string{found, corridor(1, 4, "")}, []float32{0.8, 0, 0, 1, 0}},
		{"seen to be gone", []string{found, corridor(1, 3, "")}, []float32{0, 0, 0, 0, 0}},
		{"back in the next round", []string{found, corridor(1, 3, ""), corridor(2, 4, "")}, []float32{0.8, 0, 0, 1, 0}},
	} {
		if observation, _ := encodeViews(t, "dungeon", 0, nil, tc.views...); !slices.Equal(observation[chestRoute:][:5], tc.want) {
			t.Errorf("%s: the route is %v, want %v", tc.name, observation[chestRoute:][:5], tc.want)
		}
	}
}

func TestBadLinesAreExplained(t *testing.T) {
	opening := startLine("toy", 0) + "\n"
	for input, want := range map[string]string{
		`{"choices":[0]}`:                                 `line 1: the first line must be the bot's "start" message`,
		startLine("toy", 2):                               "seat must be from 0 to 1, not 2",
		opening + `{"choices":[0]}`:                       `line 2: "choices" must follow`,
		opening + `{"type":"end"}`:                        `a line must be`,
		opening + `{"view":{"die":"six"}}`:                "view.die",
		opening + `{"view":{}}` + "\n{\"choices\":[4]}":   "line 3: choices: head 0 (take) takes a choice from 0 to 3, not 4",
		opening + `{"view":{}}` + "\n{\"choices\":[0,0]}": "has 1 choices, one for each head, not 2",
	} {
		if err := env.Encode(engine.Games{coins}, strings.NewReader(input), new(strings.Builder)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", input, err, want)
		}
	}
}
