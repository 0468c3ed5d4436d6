package galapagos

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/bout-arena/bout/game/wire"
)

func TestABadPositionIsRefusedByNameAndChangesNothing(t *testing.T) {
	for want, corrupt := range map[string]func(*View){
		"turn must be":                            func(v *View) { v.Turn = -1 },
		"creatures[6].id must be from 2 to 15":    func(v *View) { v.NextID = 16 },
		"plants[0].id":                            func(v *View) { v.Plants[0].ID = 1 },
		"id 10 is used twice":                     func(v *View) { v.Plants[0].ID = 10 },
		"id 11 is used twice":                     func(v *View) { v.Creatures[5].ID = 11 },
		"creatures[1].x must be from 0 to 29":     func(v *View) { v.Creatures[1].X = 30 },
		"creatures[1].owner":                      func(v *View) { v.Creatures[1].Owner = 2 },
		"creatures[2].currentHealth":              func(v *View) { v.Creatures[2].CurrentHealth = 0 },
		"creatures[2].carnivorism":                func(v *View) { v.Creatures[2].Carnivorism = 1 << 60 },
		"plants[1].size":                          func(v *View) { v.Plants[1].Size = -1 },
		"eggs[0].y":                               func(v *View) { v.Eggs = []Egg{{Y: 20}} },
		"creatures[0] is at (1, 0), but so is":    func(v *View) { v.Creatures[0].Y = 0 },
		"plants[2] is at (2, 0), but so is":       func(v *View) { v.Plants[2].X = 2 },
		"eggs[0] is at (3, 0), but so is plants[": func(v *View) { v.Eggs = []Egg{{X: 3}} },
	} {
		bad := meadow()
		bad.NextID, bad.Eggs = 100, []Egg{}
		corrupt(&bad)
		s := start(standard(), 1)
		before := look(s)
		if err := s.Load(must(wire.Append(nil, bad))); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("error = %v, want one that begins %q", err, want)
		}
		if checkLookUps(t, s); !reflect.DeepEqual(look(s), before) {
			t.Errorf("%s: the position changed", want)
		}
	}
}

func TestAMissingKeyIsNotZero(t *testing.T) {
	err := start(standard(), 1).Load([]byte(`{"turn":0,"nextID":9,"creatures":[],"eggs":[],"plants":[{"id":2,"y":1}]}`))
	if err == nil || err.Error() != "plants[0].x is missing" {
		t.Errorf("error = %v", err)
	}
}

func TestLoadingSortsByID(t *testing.T) {
	shuffled := meadow()
	slices.Reverse(shuffled.Creatures)
	slices.Reverse(shuffled.Plants)
	s := island(t, standard(), shuffled)
	if checkLookUps(t, s); !reflect.DeepEqual(look(s), look(island(t, standard(), meadow()))) {
		t.Errorf("got %+v", look(s))
	}
}

func TestLoadingNeverEndsAMatch(t *testing.T) {
	s := island(t, original(), View{Turn: 600})
	if play(s); len(s.ToAct()) != 0 {
		t.Fatal("a step with no creatures did not end the match")
	}
	if err := s.Load(must(wire.Append(nil, s.Position()))); err != nil || !slices.Equal(s.ToAct(), []int{1}) {
		t.Errorf("after loading the last position: to act %v, error %v; want seat 1", s.ToAct(), err)
	}
}
