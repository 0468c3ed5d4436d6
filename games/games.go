// Package games assembles the games that ship with bout.
package games

import (
	"github.com/bout-arena/bout"
	"github.com/bout-arena/bout/games/dungeon"
	dungeonhouse "github.com/bout-arena/bout/games/dungeon/house"
	dungeonlegacy "github.com/bout-arena/bout/games/dungeon/legacy"
	"github.com/bout-arena/bout/games/farm"
	farmhouse "github.com/bout-arena/bout/games/farm/house"
	farmlegacy "github.com/bout-arena/bout/games/farm/legacy"
	"github.com/bout-arena/bout/games/galapagos"
	galapagoshouse "github.com/bout-arena/bout/games/galapagos/house"
	galapagoslegacy "github.com/bout-arena/bout/games/galapagos/legacy"
	"github.com/bout-arena/bout/games/vinyl"
	vinylhouse "github.com/bout-arena/bout/games/vinyl/house"
	vinyllegacy "github.com/bout-arena/bout/games/vinyl/legacy"
)

// All returns every shipped game.
func All() []bout.Game {
	return []bout.Game{
		bout.NewGame(farm.Def(), farmhouse.Bots(), farmlegacy.Adapter()),
		bout.NewGame(galapagos.Def(), galapagoshouse.Bots(), galapagoslegacy.Adapter()),
		bout.NewGame(dungeon.Def(), dungeonhouse.Bots(), dungeonlegacy.Adapter()),
		bout.NewGame(vinyl.Def(), vinylhouse.Bots(), vinyllegacy.Adapter()),
	}
}
