package sim_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/bout-arena/bout/games/dungeon"
	dungeonhouse "github.com/bout-arena/bout/games/dungeon/house"
	"github.com/bout-arena/bout/games/farm"
	farmhouse "github.com/bout-arena/bout/games/farm/house"
	"github.com/bout-arena/bout/games/galapagos"
	galapagoshouse "github.com/bout-arena/bout/games/galapagos/house"
	"github.com/bout-arena/bout/games/vinyl"
	vinylhouse "github.com/bout-arena/bout/games/vinyl/house"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/player"
	"github.com/bout-arena/bout/internal/match/sim"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

var (
	shipped = engine.Games{
		engine.New(farm.Def(), farmhouse.Bots(), nil), engine.New(galapagos.Def(), galapagoshouse.Bots(), nil),
		engine.New(dungeon.Def(), dungeonhouse.Bots(), nil), engine.New(vinyl.Def(), vinylhouse.Bots(), nil),
	}
	games = append(engine.Games{toyGame()}, shipped...)
)

func toyGame() *engine.Game {
	def := toy.Def()
	def.Copy = toy.Copy
	return engine.New(def, toy.House(), nil)
}

// program stands for a bot that is a process.
type program struct{ match.Script }

func (*program) Inline() bool { return false }

func seat(_ context.Context, _ *engine.Game, arg string) (match.Player, error) {
	if name, isHouse := strings.CutPrefix(arg, "house:"); isHouse {
		return player.House(name), nil
	}
	return new(program), nil
}

type session struct {
	t *testing.T
	*sim.Simulator
}

func start(t *testing.T, first string, lines ...string) session {
	s := session{t, &sim.Simulator{Games: games, Seat: seat}}
	t.Cleanup(s.Close)
	for _, line := range append([]string{first}, lines...) {
		s.ask(line)
	}
	return s
}

func (s session) ask(line string) string {
	s.t.Helper()
	answer, err := s.Play(s.t.Context(), []byte(line))
	if err != nil {
		s.t.Fatalf("%.200s: %v", line, err)
	}
	return string(bytes.TrimSpace(answer))
}

func (s session) get(line, key string) string {
	s.t.Helper()
	return string(decode[map[string]json.RawMessage](s.t, s.ask(line))[key])
}

// playOn passes for some steps, or to the end, and returns the last answer.
func (s session) playOn(steps int) string {
	s.t.Helper()
	for ; steps > 0 && s.ask(`{"want":["result"]}`) == `{"result":null}`; steps-- {
		s.ask(`{"actions":[null,null],"want":[]}`)
	}
	return s.ask(`{"observe":true}`)
}

func decode[T any](t *testing.T, text string) (v T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &v); err != nil {
		t.Fatalf("%v in %.200s", err, text)
	}
	return v
}

type outcome struct {
	Scores       []float64
	Ranks        []int
	Steps, First int
	Over         bool
	State        json.RawMessage
}

func (s session) playouts(settings string) []outcome {
	s.t.Helper()
	return decode[[]outcome](s.t, s.get(`{"want":[],"playouts":{`+settings+`}}`, "playouts"))
}

func TestALoadedMatchGoesOnAsItDid(t *testing.T) {
	for _, g := range shipped {
		s := start(t, `{"game":"`+g.Name+`"}`, `{"reset":{"seed":3,"bots":["house:random","house:greedy"]}}`)
		s.playOn(15)
		atSave := s.ask(`{"save":0}`)
		s.playOn(10)
		s.ask(`{"save":9999}`)
		want := s.playOn(20)
		for _, detour := range []string{`{"observe":true}`, `{"reset":{"seed":4}}`, `{"load":0,"actions":[null,null],"save":1}`} {
			if s.ask(detour); s.ask(`{"load":0}`) != atSave || s.playOn(30) != want {
				t.Errorf("%s: after %s, slot 0 plays differently", g.Name, detour)
			}
			if s.ask(`{"load":9999}`); s.playOn(20) != want {
				t.Errorf("%s: after %s, the later slot plays differently", g.Name, detour)
			}
		}
	}
}

