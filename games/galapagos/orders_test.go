package galapagos

import (
	"math"
	"reflect"
	"testing"
)

// meadow has creature 10 at (1, 1), with a mate to its right, an enemy below it and a plant above it.
func meadow() View {
	spent := func(c *Creature) { c.MovementLeft, c.CanEat, c.CanBreed = 0, false, false }
	return View{
		Creatures: []Creature{
			animal(10, 0, 1, 1), animal(11, 0, 2, 1), animal(12, 1, 1, 2),
			animal(13, 0, 3, 1, spent), animal(14, 0, 2, 2, health(55)), animal(15, 0, 0, 0), animal(16, 0, 29, 19),
		},
		Plants: []Plant{shrub(2, 1, 0, 1), shrub(3, 2, 0, 0), shrub(4, 3, 0, 5)},
	}
}

func TestAnIllegalOrderChangesNothingAndSaysWhy(t *testing.T) {
	for _, tc := range []struct {
		order Order
		want  string
	}{
		{Order{Type: "fly", ID: 10}, unknownType},
		{move(99, 0, 1), noCreature},
		{move(-10, 0, 1), noCreature},
		{move(10+2048, 0, 1), noCreature},
		{move(2, 0, 1), noCreature},
		{move(12, 0, 2), notYours},
		{move(15, -1, 0), offMap},
		{move(16, 30, 19), offMap},
		{move(10, math.MinInt, math.MaxInt), offMap},
		{move(10, 0, 2), notAdjacent},
		{move(10, 1, 1), notAdjacent},
		{move(13, 4, 1), noMovesLeft},
		{move(10, 2, 1), creatureThere},
		{move(10, 1, 0), plantThere},
		{eat(15, 0, -1), offMap},
		{eat(16, 29, 20), offMap},
		{eat(10, 1, 1), notAdjacent},
		{eat(13, 3, 0), cannotEat},
		{eat(10, 0, 1), nothingToEat},
		{eat(11, 2, 0), barePlant},
		{breed(10, 2), noMate},
		{breed(10, 10), ownMate},
		{breed(10, 12), foreignMate},
		{breed(10, 15), distantMate},
		{breed(13, 11), cannotBreed},
		{breed(11, 13), mateCannot},
		{breed(14, 11), tooWeak},
		{breed(11, 14), mateTooWeak},
	} {
		s := island(t, standard(), meadow())
		before := look(s)
		if got := s.Apply(tc.order); got != tc.want {
			t.Errorf("%+v: reason = %q, want %q", tc.order, got, tc.want)
		}
		if !reflect.DeepEqual(look(s), before) {
			t.Errorf("%+v changed the position", tc.order)
		}
	}
}

func TestRejectionsKeepTheIndexesAsSent(t *testing.T) {
	s := island(t, standard(), meadow())
	log := play(s, Order{}, move(10, 0, 1), move(10, 0, 0), Order{}, eat(10, 0, 2))
	var got []string
	for _, r := range log.Rejections {
		got = append(got, r.String())
	}
	if want := []string{"orders[2]: " + creatureThere, "orders[4]: " + nothingToEat}; !reflect.DeepEqual(got, want) {
		t.Errorf("rejections = %q, want %q", got, want)
	}
}

