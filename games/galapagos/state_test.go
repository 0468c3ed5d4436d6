package galapagos

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestCreaturesAreFoundAsByAPlainScan(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// One State is copied into again and again, so its index hints are stale, and their table has to grow.
		var branch State
		for range 3 {
			// Ids that are a power of two apart share their index hints.
			stride := rapid.SampledFrom([]int{1, 3, 512, 4096}).Draw(t, "stride")
			var v View
			for i := range rapid.IntRange(0, 400).Draw(t, "creatures") {
				v.Creatures = append(v.Creatures, animal(firstID+i*stride, i%2, i%30, i/30, health(1+i%5)))
			}
			v.NextID = firstID + len(v.Creatures)*stride
			branch.CopyFrom(must(FromView(standard(), &v, branch.rng)))
			for range 3 {
				living := look(&branch).Creatures
				for _, n := range rapid.SliceOf(rapid.IntRange(-2, len(v.Creatures)+1)).Draw(t, "sought") {
					id := firstID + n*stride
					i, got := slices.IndexFunc(living, func(c Creature) bool { return c.ID == id }), branch.Creature(id)
					if (got != nil) != (i >= 0) || got != nil && *got != living[i] {
						t.Fatalf("id %d is at %d in the view, but Creature gives %+v", id, i, got)
					}
				}
				play(&branch)
			}
		}
	})
}
