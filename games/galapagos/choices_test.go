package galapagos

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// Encoders share their models, whatever their rules.
func TestAModelKeepsNothingOfAnEarlierMap(t *testing.T) {
	var model State
	for seed, width := range []int{30, 12, 44, 200, 30} {
		rules := standard()
		rules.MapWidth = width
		s, err := New(rules, seatCount, *rand.NewPCG(uint64(seed), 0))
		if err != nil {
			t.Fatal(err)
		}
		var view View
		s.View(0, &view)
		if model.adopt(&rules, &view); !slices.Equal(model.squares, s.squares) {
			t.Errorf("with a width of %d, the model's squares are not the match's", width)
		}
	}
}
