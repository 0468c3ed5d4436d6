package house

import (
	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/vinyl"
)

type idle struct{}

func newIdle(setup) bot { return idle{} }

func (idle) Act(*game.Turn, *vinyl.View, *vinyl.Action) error { return nil }
