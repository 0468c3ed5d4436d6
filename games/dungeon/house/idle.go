package house

import (
	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/dungeon"
)

type idle struct{}

func newIdle(setup) bot { return idle{} }

func (idle) Act(*game.Turn, *dungeon.View, *dungeon.Action) error { return nil }
