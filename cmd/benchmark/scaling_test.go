package main

import (
	"testing"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/dungeon"
	"github.com/bout-arena/bout/games/farm"
	"github.com/bout-arena/bout/internal/engine"
)

func TestScalingMeasuresEveryAxis(t *testing.T) {
	rows := quickly(t, measureScaling)
	if len(rows) != len(axes()) {
		t.Fatalf("got %d rows for %d axes", len(rows), len(axes()))
	}
	for _, r := range rows {
		if !(r.value > 0 && r.baseline > 0) {
			t.Errorf("%+v", r)
		}
	}
}

// The rules only allow so many crops and adventurers: it is for the bots to bring them about.
func TestTheScalingBotsFillTheBoard(t *testing.T) {
	crops := func(v *farm.View) int { return len(v.Crops) }
	party := func(v *dungeon.View) (n int) {
		for _, e := range v.GameState.Entities {
			if e.Type == dungeon.Adventurer && e.Team == v.You {
				n++
			}
		}
		return n
	}
	for _, a := range axes() {
		switch a.what {
		case "crops":
			wantTenfold(t, a, func(rules *engine.Rules) int { return most(t, farm.Def(), rules, newBusyFarmer, crops) })
		case "adventurers":
			wantTenfold(t, a, func(rules *engine.Rules) int { return most(t, dungeon.Def(), rules, newRecruiter, party) })
		}
	}
}

func wantTenfold(t *testing.T, a axis, count func(*engine.Rules) int) {
	t.Helper()
	var counts [2]int
	for i, changes := range []string{a.small, a.large} {
		rules, err := a.rules(changes)
		if err != nil {
			t.Fatal(err)
		}
		counts[i] = count(rules)
	}
	if counts[0] == 0 || counts[1] != 10*counts[0] {
		t.Errorf("%s has at most %v %s", a.game, counts, a.what)
	}
}

// most returns the greatest count in the views of a match.
func most[R, V, A any](t *testing.T, def game.Def[R, V, A], rules *engine.Rules, bot newBot[R, V, A], count func(*V) int) (n int) {
	t.Helper()
	_, err := scriptsOf(def, func(setup game.Setup[R]) game.Bot[V, A] {
		player := bot(setup)
		return game.BotFunc[V, A](func(turn *game.Turn, view *V, into *A) error {
			n = max(n, count(view))
			return player.Act(turn, view, into)
		})
	})(rules, 1)
	if err != nil {
		t.Fatal(err)
	}
	return n
}
