package house

import (
	"math/rand/v2"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/dungeon"
	"github.com/bout-arena/bout/games/dungeon/internal/grid"
)

// spawnOdds is the chance, one in so many, that random spawns in a step in which it can pay.
const spawnOdds = 10

// random moves each adventurer in any direction in which it does not bump into something.
type random struct {
	rng   *rand.Rand
	moves []dungeon.Move
}

func newRandom(s setup) bot { return &random{rng: newRand(s)} }

func (b *random) Act(_ *game.Turn, view *dungeon.View, into *dungeon.Action) error {
	var hard grid.Set
	for _, e := range view.GameState.Entities {
		if e.Type == dungeon.Wall || e.Type == dungeon.Spawner || e.Type == dungeon.Heal {
			hard.Add(grid.At(e.X, e.Y))
		}
	}
	b.moves = b.moves[:0]
	party := 0
	for _, e := range view.GameState.Entities {
		if e.Type != dungeon.Adventurer || e.Team != view.You {
			continue
		}
		party++
		ways := make([]dungeon.Direction, 0, len(directions))
		for i, tile := range grid.At(e.X, e.Y).Neighbours() {
			if !hard.Has(tile) {
				ways = append(ways, directions[i])
			}
		}
		if len(ways) > 0 {
			b.moves = append(b.moves, dungeon.Move{AdventurerID: e.ID, Direction: ways[b.rng.IntN(len(ways))]})
		}
	}
	into.Moves = b.moves
	into.Spawn = view.GameState.Turn < view.Rules.CorruptionStartAt &&
		view.GameState.TeamsGold[view.You] >= view.Rules.SpawnCost(party) && b.rng.IntN(spawnOdds) == 0
	return nil
}
