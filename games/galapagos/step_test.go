package galapagos

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bout-arena/bout/game/wire"
)

func TestCompanyIsJudgedAtTheMomentOfEachCreaturesUpkeep(t *testing.T) {
	s := island(t, standard(), View{Creatures: []Creature{
		animal(10, 0, 1, 1, health(2)), animal(11, 1, 1, 1),
		animal(12, 0, 5, 5), animal(13, 1, 5, 5, health(2)),
	}})
	play(s)
	if !s.Creature(11).CanEat {
		t.Error("11 cannot eat, though its older companion had already starved")
	}
	if s.Creature(12).CanEat {
		t.Error("12 can eat, though its younger companion was still there")
	}
}

func TestOverduePlants(t *testing.T) {
	for _, tc := range []struct {
		rules                 Rules
		size, counter         int
		wantSize, wantCounter int
	}{
		{standard(), 3, -7, 4, 20}, {standard(), 3, 0, 4, 20}, {standard(), 10, 1, 10, 20}, {standard(), 12, 1, 12, 20},
		{original(), 3, -7, 3, -8}, {original(), 3, 0, 3, -1}, {original(), 10, 1, 10, 0}, {original(), 9, 1, 10, 20},
	} {
		s := island(t, tc.rules, View{Plants: []Plant{{ID: 2, Size: tc.size, GrowthRate: 20, TurnsUntilGrowth: tc.counter}}})
		play(s)
		if p := s.PlantAt(0, 0); p.Size != tc.wantSize || p.TurnsUntilGrowth != tc.wantCounter {
			t.Errorf("stalls %v, size %d, counter %d: got %+v, want size %d and counter %d",
				tc.rules.FullPlantStalls, tc.size, tc.counter, *p, tc.wantSize, tc.wantCounter)
		}
	}
}

func TestAFullMatchEndsOnItsLastTurn(t *testing.T) {
	for want, rules := range map[int]Rules{500: standard(), 499: original()} {
		rules.HealthPerTurn = 0
		s := start(rules, 1)
		for len(s.ToAct()) > 0 {
			play(s)
		}
		if play(s); look(s).Turn != want || s.Apply(Order{Type: Talk}) != matchOver {
			t.Errorf("the match stands at turn %d, want it over at %d", look(s).Turn, want)
		}
	}
}

func TestADeadHeatIsDrawnFairlyOnceTheMatchEnds(t *testing.T) {
	const matches = 1000
	wins := 0
	for seed := range uint64(matches) {
		s := start(standard(), seed)
		if got := s.Result().Ranks; !slices.Equal(got, []int{1, 1}) {
			t.Fatalf("ranks before the end = %v, want them shared", got)
		}
		for len(s.ToAct()) > 0 {
			s.Step(make([]Action, 2), nil)
		}
		ranks := s.Result().Ranks
		if ranks[0]+ranks[1] != 3 || !slices.Equal(ranks, s.Result().Ranks) {
			t.Fatalf("ranks = %v, then %v; want 1 and 2, and no change", ranks, s.Result().Ranks)
		}
		wins += ranks[1] - 1
	}
	if wins < 440 || wins > 560 {
		t.Errorf("seat 0 won %d of %d draws", wins, matches)
	}
}

func TestTheFirstTurnHasElevenSeconds(t *testing.T) {
	if c := Def().Clock(standard()); c.Step != 0 || c.Bank != 10*time.Second || c.Increment != time.Second {
		t.Errorf("clock = %+v, want a bank of 10 s that gains 1 s", c)
	}
}

// A state that has been played on for a whole match must behave like one that is freshly loaded, like
// a copy, and like one that takes its orders one by one.
func TestEveryRouteToAPositionPlaysAlike(t *testing.T) {
	rules := standard()
	rules.MapWidth, rules.MapHeight, rules.TurnLimit, rules.HealthPerBreed, rules.PlantModifier = 6, 5, 150, 5, 0.5
	var branch State
	for seed := range uint64(20) {
		s, random := start(rules, seed), rand.New(rand.NewPCG(seed, 1))
		for len(s.ToAct()) > 0 {
			view := look(s)
			var orders []Order
			for range 40 {
				c, mate := view.Creatures[random.IntN(len(view.Creatures))], view.Creatures[random.IntN(len(view.Creatures))]
				kind := []OrderType{Move, Move, Eat, Breed, Breed}[random.IntN(5)]
				orders = append(orders, Order{Type: kind, ID: c.ID, Mate: mate.ID, X: c.X + random.IntN(3) - 1, Y: c.Y + random.IntN(3) - 1})
			}
			branch.CopyFrom(s)
			fresh := must(FromView(rules, &view, rand.PCG{}))
			for _, o := range orders {
				if fresh.Apply(o) == "" {
					checkLookUps(t, fresh)
				}
			}
			play(fresh)
			play(&branch, orders...)
			if !reflect.DeepEqual(look(s), view) {
				t.Fatal("playing on a copy changed the original")
			}
			play(s, orders...)
			checkLookUps(t, s)
			if !reflect.DeepEqual(look(s), look(fresh)) || !reflect.DeepEqual(look(s), look(&branch)) {
				t.Fatalf("seed %d: the routes part at turn %d", seed, view.Turn)
			}
		}
	}
}

