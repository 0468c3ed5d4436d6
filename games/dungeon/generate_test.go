package dungeon

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

var mapSeeds = flag.Int("maps", 300, "the number of generated maps to check for each number of teams")

// chart measures a map by the rulebook's definitions, sharing no code with the generator.
type chart []string

type tile struct{ x, y int }

func (p tile) neighbours() []tile {
	return []tile{{p.x, p.y - 1}, {p.x, p.y + 1}, {p.x - 1, p.y}, {p.x + 1, p.y}}
}
func (p tile) inHall() bool { return p.x >= 9 && p.x <= 15 && p.y >= 9 && p.y <= 15 }

func (c chart) is(p tile, symbols string) bool { return strings.IndexByte(symbols, c[p.y][p.x]) >= 0 }

func (c chart) find(symbols string) (found []tile) {
	for y := range c {
		for x := range c[y] {
			if c.is(tile{x, y}, symbols) {
				found = append(found, tile{x, y})
			}
		}
	}
	return found
}

// steps measures the paths from start, over no wall, whose inner tiles are allowed.
func (c chart) steps(start tile, allowed func(tile) bool) map[tile]int {
	steps := make(map[tile]int, 400)
	steps[start] = 0
	for queue := []tile{start}; len(queue) > 0; queue = queue[1:] {
		for _, n := range queue[0].neighbours() {
			if _, met := steps[n]; !met && !c.is(n, "#") {
				steps[n] = steps[queue[0]] + 1
				if allowed(n) {
					queue = append(queue, n)
				}
			}
		}
	}
	return steps
}

func (c chart) checkShape(teams int) error {
	side, spawners := 25, 4
	turned := func(p tile) tile { return tile{24 - p.y, p.x} }
	if teams == 2 {
		side, spawners, turned = 19, 2, func(p tile) tile { return tile{18 - p.x, 18 - p.y} }
	}
	if len(c) != side || len(c[0]) != side || len(c.find("1234")) != spawners {
		return fmt.Errorf("it is not %d square with %d spawners", side, spawners)
	}
	for _, p := range c.find(symbols) {
		want := c[p.y][p.x]
		if c.is(p, "1234") {
			want = '1' + (want-'0')%byte(spawners)
		}
		if !c.is(turned(p), string(want)) {
			return fmt.Errorf("%v does not turn clockwise into %q", p, want)
		}
	}
	inner := (side - 2) * (side - 2)
	if walls := len(c.find("#")) - (side*side - inner); 100*walls < 25*inner || 100*walls > 45*inner {
		return fmt.Errorf("%d of %d inner tiles are walls", walls, inner)
	}
	return nil
}

func (c chart) checkSpawner(start tile, teams int) error {
	if open := slices.DeleteFunc(start.neighbours(), func(p tile) bool { return c.is(p, "#") }); len(open) != 1 {
		return fmt.Errorf("it has %d open neighbours", len(open))
	}
	steps := c.steps(start, func(p tile) bool { return c.is(p, ".^CVD") })
	to := func(symbols string) (all []int) {
		for _, p := range c.find(symbols) {
			if p != start {
				all = append(all, steps[p])
			}
		}
		return all
	}
	if others := to("1234"); slices.Min(others) < 16 || teams == 3 && slices.Min(others) != slices.Max(others) {
		return fmt.Errorf("the other spawners are %v steps away", others)
	}
	if chest, portal := slices.Min(to("C")), slices.Min(to("P")); chest < 5 || chest > 15 || portal < 10 || portal > 20 {
		return fmt.Errorf("the nearest chest is %d steps away, and the nearest portal %d", chest, portal)
	}
	safe := c.steps(start, func(p tile) bool { return c.is(p, ".CVD") })
	for _, p := range c.find("PH1234") {
		if _, reached := safe[p]; !reached {
			return fmt.Errorf("%v lies behind spikes", p)
		}
	}
	if teams == 3 {
		return c.checkWing(start)
	}
	return nil
}

func (c chart) checkWing(start tile) error {
	if slices.ContainsFunc(c.find("#"), tile.inHall) || start.inHall() {
		return fmt.Errorf("the hall holds a wall or the spawner")
	}
	var ways []tile
	for p := range c.steps(start, func(p tile) bool { return !p.inHall() }) {
		if p.inHall() {
			ways = append(ways, p)
		} else if p != start && c.is(p, "1234") {
			return fmt.Errorf("its wing has a second spawner")
		}
	}
	if len(ways) != 1 || ways[0].x != 12 && ways[0].y != 12 {
		return fmt.Errorf("its wing meets the hall at %v", ways)
	}
	return nil
}

func TestGeneratedMapsKeepEveryGuarantee(t *testing.T) {
	perSpawner := map[string][]int{"P": {2}, "H": {1}, "C": {3, 4, 5}, "V": {4, 5, 6, 7}, "D": {1, 2, 3}, "^": {2, 3, 4, 5}}
	for teams := minTeams; teams <= maxTeams; teams++ {
		distinct, counts := map[string]bool{}, map[string]map[int]bool{}
		for symbol := range perSpawner {
			counts[symbol] = map[int]bool{}
		}
		for seed := range uint64(*mapSeeds) {
			c := chart(generate(teams, rand.New(rand.NewPCG(seed, 0))))
			text := strings.Join(c, "\n")
			must := func(err error) {
				if err != nil {
					t.Fatalf("%d teams, seed %d: %v\n%s", teams, seed, err, text)
				}
			}
			if !slices.Equal(c, generate(teams, rand.New(rand.NewPCG(seed, 0)))) || distinct[text] {
				must(fmt.Errorf("the map is not this seed's own"))
			}
			distinct[text] = true
			_, err := newLevel(c, teams, new(PublicRules))
			must(err)
			must(c.checkShape(teams))
			// By the symmetry, what holds for one spawner holds for all.
			spawners := c.find("1234")
			must(c.checkSpawner(spawners[int(seed)%len(spawners)], teams))
			for symbol := range perSpawner {
				if len(c.find(symbol))%len(spawners) != 0 {
					must(fmt.Errorf("the spawners do not share %s evenly", symbol))
				}
				counts[symbol][len(c.find(symbol))/len(spawners)] = true
			}
		}
		for symbol, want := range perSpawner {
			if got := slices.Sorted(maps.Keys(counts[symbol])); !slices.Equal(got, want) {
				t.Errorf("%d teams: maps have %v of %s for each spawner, want %v", teams, got, symbol, want)
			}
		}
	}
}
