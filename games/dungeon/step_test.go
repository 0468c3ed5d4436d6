package dungeon

import (
	"math"
	"slices"
	"strings"
	"sync"
	"testing"
)

func TestStep(t *testing.T) {
	type list = []string
	const spawn = `{"spawn":true}`
	right, heal, spikes, home := moves(1, Right), entity("heal", 4, 2, ""), entity("spikes", 4, 2, ""), spawner(1, 1, "0")
	for _, tc := range []struct {
		name, rules, position string
		before                list
		action                string
		after, errors         list
		// gold is team 0's afterwards, less the 3 that it starts with.
		gold   int
		events string
	}{
		{name: "gold is picked up before spikes kill, and dropped again", action: right, events: "pickUp spikes",
			before: list{hero(1, 0, 3, 2, 1, 2), spikes, heap(4, 2, 5)}, after: list{spikes, heap(4, 2, 7)}},
		{name: "a wall can kill, and no gold makes no pile", action: moves(1, Up), events: "bump",
			before: list{hero(1, 0, 3, 1, 1, 0)}},
		{name: "an unused spawner hurts", action: right, events: "bump",
			before: list{hero(1, 0, 3, 2, 8, 0), spawner(4, 2, "null")}, after: list{hero(1, 0, 3, 2, 7, 0), spawner(4, 2, "null")}},
		{name: "a heal takes carried gold", action: right, events: "heal",
			before: list{hero(1, 0, 3, 2, 1, 2), heal}, after: list{hero(1, 0, 3, 2, 8, 0), heal}},
		{name: "a heal does not take team gold", action: right, events: "bump",
			before: list{hero(1, 0, 3, 2, 5, 1), heal}, after: list{hero(1, 0, 3, 2, 4, 1), heal}},
		{name: "a free heal returns to adventurerHp, even from above", rules: `"healCost":0`, action: right, events: "heal",
			before: list{hero(1, 0, 3, 2, 20, 0), heal}, after: list{hero(1, 0, 3, 2, 8, 0), heal}},
		{name: "one breaks a vase and another takes its gold", action: moves(1, Right, 2, Left), events: "hit pickUp",
			before: list{hero(1, 0, 3, 2, 8, 0), withHP("vase", 4, 2, 1), hero(2, 0, 5, 2, 8, 0)},
			after:  list{hero(1, 0, 3, 2, 8, 0), hero(2, 0, 4, 2, 8, 3)}},
		{name: "an empty chest makes no pile", rules: `"chestGold":0`, action: right, events: "hit",
			before: list{hero(1, 0, 3, 2, 8, 0), withHP("chest", 4, 2, 2)}, after: list{hero(1, 0, 3, 2, 8, 0)}},
		{name: "a hit for 0 leaves a door whole", rules: `"adventurerDamage":0`, action: right, events: "hit",
			before: list{hero(1, 0, 3, 2, 8, 0), withHP("door", 4, 2, 1)}, after: list{hero(1, 0, 3, 2, 8, 0), withHP("door", 4, 2, 1)}},
		{name: "a kill frees the way for a later adventurer", action: moves(5, Right, 7, Left), events: "hit pickUp",
			before: list{hero(5, 0, 3, 2, 8, 0), hero(2, 1, 4, 2, 2, 9), hero(7, 0, 5, 2, 8, 0)},
			after:  list{hero(5, 0, 3, 2, 8, 0), hero(7, 0, 4, 2, 8, 9)}},
		{name: "gold is handed on, a portal opened and used in one step", action: moves(1, Right, 3, Left, 2, Right), gold: 5, events: "give hit escape",
			before: list{hero(1, 0, 2, 2, 8, 4), hero(2, 0, 3, 2, 8, 1), withHP("portal", 4, 2, 1), hero(3, 0, 5, 2, 8, 0), heap(4, 2, 6)},
			after:  list{hero(1, 0, 2, 2, 8, 0), hero(3, 0, 5, 2, 8, 0), heap(4, 2, 6)}},
		{name: "one who has escaped is no longer on the map", action: moves(1, Right, 1, Left), errors: list{"moves[1]: " + notYours}, events: "escape",
			before: list{hero(1, 0, 3, 2, 8, 0), withHP("portal", 4, 2, 0)}},
		{name: "a bump uses up the move, but an ignored move does not", action: moves(1, "up", 1, Up, 1, Down), events: "bump",
			errors: list{"moves[0]: " + badDirection, "moves[2]: " + alreadyMoved},
			before: list{hero(1, 0, 3, 1, 8, 0)}, after: list{hero(1, 0, 3, 1, 7, 0)}},
		{name: "an enemy's id and an unknown one get the same reason", action: moves(2, Up, 3, Up, "1"+strings.Repeat("0", 30), Up),
			errors: list{"moves[2]: " + notYours, "moves[0]: " + notYours, "moves[1]: " + notYours},
			before: list{hero(2, 1, 3, 2, 8, 0)}, after: list{hero(2, 1, 3, 2, 8, 0)}},
		{name: "an id may be 0", action: moves(0, Down),
			before: list{hero(0, 0, 3, 2, 8, 0)}, after: list{hero(0, 0, 3, 3, 8, 0)}},
		{name: "a newcomer enters its tile", action: spawn, gold: -1, events: "spawn pickUp spikes",
			before: list{home, entity("spikes", 1, 2, ""), heap(1, 2, 4)}, after: list{home, entity("spikes", 1, 2, ""), hero(10, 0, 1, 2, 7, 4)}},
		{name: "a newcomer cannot move yet", action: `{"spawn":true,"moves":[{"adventurerId":10,"direction":"DOWN"}]}`, gold: -1, events: "spawn",
			errors: list{"moves[0]: " + notYours}, before: list{home}, after: list{home, hero(10, 0, 1, 2, 8, 0)}},
		{name: "a spawn needs a tile", action: spawn, errors: list{"spawn: " + noSpawnTile},
			before: list{home, withHP("vase", 1, 2, 4), hero(1, 1, 2, 1, 8, 0)}, after: list{home, withHP("vase", 1, 2, 4), hero(1, 1, 2, 1, 8, 0)}},
		{name: "a spawn needs a spawner", action: spawn, errors: list{"spawn: " + spawnerGone},
			before: list{spawner(1, 1, "1")}, after: list{spawner(1, 1, "1")}},
		{name: "a spawn needs team gold", rules: `"adventurerBaseCost":4`, action: spawn, errors: list{"spawn: " + tooLittleGold},
			before: list{home, hero(1, 0, 3, 2, 8, 50)}, after: list{home, hero(1, 0, 3, 2, 8, 50)}},
		{name: "fire hurts all with hit points, and opens a portal", position: `"active":1,"corruption":[[2,2],[3,2],[4,2],[5,2],[6,2]]`,
			action: "{}", events: "burn burn burn",
			before: list{hero(1, 0, 2, 2, 2, 0), withHP("chest", 3, 2, 1), heal, withHP("portal", 5, 2, 1), withHP("portal", 6, 2, 0)},
			after:  list{hero(1, 0, 2, 2, 1, 0), heap(3, 2, 12), heal, withHP("portal", 5, 2, 0), withHP("portal", 6, 2, 0)}},
		{name: "fire waits for the end of the turn", position: `"corruption":[[4,2]]`, action: right,
			before: list{hero(1, 0, 3, 2, 8, 0)}, after: list{hero(1, 0, 4, 2, 8, 0)}},
		{name: "a new round puts everything back and swaps the starts", position: `"active":1,"corruption":[[3,2]]`, action: "{}", events: "burn roundEnd spawn spawn",
			before: list{hero(1, 0, 3, 2, 1, 5), withHP("portal", 7, 4, 3)},
			after:  list{spawner(1, 1, "1"), spawner(7, 1, "0"), hero(10, 1, 1, 2, 8, 0), hero(11, 0, 7, 2, 8, 0), withHP("portal", 7, 4, 10)}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			s := newScene(t, tc.rules, 2, arena)
			s.load(tc.before, tc.position)
			if errors := s.play(tc.action); !slices.Equal(errors, tc.errors) {
				t.Errorf("errors %q, want %q", errors, tc.errors)
			}
			s.expect(tc.after)
			if got := s.position().TeamsGold[0]; got != 3+tc.gold {
				t.Errorf("team gold %d, want %d", got, 3+tc.gold)
			}
			var events list
			for _, e := range s.log.Events {
				events = append(events, e.Type)
			}
			if got := strings.Join(events, " "); got != tc.events {
				t.Errorf("events %q, want %q", got, tc.events)
			}
		})
	}
}