// checkLookUps compares what each square is said to hold with the lists.
func checkLookUps(t *testing.T, s *State) {
	t.Helper()
	want, view := make([]int, len(s.squares)), look(s)
	for _, c := range slices.Backward(view.Creatures) {
		want[c.Y*s.rules.MapWidth+c.X] = c.ID
	}
	for _, p := range view.Plants {
		want[p.Y*s.rules.MapWidth+p.X] += p.ID
	}
	for i, id := range want {
		x, y, got := i%s.rules.MapWidth, i/s.rules.MapWidth, 0
		if c := s.CreatureAt(x, y); c != nil {
			got = c.ID
		} else if p := s.PlantAt(x, y); p != nil {
			got = p.ID
		}
		if got != id {
			t.Fatalf("(%d, %d) holds %d, want %d, in %+v", x, y, got, id, view)
		}
	}
}

func TestEventsTellTheTurnInOrder(t *testing.T) {
	s := island(t, standard(), View{
		Creatures: []Creature{
			animal(10, 0, 1, 1), animal(11, 0, 4, 2), animal(12, 1, 5, 1, health(10)),
			animal(13, 0, 8, 8, health(1)), animal(14, 1, 9, 9, health(2)),
		},
		Plants: []Plant{shrub(2, 3, 1, 0), shrub(3, 4, 3, 1)},
		Eggs:   []Egg{stats{1, 10, 1, 1, 1}.egg(7, 7, 1, 14)},
	})
	log := play(s, move(10, 2, 1), move(10, 3, 1), move(10, 4, 1), eat(10, 5, 1), eat(11, 4, 3), breed(10, 11),
		move(13, 8, 7), Order{Type: Talk, Message: "hi"})
	want := []string{
		`{"type":"walk","seat":0,"data":{"id":10,"path":[1,1,2,1,3,1]}}`,
		`{"type":"trample","seat":0,"data":{"id":10,"x":3,"y":1,"plant":2}}`,
		`{"type":"walk","seat":0,"data":{"id":10,"path":[3,1,4,1]}}`,
		`{"type":"bite","seat":0,"headline":"makes a first kill","data":{"id":10,"x":5,"y":1,"victim":12,"damage":10,"gain":30}}`,
		`{"type":"death","seat":1,"headline":"is down to one creature","data":{"id":12,"x":5,"y":1,"cause":"bite"}}`,
		`{"type":"graze","seat":0,"data":{"id":11,"x":4,"y":3,"plant":3,"gain":15}}`,
		`{"type":"breed","seat":0,"data":{"id":10,"x":4,"y":1,"mate":11}}`,
		`{"type":"death","seat":0,"data":{"id":13,"x":8,"y":8,"cause":"exhaustion"}}`,
		`{"type":"talk","seat":0,"data":{"message":"hi"}}`,
		`{"type":"hatch","seat":1,"headline":"evolves carnivorism 10","data":{"id":100,"x":7,"y":7}}`,
		`{"type":"death","seat":1,"data":{"id":14,"x":9,"y":9,"cause":"hunger"}}`,
	}
	var got []string
	for _, e := range log.Events {
		got = append(got, string(must(wire.Append(nil, e))))
	}
	if !slices.Equal(got, want) {
		t.Errorf("events:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestTalkIsCapped(t *testing.T) {
	log := play(start(standard(), 1), slices.Repeat([]Order{{Type: Talk, Message: strings.Repeat("é", 201)}}, 50)...)
	if len(log.Events) != 10 || len(log.Rejections) != 0 {
		t.Fatalf("got %d events and %d rejections, want 10 and 0", len(log.Events), len(log.Rejections))
	}
	if got := log.Events[0].Data.(talkData).Message; got != strings.Repeat("é", 200)+"…" {
		t.Errorf("message = %q, want 200 characters and a mark", got)
	}
}
