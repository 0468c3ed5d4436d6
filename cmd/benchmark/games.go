package main

import (
	"github.com/bout-arena/bout/games/dungeon"
	dungeonhouse "github.com/bout-arena/bout/games/dungeon/house"
	"github.com/bout-arena/bout/games/farm"
	farmhouse "github.com/bout-arena/bout/games/farm/house"
	"github.com/bout-arena/bout/games/galapagos"
	galapagoshouse "github.com/bout-arena/bout/games/galapagos/house"
	"github.com/bout-arena/bout/games/vinyl"
	vinylhouse "github.com/bout-arena/bout/games/vinyl/house"
	"github.com/bout-arena/bout/internal/engine"
)

// games returns the shipped games. Package games has them too, but would link the server in.
func games() engine.Games {
	return engine.Games{
		engine.New(farm.Def(), farmhouse.Bots(), nil),
		engine.New(galapagos.Def(), galapagoshouse.Bots(), nil),
		engine.New(dungeon.Def(), dungeonhouse.Bots(), nil),
		engine.New(vinyl.Def(), vinylhouse.Bots(), nil),
	}
}
