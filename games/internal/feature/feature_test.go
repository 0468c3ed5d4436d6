package feature

import (
	"slices"
	"testing"
)

func TestValuesStayWithinBounds(t *testing.T) {
	got := []float32{Ratio(1, 4), Ratio(-1, 4), Ratio(9, 4), Ratio(-9.0, 4), Ratio(3, 0), Ratio(0, 0), Squash(5, 5), Squash(-15.0, 5)}
	if want := []float32{0.25, -0.25, 1, -1, 1, 0, 0.5, -0.75}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestKeepHoldsTheNearestAndOfEqualsTheEarlier(t *testing.T) {
	ranking := []Ranked{None, None, None}
	for index, distance := range []int{7, 3, 9, 3, 7} {
		Keep(ranking, index, distance)
	}
	if want := []Ranked{{1, 3}, {3, 3}, {0, 7}}; !slices.Equal(ranking, want) {
		t.Errorf("got %v, want %v", ranking, want)
	}
}
