package champion

import (
	"encoding/json"
	"io/fs"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/dungeon"
)

func TestTheChartAndTheForecastComeTrue(t *testing.T) {
	symbols := map[thing]string{
		glimpsed: ".^CVDPH1234", bare: ".CVDP1234", spikes: "^", wall: "#", heal: "H", spawner: "1234", portal: "P", chest: "C", vase: "V", door: "D",
	}
	for name, want := range map[string]symmetry{"": {19, 19, 2}, "crypt": {21, 13, 2}, "vaults": {29, 29, 4}} {
		rules := dungeon.Def().Presets["standard"]()
		rules.NbRounds = 1
		if text, err := fs.ReadFile(dungeon.Def().Files, "maps/"+name+".txt"); err == nil && dungeon.Def().Map(&rules, string(text)) != nil {
			t.Fatalf("cannot read %s", name)
		}
		state, err := dungeon.New(rules, 2, *rand.NewPCG(1, 0))
		if err != nil {
			t.Fatal(err)
		}
		b := New(game.Setup[dungeon.Rules]{}).(*bot)
		for view, actions := new(dungeon.View), make([]dungeon.Action, 2); len(state.ToAct()) > 0; state.Step(actions, nil) {
			if state.ToAct()[0] == 0 {
				state.View(0, view)
				if err := b.Act(new(game.Turn), view, &actions[0]); err != nil {
					t.Fatal(err)
				}
			}
		}
		var truth struct {
			Map        []string
			Turn       int
			Corruption [][2]int
		}
		if data, err := json.Marshal(state.Position()); err != nil || json.Unmarshal(data, &truth) != nil || len(truth.Corruption) == 0 {
			t.Fatalf("%q: the last position has no fire: %v", name, err)
		}
		w := &b.world
		if w.symmetry != want {
			t.Fatalf("%q: symmetry %v, want %v", name, w.symmetry, want)
		}
		for at, what := range w.layout {
			if x, y := tile(at).xy(); what > fog && !strings.ContainsRune(symbols[what], rune(truth.Map[y][x])) {
				t.Errorf("%q: the %c at %d,%d is charted as one of %s", name, truth.Map[y][x], x, y, symbols[what])
			}
		}
		for _, at := range truth.Corruption {
			if flame := tileAt(at[0], at[1]); w.layout[flame] > fog && !w.fire.burns(flame, truth.Turn) {
				t.Errorf("%q: the fire at %v was not foreseen", name, at)
			}
		}
	}
}
