package dungeon

import (
	"strings"
	"testing"
)

func TestLoadRefusesByName(t *testing.T) {
	type list = []string
	for _, tc := range []struct {
		overrides string
		entities  list
		want      string
	}{
		{`"map":["#####"]`, nil, "map: size"},
		{`"map":["#####","#1.2#","#.P.#","#.x.#","#####"]`, nil, "map: row 4, column 3: character"},
		{`"round":3`, nil, "round must be from 1 to nbRounds (2)"},
		{`"turn":0`, nil, "turn must be from 1 to maxTurns (200)"},
		{`"turn":201`, nil, "turn must be"},
		{`"order":[1,1]`, nil, "order must list each seat"},
		{`"order":[0,1,2]`, nil, "order must list each seat"},
		{`"active":2`, nil, "active must be a seat"},
		{`"teamsGold":[1]`, nil, "teamsGold must have an item for each"},
		{`"teamsGold":[1,-1]`, nil, "teamsGold[1] must be at least 0"},
		{`"teamsGold":[3000000000000000000,3000000000000000000]`, nil, "teamsGold[1] is too large"},
		{`"states":[]`, nil, "states must have an item for each"},
		{`"corruption":[[0,0]]`, nil, "corruption[0] is at (0, 0), which is a wall"},
		{`"corruption":[[1,1],[257,1]]`, nil, "corruption[1] is at (257, 1), which is off the map"},
		{`"corruption":[[1,1],[1,1]]`, nil, "corruption[1] lists (1, 1) a second time"},
		{"", list{entity("dragon", 2, 2, "")}, "entities[0].type cannot be"},
		{"", list{entity("wall", 2, 2, "")}, "entities[0].type cannot be"},
		{"", list{entity("chest", 2, 2, "")}, "entities[0].hp is missing"},
		{"", list{withHP("heal", 2, 2, 1)}, "entities[0].hp is not a field"},
		{"", list{withHP("door", 2, 2, 0)}, "entities[0].hp must be at least 1"},
		{"", list{withHP("portal", 2, 2, -1)}, "entities[0].hp must be from 0"},
		{"", list{withHP("vase", -1, 2, 1)}, "entities[0] is at (-1, 2), which is off the map"},
		{"", list{heap(2, 2, 0)}, "entities[0].gold must be at least 1"},
		{"", list{hero(1, 0, 2, 2, 8, -1)}, "entities[0].gold must be at least 0"},
		{"", list{hero(10, 0, 2, 2, 8, 0)}, "entities[0].id must be below nextId"},
		{"", list{hero(1, 2, 2, 2, 8, 0)}, "entities[0].team must be a seat"},
		{"", list{spawner(2, 2, "-1")}, "entities[0].team must be a seat"},
		{"", list{hero(1, 0, 2, 2, 8, 0), hero(1, 1, 3, 2, 8, 0)}, "entities[1] is a second adventurer with the id 1"},
		{"", list{spawner(2, 2, "1"), spawner(3, 2, "1")}, "entities[1] is a second spawner of team 1"},
		{"", list{withHP("vase", 2, 2, 1), withHP("door", 2, 2, 1)}, "entities[1] is a second solid entity"},
		{"", list{heap(2, 2, 1), heap(2, 2, 1)}, `entities[1] is a second entity of the type "gold"`},
	} {
		s := newScene(t, "", 2, arena)
		before := encode(t, s.Position())
		if err := s.Load(arenaPosition(tc.entities, tc.overrides)); err == nil || !strings.HasPrefix(err.Error(), tc.want) {
			t.Errorf("%s%s: error %v, want %s", tc.overrides, tc.entities, err, tc.want)
		}
		if encode(t, s.Position()) != before {
			t.Errorf("%s%s changed the state", tc.overrides, tc.entities)
		}
	}
}

func TestTheLargestMapCanBeFullOfAdventurers(t *testing.T) {
	rows := []string{strings.Repeat("#", 64), "#1.2.P" + strings.Repeat(".", 57) + "#"}
	for range 61 {
		rows = append(rows, "#"+strings.Repeat(".", 62)+"#")
	}
	rows = append(rows, rows[0])
	var entities, fire []string
	for i := range 62 * 62 {
		entities = append(entities, hero(i, i%2, 1+i%62, 1+i/62, 1+i%2, 1))
		fire = append(fire, encode(t, [2]int{1 + i%62, 1 + i/62}))
	}
	s := newScene(t, "", 2, arena)
	s.load(entities, `"round":2,"active":1,"nextId":4000,"map":`+encode(t, rows)+`,"corruption":[`+strings.Join(fire, ",")+`]`)
	s.play("{}")
	for i := range entities {
		if entities[i] = heap(1+i%62, 1+i/62, 1); i%2 == 1 {
			entities[i] = hero(i, 1, 1+i%62, 1+i/62, 1, 1)
		}
	}
	s.expect(entities)
}
