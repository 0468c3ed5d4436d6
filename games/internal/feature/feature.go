// Package feature turns a game's quantities into the numbers of an observation, which lie from -1 to 1
// under any rules.
package feature

// Flag is 1 for true.
func Flag(on bool) float32 {
	if on {
		return 1
	}
	return 0
}

// Ratio is part / whole, cut off at -1 and 1. whole is not negative, and 0 / 0 is 0.
func Ratio[N int | float64](part, whole N) float32 {
	switch {
	case -whole < part && part < whole:
		return float32(part) / float32(whole)
	case part > 0:
		return 1
	case part < 0:
		return -1
	}
	return 0
}

// Squash is x / (|x| + half), for a quantity with no bound. half, which is above 0, gives 0.5.
func Squash[N int | float64](x, half N) float32 {
	if x < 0 {
		return float32(x) / float32(half-x)
	}
	return float32(x) / float32(half+x)
}

// Ranked is an item of a list, by its index, and how far away it is.
type Ranked struct{ Index, Distance int32 }

// None fills the places of a ranking that has too few items.
var None = Ranked{Index: -1, Distance: 1<<31 - 1}

// Keep puts an item into a ranking, nearest first, if it is near enough. Of equals, the earlier stays ahead.
func Keep(ranking []Ranked, index, distance int) {
	i := len(ranking) - 1
	if int32(distance) >= ranking[i].Distance {
		return
	}
	for ; i > 0 && int32(distance) < ranking[i-1].Distance; i-- {
		ranking[i] = ranking[i-1]
	}
	ranking[i] = Ranked{int32(index), int32(distance)}
}
