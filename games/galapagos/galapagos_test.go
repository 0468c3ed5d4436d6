package galapagos_test

import (
	"testing"

	"github.com/bout-arena/bout/game/gametest"
	"github.com/bout-arena/bout/games/galapagos"
	"github.com/bout-arena/bout/games/galapagos/house"
)

func TestConformance(t *testing.T) { gametest.Run(t, galapagos.Def(), house.Bots()) }

func TestTraces(t *testing.T) { gametest.Traces(t, galapagos.Def(), "testdata/traces") }

func TestGolden(t *testing.T) {
	gametest.Golden(t, galapagos.Def(), house.Bots(), "testdata/golden.txt")
}

func FuzzGame(f *testing.F) { gametest.Fuzz(f, galapagos.Def()) }
