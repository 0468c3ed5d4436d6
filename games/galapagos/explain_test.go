package galapagos

import (
	"strings"
	"testing"
)

func TestExplain(t *testing.T) {
	stronger := func(c *Creature) { c.Defense++ }
	for _, tc := range []struct {
		name      string
		rules     Rules
		creatures []Creature
		want      string
	}{
		{"both starve", standard(), []Creature{animal(2, 0, 0, 0, health(1)), animal(3, 1, 5, 5, health(1))},
			"Both tribes died out on the same turn, so the winner was drawn by lot."},
		{"one starves", standard(), []Creature{animal(2, 0, 0, 0, health(1)), animal(3, 1, 5, 5)}, "The other tribe died out."},
		{"more creatures", standard(), []Creature{animal(2, 0, 0, 0), animal(3, 1, 5, 5), animal(4, 1, 6, 5)},
			"The larger tribe wins at the turn limit, by 2 creatures to 1."},
		{"a dead heat", standard(), []Creature{animal(2, 0, 0, 0), animal(3, 1, 5, 5)}, "so the winner was drawn by lot."},
		{"better stats", standard(), []Creature{animal(2, 0, 0, 0), animal(3, 1, 5, 5, stronger)}, "so the higher total of stats wins"},
		{"the original's tie-break", original(), []Creature{animal(2, 0, 0, 0), animal(3, 1, 5, 5, stronger)}, "a win for seat 0."},
	} {
		s := island(t, tc.rules, View{Creatures: tc.creatures})
		play(s)
		if got := s.Explain(); !strings.Contains(got, tc.want) {
			t.Errorf("%s: got %q, want %q", tc.name, got, tc.want)
		}
	}
}
