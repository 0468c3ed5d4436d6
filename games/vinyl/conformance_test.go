package vinyl_test

import (
	"testing"

	"github.com/bout-arena/bout/game/gametest"
	"github.com/bout-arena/bout/games/vinyl"
	"github.com/bout-arena/bout/games/vinyl/house"
)

func TestConformance(t *testing.T) { gametest.Run(t, vinyl.Def(), house.Bots()) }

func TestTraces(t *testing.T) { gametest.Traces(t, vinyl.Def(), "testdata/traces") }

func TestGolden(t *testing.T) { gametest.Golden(t, vinyl.Def(), house.Bots(), "testdata/golden.txt") }

func FuzzGame(f *testing.F) { gametest.Fuzz(f, vinyl.Def()) }
