package house

import (
	"math/rand/v2"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/galapagos"
)

// maxRandomMoves bounds the directions that one creature tries in a turn, however fast it is.
const maxRandomMoves = 12

type random struct {
	plan
	rng *rand.Rand
}

func newRandom(s setup) bot {
	return &random{plan{rules: s.Rules}, rand.New(rand.NewPCG(uint64(s.Seed), 0))}
}

func (r *random) Act(_ *game.Turn, view *galapagos.View, into *galapagos.Action) error {
	return r.forEachCreature(view, into, r.moveRandomly)
}

// moveRandomly picks random directions, and does whatever the square there invites.
func (r *random) moveRandomly(c *galapagos.Creature) {
	for range 1 + r.rng.IntN(max(1, min(c.Speed+1, maxRandomMoves))) {
		d := directions[r.rng.IntN(len(directions))]
		x, y := c.X+d.x, c.Y+d.y
		if other := r.model.CreatureAt(x, y); other != nil && other.Owner == c.Owner {
			r.breed(c, other)
		} else if !r.eat(c, x, y) {
			r.move(c, x, y)
		}
	}
}
