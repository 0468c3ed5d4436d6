package bout_test

import (
	"github.com/bout-arena/bout"
	"github.com/bout-arena/bout/games/farm"
	"github.com/bout-arena/bout/games/farm/house"
)

// This is all of an organiser's main function. Their own game stands where farm does.
func Example() {
	bout.Main(bout.NewGame(farm.Def(), house.Bots(), nil))
}
