package house

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/bout-arena/bout/games/dungeon"
	"github.com/bout-arena/bout/games/dungeon/internal/grid"
	"github.com/bout-arena/bout/games/internal/alloctest"
)

func TestGreedyIsLawfulPeacefulAndExplainsItself(t *testing.T) {
	for seed := range 15 {
		m := newTable(t, standard(), 2+seed%3, seed, newGreedy)
		m.log.Watched = true
		for !m.over() {
			action := m.step(t)
			if action.Spawn {
				t.Fatalf("seed %d: it spawned", seed)
			}
			standing := map[grid.Point]bool{}
			var here grid.Point
			for _, e := range m.view.GameState.Entities {
				if e.Type == dungeon.Adventurer && e.Team == m.view.You {
					here = grid.At(e.X, e.Y)
				} else if e.Type == dungeon.Adventurer {
					standing[grid.At(e.X, e.Y)] = true
				}
			}
			for _, move := range action.Moves {
				for way, next := range here.Neighbours() {
					if move.Reason == "" || directions[way] == move.Direction && standing[next] {
						t.Fatalf("seed %d: %+v has no reason, or is an attack", seed, move)
					}
				}
			}
		}
		for _, e := range m.log.Events {
			if e.Type == "bump" {
				t.Fatalf("seed %d: it walked into something: %+v", seed, e)
			}
		}
		if len(m.log.Rejections) > 0 {
			t.Fatalf("seed %d: %v", seed, m.log.Rejections)
		}
	}
}

func TestGreedyPlaysByTheRulesInForce(t *testing.T) {
	for name, tc := range map[string]struct {
		change func(*dungeon.Rules)
		want   float64
	}{
		"it takes the chest and the vase": {func(*dungeon.Rules) {}, 3 + 2*(12+3)},
		// With the chest it can be out on turn 16; the vase would take 7 turns more.
		"it leaves the vase when time is short": {func(r *dungeon.Rules) { r.MaxTurns = 23 }, 3 + 2*12},
		"it leaves a chest that is too hard":    {func(r *dungeon.Rules) { r.ChestHP = 1000 }, 3 + 2*3},
		"it finds its way when short-sighted":   {func(r *dungeon.Rules) { r.VisionLength = 1 }, 3 + 2*(12+3)},
	} {
		rules := standard()
		rules.Map = strings.Fields(`
			#########
			#C.....V#
			###1.P###
			####D####
			###P.2###
			#V.....C#
			#########`)
		rules.DoorHP = 1000
		tc.change(&rules)
		m := newTable(t, rules, 2, 1, newGreedy)
		for !m.over() {
			m.step(t)
		}
		if got := m.state.Result().Scores; got[0] != tc.want || got[1] != tc.want {
			t.Errorf("%s: scores %v, want %v each", name, got, tc.want)
		}
	}
}

func TestAtlasIsNeverWrong(t *testing.T) {
	for seed := range 6 {
		m := newTable(t, standard(), 2+seed%3, seed, newGreedy)
		var whole struct{ Map []string }
		if data, err := json.Marshal(m.state.Position()); err != nil || json.Unmarshal(data, &whole) != nil {
			t.Fatal("the position has no map: ", err)
		}
		for !m.over() {
			m.step(t)
		}
		a := &m.bots[0].(*greedy).knownMap
		for at := range a.floor.All() {
			if whole.Map[at.Y][at.X] == '#' {
				t.Errorf("seed %d: the wall at %v is taken for floor", seed, at)
			}
		}
		for at := range a.explored.All() {
			if (whole.Map[at.Y][at.X] == '^') != a.spikes.Has(at) {
				t.Errorf("seed %d: %v counts as seen, but is misread", seed, at)
			}
		}
	}
}

func TestGreedyAllocatesNothing(t *testing.T) {
	rules := standard()
	rules.NbRounds = 10
	m := newTable(t, rules, 4, 1, newGreedy)
	steps := func() {
		for range 500 {
			m.step(t)
		}
	}
	if n := alloctest.Count(1, steps); n != 0 {
		t.Errorf("%v allocations in 500 steps", n)
	}
}
