// Package house holds the bots that are built into Galapagos.
package house

import (
	"math/rand/v2"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/galapagos"
	"github.com/bout-arena/bout/games/galapagos/internal/champion"
)

type (
	setup = game.Setup[galapagos.Rules]
	bot   = game.Bot[galapagos.View, galapagos.Action]
)

// Bots lists the house bots, weakest first.
func Bots() game.House[galapagos.Rules, galapagos.View, galapagos.Action] {
	return game.House[galapagos.Rules, galapagos.View, galapagos.Action]{
		{Name: "idle", Summary: "passes every turn", New: newIdle},
		{Name: "random", Summary: "wanders, and eats and breeds with whatever it meets", New: newRandom},
		{Name: "greedy", Summary: "grazes, breeds when it can afford to, and attacks the weak", New: newGreedy},
		{Name: "champion", Summary: "breeds hunters that live on their own dead, and plays its plans out before choosing", New: champion.New},
	}
}

type point struct{ x, y int }

var directions = [...]point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

// plan is a turn in the making. Each order is tried on a forward model, so only legal ones are sent.
type plan struct {
	rules  galapagos.Rules
	model  *galapagos.State
	orders []galapagos.Order
}

// forEachCreature lets decide give orders to each of the seat's creatures in turn.
func (p *plan) forEachCreature(view *galapagos.View, into *galapagos.Action, decide func(*galapagos.Creature)) (err error) {
	if p.model == nil {
		p.model, err = galapagos.FromView(p.rules, view, rand.PCG{})
	} else {
		err = p.model.LoadView(view)
	}
	if err != nil {
		return err
	}
	p.orders = p.orders[:0]
	for i := range view.Creatures {
		if seen := &view.Creatures[i]; seen.Owner == view.PlayerID && len(p.orders) < game.MaxOrders {
			if c := p.model.Creature(seen.ID); c != nil {
				decide(c)
			}
		}
	}
	into.Orders = p.orders
	return nil
}

func (p *plan) try(order galapagos.Order) bool {
	if len(p.orders) == game.MaxOrders || p.model.Apply(order) != "" {
		return false
	}
	p.orders = append(p.orders, order)
	return true
}

// move refuses a step that would kill the creature.
func (p *plan) move(c *galapagos.Creature, x, y int) bool {
	return c.CurrentHealth > p.rules.HealthPerMove && p.try(galapagos.Order{Type: galapagos.Move, ID: c.ID, X: x, Y: y})
}

func (p *plan) eat(c *galapagos.Creature, x, y int) bool {
	return p.try(galapagos.Order{Type: galapagos.Eat, ID: c.ID, X: x, Y: y})
}

func (p *plan) breed(c, mate *galapagos.Creature) {
	p.try(galapagos.Order{Type: galapagos.Breed, ID: c.ID, Mate: mate.ID})
}