func TestASlotHoldsTheGeneratorAndTheScriptsOwnActions(t *testing.T) {
	for _, bots := range []string{`null`, `[null,"house:greedy"]`} {
		s := start(t, `{"game":"toy","rules":{"turns":50}}`, `{"reset":{"bots":`+bots+`}}`, `{"actions":[{"take":2},null],"save":5}`)
		dice := func() (all string) {
			for range 12 {
				all += s.get(`{"actions":[null,null]}`, "state")
			}
			return all
		}
		first := dice()
		if s.ask(`{"load":5}`); dice() != first || !strings.Contains(first, `"coins":[2,`) {
			t.Errorf("with the bots %s, it does not repeat %s", bots, first)
		}
	}
}

func TestSeatedBotsForgetWhatCameAfterALoadedPosition(t *testing.T) {
	const first, seated = `{"game":"farm"}`, `{"reset":{"bots":[null,"house:champion"]}}`
	used := start(t, first, seated)
	used.playOn(20)
	views := decode[[]json.RawMessage](t, used.get(`{"observe":true}`, "views"))
	for _, line := range []string{`{"state":` + used.get(`{"observe":true}`, "state") + `}`, `{"view":` + string(views[0]) + `}`} {
		used.playOn(120)
		if used.ask(line); used.playOn(60) != start(t, first, seated, line).playOn(60) {
			t.Errorf("after %.10s, the champion plays unlike a new one", line)
		}
	}
}

func TestAnAnswerHasWhatIsWanted(t *testing.T) {
	s := start(t, `{"game":"toy","want":["scores"]}`, `{"reset":{"bots":[null,"house:greedy"]}}`)
	for _, tc := range [][2]string{
		{`{"actions":[{"take":1},null]}`, `{"scores":[1,3]}`},
		{`{"actions":[{"take":2},null],"want":["actions","toAct","toAct"]}`, `{"toAct":[0,1],"actions":[null,{"take":3}]}`},
		{`{"want":["actions","events","playouts"]}`, `{"events":[],"actions":[null,null],"playouts":[]}`},
		{`{"save":0,"want":[]}`, `{}`},
	} {
		if got := s.ask(tc[0]); got != tc[1] {
			t.Errorf("%s gives %s, want %s", tc[0], got, tc[1])
		}
	}
	s = start(t, `{"game":"farm"}`, `{"actions":[null,null]}`, `{"actions":[{"move":{"x":10,"y":0}},null]}`, `{"actions":[null,null]}`)
	s.ask(`{"actions":[{"move":{"x":15,"y":0}},null]}`)
	if got := s.get(`{"actions":[{"buy":[{"crop":"corn","count":2}]},null],"want":["events"]}`, "events"); !strings.HasPrefix(got, `[{"type":"buy","seat":0,`) {
		t.Errorf("a purchase has the events %s", got)
	}
	if keys := slices.Sorted(maps.Keys(decode[map[string]any](t, s.ask(`{"observe":true}`)))); fmt.Sprint(keys) != "[errors result scores state toAct views]" {
		t.Errorf("by default an answer has %s", keys)
	}
}

func TestPlayoutsFollowTheRules(t *testing.T) {
	s := start(t, `{"game":"toy"}`, `{"actions":[{"take":1},null]}`)
	for settings, want := range map[string][]outcome{
		`"steps":2,"bots":["house:greedy",null]`:         {{Scores: []float64{7, 0}, Ranks: []int{1, 2}, Steps: 2}},
		`"count":1,"bots":["house:idle","house:greedy"]`: {{Scores: []float64{1, 12}, Ranks: []int{2, 1}, Steps: 4, Over: true}},
		`"steps":2,"bots":["house:greedy","house:greedy"],"first":[[{},null],[{"take":1},{"take":9}]]`: {
			{Scores: []float64{4, 6}, Ranks: []int{2, 1}, Steps: 2}, {Scores: []float64{5, 3}, Ranks: []int{1, 2}, Steps: 2, First: 1},
		},
	} {
		if got := s.playouts(settings); !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives %+v, want %+v", settings, got, want)
		}
	}
	if s.playOn(9); !reflect.DeepEqual(s.playouts(`"bots":[null,null]`), []outcome{{Scores: []float64{1, 0}, Ranks: []int{1, 2}, Over: true}}) {
		t.Error("a playout of a finished match is not its result")
	}
}

