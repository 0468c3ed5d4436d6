package dungeon

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/testutil/testbot"
)

// listSeen prints, for each case and team, the tiles that the renderer leaves out of the fog.
const listSeen = `
import { readFileSync } from "node:fs";
import { create } from "./renderer.js";
console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(({ rules, position }) => {
	const renderer = create({ rules, players: position.order.map(String) }, {});
	const scene = { before: position, after: position, t: 0, options: { fog: "" }, beforeMemo: renderer.prepare(position) };
	const seen = position.order.map(() => []);
	position.map.forEach((row, y) => [...row].forEach((_, x) => {
		for (const team of renderer.ground(x, y, scene).fields.seenBy) seen[team].push([x, y]);
	}));
	return seen;
})));`

// ablaze scatters adventurers over a generated map that is all on fire, so that a view lists every
// tile that it shows.
func ablaze(t *testing.T, rules Rules, teams int, seed uint64) *State {
	t.Helper()
	s, err := New(rules, teams, *rand.NewPCG(seed, 0))
	if err != nil {
		t.Fatal(err)
	}
	rng, p := rand.New(rand.NewPCG(seed, 1)), s.Position().(*position[Entities])
	p.Entities = Entities{}
	for y, row := range p.Map {
		for x, tile := range row {
			if tile == '#' {
				continue
			}
			p.Corruption = append(p.Corruption, [2]int{x, y})
			if rng.IntN(40) == 0 {
				p.Entities = append(p.Entities, Entity{Type: Adventurer, X: x, Y: y, ID: p.NextID, Team: rng.IntN(teams), HP: 1})
				p.NextID++
			}
		}
	}
	if err := s.Load([]byte(encode(t, p))); err != nil {
		t.Fatal(err)
	}
	return s
}

func TestRendererFogIsWhatTeamsAreShown(t *testing.T) {
	testbot.Need(t, "node")
	var states []*State
	var cases []map[string]any
	for seed := range 30 {
		rules := preset(2)()
		rules.VisionLength = []int{10, 0, 1, 4, 1000000}[seed%5]
		s := ablaze(t, rules, 2+seed%3, uint64(seed))
		states, cases = append(states, s), append(cases, map[string]any{"rules": rules, "position": s.Position()})
	}
	var stderr bytes.Buffer
	node := exec.CommandContext(t.Context(), "node", "--input-type=module", "--eval", listSeen)
	node.Stdin, node.Stderr = strings.NewReader(encode(t, cases)), &stderr
	printed, err := node.Output()
	if err != nil {
		t.Fatalf("node: %v\n%.2000s", err, &stderr)
	}
	var seen [][][][2]int
	if err := json.Unmarshal(printed, &seen); err != nil {
		t.Fatal(err)
	}
	for seed, s := range states {
		for team := range s.teams {
			var view View
			s.View(team, &view)
			var want [][2]int
			for _, e := range view.GameState.Entities {
				want = append(want, [2]int{e.X, e.Y})
			}
			if got, want := seen[seed][team], slices.Compact(want); !slices.Equal(got, want) {
				t.Errorf("seed %d, team %d: the renderer shows %v, and the view %v", seed, team, got, want)
			}
		}
	}
}