func TestEventsOfAKillAndAnEscape(t *testing.T) {
	s := newScene(t, "", 2, arena)
	s.load([]string{hero(1, 0, 3, 2, 1, 9), hero(2, 1, 4, 2, 8, 0), hero(3, 1, 6, 4, 8, 7), withHP("portal", 7, 4, 0)}, `"active":1,"round":2`)
	s.play(`{"moves":[{"adventurerId":2,"direction":"LEFT","reason":"secret"},{"adventurerId":3,"direction":"RIGHT"}],"error":"secret","state":"secret"}`)
	want := `[{"type":"hit","seat":1,"headline":"kills an adventurer who carried 9 gold",` +
		`"data":{"victim":"adventurer","id":1,"at":[3,2],"from":[4,2],"damage":1,"hp":0,"gold":9}},` +
		`{"type":"escape","seat":1,"headline":"escapes with 7 gold","data":{"id":3,"at":[6,4],"to":[7,4],"gold":7}},` +
		`{"type":"roundEnd","seat":-1,"headline":"Round 2 ends","data":{"round":2,"cause":"noPortals","stranded":[` + hero(2, 1, 4, 2, 8, 0) + `]}}]`
	if got := encode(t, s.log.Events); got != want {
		t.Errorf("events:\n got %s\nwant %s", got, want)
	}
}

