// Package house holds farm's built-in bots.
package house

import (
	"math/rand/v2"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/farm"
	"github.com/bout-arena/bout/games/farm/internal/champion"
)

type (
	setup = game.Setup[farm.Rules]
	bot   = game.Bot[farm.View, farm.Action]
)

// Bots lists the house bots, weakest first.
func Bots() game.House[farm.Rules, farm.View, farm.Action] {
	return game.House[farm.Rules, farm.View, farm.Action]{
		{Name: "idle", Summary: "passes every step", New: newIdle},
		{Name: "random", Summary: "wanders, and buys, plants and harvests at random", New: newRandom},
		{Name: "greedy", Summary: "plants one patch of the best crop that it can afford, guards it, sells it and goes again", New: newGreedy},
		{Name: "champion", Summary: "robs a rival who farms, outlasts one who camps, and grows golden corn on a plan for the whole season", New: champion.New},
	}
}

func newGenerator(s setup) *rand.Rand { return rand.New(rand.NewPCG(uint64(s.Seed), uint64(s.Seat))) }
