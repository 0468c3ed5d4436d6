package gametest_test

import (
	"testing"

	"github.com/bout-arena/bout/game/gametest"
	"github.com/bout-arena/bout/games/vinyl"
	"github.com/bout-arena/bout/games/vinyl/house"
)

// Each call is the body of a test function in the game's package, and t is that test's.
func Example() {
	var t *testing.T
	gametest.Run(t, vinyl.Def(), house.Bots())
	gametest.Golden(t, vinyl.Def(), house.Bots(), "testdata/golden.txt")
	gametest.Traces(t, vinyl.Def(), "testdata/traces")
	gametest.Starters(t, vinyl.Def(), house.Bots())
}
