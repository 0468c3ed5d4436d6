package house

import (
	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/galapagos"
)

type idle struct{}

func newIdle(setup) bot { return idle{} }

func (idle) Act(*game.Turn, *galapagos.View, *galapagos.Action) error { return nil }
