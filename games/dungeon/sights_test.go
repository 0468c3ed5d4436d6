package dungeon

import (
	"math/rand/v2"
	"testing"

	"github.com/bout-arena/bout/games/dungeon/internal/grid"
)

// One cache serves maps of both sizes, and each has more tiles than it holds.
func TestCachedSightEqualsFreshSight(t *testing.T) {
	var cache sightCache
	for seed, teams := range []int{2, 4, 4, 2} {
		s, err := New(Def().Presets["standard"](), teams, *rand.NewPCG(uint64(seed), 0))
		if err != nil {
			t.Fatal(err)
		}
		l, reach := s.level, s.rules.VisionLength
		for i := range 2 * len(l.opening.solids) {
			from := grid.At(i/2%l.opening.width, i/2/l.opening.width)
			if l.walls.Has(from) {
				continue
			}
			var got, want grid.Set
			cache.look(&got, l, from, reach)
			if grid.Sight(&want, &l.walls, from, reach); got != want {
				t.Fatalf("seed %d, from %v:\n got %x\nwant %x", seed, from, got, want)
			}
		}
	}
}