func TestAViewInMidTurnOmitsTheDeadAndTheTrampled(t *testing.T) {
	s := island(t, standard(), View{
		Creatures: []Creature{animal(10, 0, 1, 1), animal(11, 1, 3, 1, health(10))},
		Plants:    []Plant{shrub(2, 2, 1, 0), shrub(3, 9, 9, 1)},
	})
	for _, o := range []Order{move(10, 2, 1), eat(10, 3, 1), move(10, 3, 1)} {
		if reason := s.Apply(o); reason != "" {
			t.Fatalf("%+v: %s", o, reason)
		}
	}
	// 100 - 1 for a move, + 30 for the kill, - 1 for a move.
	want := View{NextID: 100, Plants: []Plant{shrub(3, 9, 9, 1)}, Eggs: []Egg{}, Creatures: []Creature{
		animal(10, 0, 3, 1, health(128), func(c *Creature) { c.MovementLeft, c.CanEat = 1, false }),
	}}
	if got := look(s); !reflect.DeepEqual(got, want) {
		t.Errorf("view = %+v, want %+v", got, want)
	}
	if s.Creature(11) != nil || s.PlantAt(2, 1) != nil || s.CreatureAt(1, 1) != nil || s.CreatureAt(3, 1).ID != 10 {
		t.Error("the look-ups disagree with the view")
	}
	if len(s.ToAct()) == 0 {
		t.Error("an order ended the match, which only a step may")
	}
}

func TestABiteHitsTheOldestThatIsStillInTheStack(t *testing.T) {
	s := island(t, standard(), View{Creatures: []Creature{
		animal(10, 0, 5, 5), animal(11, 1, 5, 5, health(10)), animal(12, 1, 5, 5), animal(13, 0, 5, 5),
		animal(20, 0, 4, 5), animal(21, 0, 6, 5),
	}})
	if log := play(s, move(10, 5, 4), eat(20, 5, 5), eat(21, 5, 5)); len(log.Rejections) > 0 {
		t.Fatal(log.Rejections)
	}
	if s.Creature(11) != nil || s.Creature(10).CurrentHealth != 97 || s.Creature(12).CurrentHealth != 88 || s.Creature(13).CurrentHealth != 98 {
		t.Errorf("want 10 unhurt, 11 dead, 12 bitten once and 13 unhurt, got %+v", look(s).Creatures)
	}
}

func TestOffspring(t *testing.T) {
	for _, tc := range []struct {
		name                             string
		initiator, mate, cycle, nextBest stats
	}{
		{"the rulebook's example", stats{10, 2, 3, 4, 8}, stats{10, 2, 3, 4, 5}, stats{10, 2, 3, 4, 7}, stats{10, 1, 3, 4, 8}},
		{"averages round up", stats{3, 6, 3, 3, 3}, stats{4, 4, 4, 4, 2}, stats{4, 6, 4, 4, 2}, stats{4, 6, 4, 4, 2}},
		{"equal stats cancel in speed", stats{5, 5, 5, 5, 5}, stats{5, 5, 5, 5, 5}, stats{5, 5, 5, 5, 5}, stats{5, 5, 5, 5, 5}},
		{"all at the top: no raise", stats{10, 10, 10, 10, 10}, stats{10, 10, 10, 10, 10}, stats{10, 10, 10, 9, 10}, stats{10, 10, 10, 9, 10}},
		{"all at the bottom: only cycle sees the raise", stats{1, 1, 1, 1, 1}, stats{1, 1, 1, 1, 1}, stats{1, 1, 1, 1, 1}, stats{1, 1, 1, 2, 1}},
		{"the cycle wraps from defense to energy", stats{4, 6, 2, 5, 10}, stats{4, 6, 2, 5, 10}, stats{5, 6, 1, 5, 10}, stats{4, 7, 1, 5, 10}},
		{"only cycle stops a stat that is past a limit", stats{12, 5, 0, 4, 3}, stats{12, 5, 0, 4, 3}, stats{12, 6, 0, 3, 3}, stats{13, 5, -1, 4, 3}},
	} {
		parent := func(g stats) *Creature {
			return &Creature{Energy: g[0], Carnivorism: g[1], Herbivorism: g[2], Speed: g[3], Defense: g[4]}
		}
		for preset, want := range map[string]stats{"standard": tc.cycle, "original": tc.nextBest} {
			rules := Def().Presets[preset]()
			if got := rules.Offspring(parent(tc.initiator), parent(tc.mate)); got != want.egg(0, 0, 0, 0) {
				t.Errorf("%s, %s: got %+v, want %v", tc.name, preset, got, want)
			}
		}
	}
}
