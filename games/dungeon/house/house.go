// Package house holds the bots that are built into the dungeon. They know only what their views show.
package house

import (
	"math/rand/v2"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/dungeon"
	"github.com/bout-arena/bout/games/dungeon/internal/champion"
)

type (
	setup = game.Setup[dungeon.Rules]
	bot   = game.Bot[dungeon.View, dungeon.Action]
)

// Bots lists the house bots, weakest first.
func Bots() game.House[dungeon.Rules, dungeon.View, dungeon.Action] {
	return game.House[dungeon.Rules, dungeon.View, dungeon.Action]{
		{Name: "idle", Summary: "passes every step", New: newIdle},
		{Name: "random", Summary: "wanders, hits what it meets, and now and then spawns", New: newRandom},
		{Name: "greedy", Summary: "explores, loots, opens a portal and leaves before the fire; never spawns or fights", New: newGreedy},
		{Name: "champion", Summary: "plans tours for a party, hunts, pools its gold and holds portals", New: champion.New},
	}
}

// directions are in the order of a tile's neighbours.
var directions = [4]dungeon.Direction{dungeon.Up, dungeon.Down, dungeon.Left, dungeon.Right}

func newRand(s setup) *rand.Rand { return rand.New(rand.NewPCG(uint64(s.Seed), 0)) }
