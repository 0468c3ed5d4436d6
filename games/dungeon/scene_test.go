package dungeon

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/game/wire"
)

// arena is the map of most tests.
var arena = []string{
	"#########",
	"#1.....2#",
	"#.......#",
	"#.......#",
	"#......P#",
	"#########",
}

// scene is a match on the arena. In round 1 of 2, team 0 is to act.
type scene struct {
	*State
	t   testing.TB
	log game.Log
}

// newScene overrides the standard rules with some JSON members.
func newScene(t testing.TB, rules string, teams int, rows []string) *scene {
	t.Helper()
	r := preset(2)()
	r.Map = rows
	if err := wire.Unmarshal([]byte("{"+rules+"}"), &r); err != nil {
		t.Fatal(err)
	}
	s, err := New(r, teams, rand.PCG{})
	if err != nil {
		t.Fatal(err)
	}
	return &scene{State: s, t: t, log: game.Log{Watched: true}}
}

// arenaPosition returns a position with these entities, whose other members can be overridden.
func arenaPosition(entities []string, overrides string) []byte {
	rows, _ := json.Marshal(arena)
	return fmt.Appendf(nil, `{"map":%s,"round":1,"turn":1,"order":[0,1],"active":0,"teamsGold":[3,3],"nextId":10,"entities":[%s],%s"states":null}`,
		rows, strings.Join(entities, ","), strings.TrimPrefix(overrides+",", ","))
}

func (s *scene) load(entities []string, overrides string) {
	s.t.Helper()
	if err := s.Load(arenaPosition(entities, overrides)); err != nil {
		s.t.Fatal(err)
	}
}

// play decodes and plays the active team's action, and returns why parts of it were ignored.
func (s *scene) play(action string) (errors []string) {
	team, actions := s.ToAct()[0], make([]Action, s.teams)
	s.log.Reset()
	decodeAction([]byte(action), &actions[team], func(field string, index int, reason string) { s.log.Reject(team, field, index, reason) })
	s.Step(actions, &s.log)
	for _, r := range s.log.Rejections {
		errors = append(errors, r.String())
	}
	return errors
}

func (s *scene) position() *position[Entities] { return s.Position().(*position[Entities]) }

func (s *scene) view(team int) *View {
	var v View
	s.View(team, &v)
	return &v
}

// expect compares the entities, in any order.
func (s *scene) expect(want []string) {
	s.t.Helper()
	var got []string
	for _, e := range s.position().Entities {
		got = append(got, strings.Trim(encode(s.t, Entities{e}), "[]"))
	}
	slices.Sort(got)
	if want = slices.Sorted(slices.Values(want)); !slices.Equal(got, want) {
		s.t.Errorf("entities:\n got %s\nwant %s", got, want)
	}
}

func encode(t testing.TB, v any) string {
	t.Helper()
	data, err := wire.Append(nil, v)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func entity(kind string, x, y int, fields string) string {
	return fmt.Sprintf(`{"type":%q,"x":%d,"y":%d%s}`, kind, x, y, fields)
}

func hero(id, team, x, y, hp, gold int) string {
	return entity("adventurer", x, y, fmt.Sprintf(`,"id":%d,"team":%d,"hp":%d,"gold":%d`, id, team, hp, gold))
}

func withHP(kind string, x, y, hp int) string { return entity(kind, x, y, fmt.Sprintf(`,"hp":%d`, hp)) }
func heap(x, y, gold int) string              { return entity("gold", x, y, fmt.Sprintf(`,"gold":%d`, gold)) }
func spawner(x, y int, team string) string    { return entity("spawner", x, y, `,"team":`+team) }

// moves takes ids and directions in turn.
func moves(orders ...any) string {
	var list []string
	for order := range slices.Chunk(orders, 2) {
		list = append(list, fmt.Sprintf(`{"adventurerId":%v,"direction":%q}`, order...))
	}
	return `{"moves":[` + strings.Join(list, ",") + `]}`
}
