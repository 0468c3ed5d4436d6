// Package house holds vinyl's built-in bots.
package house

import (
	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/vinyl"
	"github.com/bout-arena/bout/games/vinyl/internal/champion"
)

type (
	setup = game.Setup[vinyl.Rules]
	bot   = game.Bot[vinyl.View, vinyl.Action]
)

// Bots lists the house bots, weakest first.
func Bots() game.House[vinyl.Rules, vinyl.View, vinyl.Action] {
	return game.House[vinyl.Rules, vinyl.View, vinyl.Action]{
		{Name: "idle", Summary: "Stays in its station", New: newIdle},
		{Name: "random", Summary: "Thrusts, turns, fires and jettisons at random", New: newRandom},
		{Name: "greedy", Summary: "Intercepts the nearest asteroid that it wants, refuels and flies home", New: newGreedy},
		{Name: "champion", Summary: "Races for rocks, shoots down ships, burns the other station and guards its own", New: champion.New},
	}
}
