package farm

import (
	"cmp"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestCropsAreSortedAndFoundAsByAPlainScan(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width, height := rapid.IntRange(1, 500).Draw(t, "width"), rapid.IntRange(2, 1000).Draw(t, "height")
		anyTile := rapid.Custom(func(t *rapid.T) Tile {
			return Tile{rapid.IntRange(0, width-1).Draw(t, "x"), rapid.IntRange(0, height-1).Draw(t, "y")}
		})
		tiles := rapid.SliceOfDistinct(anyTile, rapid.ID).Draw(t, "planted")
		var s State
		for order := range slices.Chunk(tiles, rapid.IntRange(1, 20).Draw(t, "order")) {
			var sown []crop
			for _, tile := range order {
				sown = append(sown, crop{Tile: tile})
			}
			s.addCrops(sown)
		}
		if len(s.crops) != len(tiles) || !slices.IsSortedFunc(s.crops, func(a, b crop) int { return cmp.Or(a.Y-b.Y, a.X-b.X) }) {
			t.Fatalf("the field is %v", s.crops)
		}
		for _, tile := range append(rapid.SliceOf(anyTile).Draw(t, "others"), tiles...) {
			if c := s.cropAt(tile); (c != nil) != slices.Contains(tiles, tile) || c != nil && c.Tile != tile {
				t.Fatalf("at %v it finds %v", tile, c)
			}
		}
	})
}
