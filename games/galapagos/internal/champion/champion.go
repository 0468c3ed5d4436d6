// Package champion is house:champion for Galapagos. champion.md, beside the rulebook, has its strategy.
package champion

import (
	"math/rand/v2"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/galapagos"
)

type champion struct {
	rules   galapagos.Rules
	planner *planner
	// now is the position to be played, and trial a copy to play on.
	now   *galapagos.State
	trial galapagos.State
	// random is the source of the planner's noise.
	random rand.PCG
	// savings is the effort that the search may still spend in this match.
	savings int
	// best is the plan to send, and latest the one being tried.
	best, latest plan
	// tried holds the fingerprints of this turn's plans.
	tried []uint64
}

// New makes the bot for one seat of one match.
func New(s game.Setup[galapagos.Rules]) game.Bot[galapagos.View, galapagos.Action] {
	c := &champion{rules: s.Rules, random: *rand.NewPCG(uint64(s.Seed), 0), savings: matchSavings}
	c.planner = newPlanner(&c.rules)
	return c
}

func (c *champion) Act(turn *game.Turn, view *galapagos.View, into *galapagos.Action) (err error) {
	if c.now == nil {
		c.now, err = galapagos.FromView(c.rules, view, rand.PCG{})
	} else {
		err = c.now.LoadView(view)
	}
	if err != nil {
		return err
	}
	c.planner.adapt(view)
	found := c.search(view.PlayerID)
	into.Orders = c.best.orders
	if turn.Watched {
		c.explain(turn, found)
	}
	return nil
}
