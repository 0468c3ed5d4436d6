package dungeon_test

import (
	"testing"

	"github.com/bout-arena/bout/game/gametest"
	"github.com/bout-arena/bout/games/dungeon"
	"github.com/bout-arena/bout/games/dungeon/house"
)

func TestConformance(t *testing.T) { gametest.Run(t, dungeon.Def(), house.Bots()) }

func TestTraces(t *testing.T) { gametest.Traces(t, dungeon.Def(), "testdata/traces") }

func TestGolden(t *testing.T) { gametest.Golden(t, dungeon.Def(), house.Bots(), "testdata/golden.txt") }

func FuzzGame(f *testing.F) { gametest.Fuzz(f, dungeon.Def()) }