func TestSpawnCost(t *testing.T) {
	for _, tc := range []struct{ base, adventurers, want int }{
		{3, 0, 1}, {3, 1, 3}, {3, 2, 9}, {1, 4000, 1}, {1000000, 3, 1e18},
		{1000000, 4, math.MaxInt}, {2, 62, 1 << 62}, {2, 63, math.MaxInt}, {2, 64, math.MaxInt},
	} {
		rules := PublicRules{AdventurerBaseCost: tc.base}
		if got := rules.SpawnCost(tc.adventurers); got != tc.want {
			t.Errorf("%d to the power %d costs %d, want %d", tc.base, tc.adventurers, got, tc.want)
		}
	}
}

func TestOrderAndStartsTurnEachRound(t *testing.T) {
	rows := []string{"#######", "#1...2#", "#..P..#", "#4...3#", "#######"}
	// Each string gives the teams of the spawners 1, 2, 4 and 3, in one round.
	for teams, want := range map[int][]string{
		2: {"0--1", "1--0", "0--1", "1--0"},
		3: {"01-2", "12-0", "20-1", "01-2"},
		4: {"0132", "1203", "2310", "3021"},
	} {
		s := newScene(t, `"nbRounds":4,"maxTurns":1`, teams, rows)
		for round, starts := range want {
			var got []byte
			for _, e := range s.position().Entities {
				if e.Type == Spawner {
					got = append(got, "-0123"[e.Team+1])
				}
			}
			if string(got) != starts {
				t.Errorf("%d teams, round %d: spawners %s, want %s", teams, round+1, got, starts)
			}
			for place := range teams {
				if got, want := s.ToAct(), []int{(round + place) % teams}; !slices.Equal(got, want) {
					t.Fatalf("%d teams, round %d: %v to act, want %v", teams, round+1, got, want)
				}
				s.play("{}")
			}
		}
		if len(s.ToAct()) != 0 || s.position().Active != nil {
			t.Errorf("%d teams: the match goes on after its last round", teams)
		}
	}
}

func TestRanksCountTheTeamsAhead(t *testing.T) {
	s := newScene(t, "", 4, nil)
	s.gold = [maxTeams]int{5, 9, 1, 9}
	if r := s.Result(); !slices.Equal(r.Ranks, []int{3, 1, 4, 1}) || !slices.Equal(r.Scores, []float64{5, 9, 1, 9}) {
		t.Errorf("result %+v", r)
	}
}

func TestCopiesPlayApart(t *testing.T) {
	s := newScene(t, "", 2, arena)
	s.load([]string{hero(1, 0, 3, 2, 8, 0), withHP("vase", 4, 2, 2), heap(4, 2, 1), withHP("portal", 7, 4, 3)}, "")
	s.play(`{"state":"old"}`)
	before := encode(t, s.Position())
	var wg sync.WaitGroup
	for range 2 {
		// The target starts out on another map, with another number of teams.
		fork := newScene(t, "", 4, nil)
		fork.play("{}")
		fork.play(`{"state":"stale"}`)
		fork.CopyFrom(s.State)
		if got := encode(t, fork.Position()); got != before {
			t.Errorf("the copy is %s, want %s", got, before)
		}
		wg.Go(func() {
			for len(fork.ToAct()) > 0 {
				fork.view(0)
				fork.play(`{"moves":[{"adventurerId":1,"direction":"RIGHT"}],"state":"new"}`)
			}
		})
	}
	wg.Wait()
	if after := encode(t, s.Position()); after != before {
		t.Errorf("playing copies changed the original to %s", after)
	}
}
