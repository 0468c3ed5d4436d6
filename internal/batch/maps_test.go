package batch_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

// mappedGame is the toy game, whose maps are changes to its rules.
func mappedGame() *engine.Game {
	def := toy.Def()
	def.Map = func(rules *toy.Rules, text string) error { return json.Unmarshal([]byte(text), rules) }
	return engine.New(def, toy.House(), nil)
}

func TestAPoolOfMaps(t *testing.T) {
	g, maps := mappedGame(), t.TempDir()
	write := func(name, text string) string {
		check(t, os.WriteFile(filepath.Join(maps, name), []byte(text), 0o644))
		return filepath.Join(maps, name)
	}
	write("._long.txt", "what a Mac leaves beside a file")
	long, short := write("long.txt", `{"turns":7}`), write("short.txt", `{"turns":2}`)
	played := func(dir string) (all []string) {
		for _, e := range entries(t, dir) {
			all = append(all, fmt.Sprint(e.ID, ":", e.Map, e.Steps))
		}
		slices.Sort(all)
		return all
	}

	cup, duel := t.TempDir(), t.TempDir()
	tournament := words("tournament toy a=house:greedy b=house:idle --replays none --out", cup, "--map", filepath.Join(maps, "*.txt"))
	bouttest.MustRun(t, g, tournament...)
	if got, want := played(cup), words("r1/a/b/0:long7 r1/a/b/1:long7 r1/a/b/2:short2 r1/a/b/3:short2"); !slices.Equal(got, want) {
		t.Errorf("the tournament played %v, want %v", got, want)
	}
	bouttest.MustRun(t, g, tournament...)
	compare := words("compare toy house:idle house:greedy --games 6 --out", duel, "--map", short, "--map", long)
	bouttest.MustRun(t, g, compare...)
	if got, want := played(duel), words("0:short2 1:short2 2:long7 3:long7 4:short2 5:short2"); !slices.Equal(got, want) {
		t.Errorf("the comparison played %v, want %v", got, want)
	}
	if page := read(t, duel, "report.html"); !strings.Contains(page, "long.txt") {
		t.Errorf("no command in the report plays the worst loss on its map:\n%s", page)
	}

	write("short.txt", `{"turns":3}`)
	for want, args := range map[string][]string{
		"the map short has changed":        tournament,
		"the pool of maps was long, short": words("tournament toy a=house:greedy b=house:idle --games 4 --out", cup, "--map", long),
		"takes one map, and already has":   words("play toy house:idle house:idle --map", long, "--map", short),
		`both named "long"`:                append(slices.Clone(tournament), "--map", long),
		"--vary takes one map":             append(slices.Clone(compare), "--vary", "turns=2..4"),
		"neither a file nor a shipped map": append(slices.Clone(compare), "--map", filepath.Join(maps, "*.map")),
	} {
		if output := bouttest.Run(t, g, args...); output.Status == 0 || !strings.Contains(output.Stderr, want) {
			t.Errorf("bout %q: want %q, got %v", args, want, output)
		}
	}
}