func TestAPlayoutSaysWhatItIgnoredOfItsCandidate(t *testing.T) {
	s := start(t, `{"game":"galapagos"}`)
	type reasons struct{ Errors [][]string }
	for _, candidate := range []string{`[{"orders":[{"type":"move","id":999,"x":0,"y":0}]},null]`, `[{"orders":7},null]`, `[null,{}]`} {
		got := decode[[]reasons](t, s.get(`{"playouts":{"steps":3,"first":[`+candidate+`,[{},null]]}}`, "playouts"))
		want := decode[reasons](t, start(t, `{"game":"galapagos"}`).ask(`{"actions":`+candidate+`}`))
		if len(slices.Concat(want.Errors...)) != 1 || !reflect.DeepEqual(got, []reasons{want, {}}) {
			t.Errorf("%s and a pass have the errors %q, and as a step it has %q", candidate, got, want)
		}
	}
}

func TestPlayoutsFollowTheirSeedAndChangeNothing(t *testing.T) {
	for _, g := range shipped {
		first, seated := `{"game":"`+g.Name+`"}`, `{"reset":{"bots":["house:random","house:greedy"]}}`
		s := start(t, first, seated)
		s.playOn(10)
		const settings = `"count":3,"steps":20,"want":["state"],"first":[[null,null],[null,null]],"seed":`
		five := s.playouts(settings + "5")
		states := func(all []outcome) (texts []string) {
			for _, o := range all {
				texts = append(texts, string(o.State))
			}
			return texts
		}
		switch got := states(five); {
		case !slices.Equal(got[:3], got[3:]):
			t.Errorf("%s: equal candidates meet different luck", g.Name)
		case got[0] == got[1], slices.Equal(got, states(s.playouts(settings+"6"))):
			t.Errorf("%s: playouts do not differ", g.Name)
		case !reflect.DeepEqual(five, s.playouts(settings+"5")):
			t.Errorf("%s: one seed gives different playouts", g.Name)
		}
		if s.playOn(10) != start(t, first, seated).playOn(20) {
			t.Errorf("%s: playouts changed the match", g.Name)
		}
	}
}

// By the rules, a lot settles a galapagos match of two equal tribes.
func TestEachPlayoutHasItsOwnLuck(t *testing.T) {
	wins := 0
	for _, o := range start(t, `{"game":"galapagos","rules":{"turnLimit":2}}`).playouts(`"count":100,"bots":[null,null]`) {
		wins += 2 - o.Ranks[0]
	}
	if wins < 25 || wins > 75 {
		t.Errorf("seat 0 wins %d of 100 lots", wins)
	}
}

func TestBadRequestsNameTheirLimit(t *testing.T) {
	for line, want := range map[string]string{
		`{"load":3}`:                                 `slot 3 is empty; fill it first with "save":3`,
		`{"save":10000}`:                             "save must be from 0 to 9999",
		`{"load":-1}`:                                "load must be from 0 to 9999",
		`{"want":["score"]}`:                         `did you mean "scores"?`,
		`{"playouts":{"count":100001}}`:              "playouts.count must be from 1 to 100000",
		`{"playouts":{"steps":0}}`:                   "playouts.steps must be from 1 to 100000",
		`{"playouts":{"seed":-1}}`:                   "a seed must be from 0",
		`{"playouts":{"bots":[null]}}`:               "bots must have 2 items",
		`{"playouts":{"bots":["a.py",""]}}`:          "bots[0] must be a house bot",
		`{"playouts":{"first":[[null]]}}`:            "first[0] must have 2 items",
		`{"playouts":{"want":["events"]}}`:           "choose from state, views",
		`{"playouts":{"bots":[null,"house:gredy"]}}`: `did you mean`,
		`{"playouts":{"count":50001,"first":[[null,null],[null,null]]}}`: "a line may have 100000 playouts",
		`{"reset":{"bots":[null,"mybot"]},"save":0}`:                     "seat 1 is played by a program",
	} {
		if _, err := start(t, `{"game":"farm"}`).Play(t.Context(), []byte(line)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: error = %v, want %q", line, err, want)
		}
	}
	s := start(t, `{"game":"toy","rules":{"padding":500000}}`)
	if _, err := s.Play(t.Context(), []byte(`{"playouts":{"count":99,"steps":1,"bots":[null,null],"want":["views"]}}`)); err == nil || !strings.Contains(err.Error(), "64 MiB") {
		t.Errorf("a huge answer gives %v", err)
	}
}
