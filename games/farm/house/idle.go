package house

import (
	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/farm"
)

type idle struct{}

func newIdle(setup) bot { return idle{} }

func (idle) Act(*game.Turn, *farm.View, *farm.Action) error { return nil }
