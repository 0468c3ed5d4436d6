package sdk_test

import (
	"math/rand/v2"
	"slices"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/galapagos"
	"github.com/bout-arena/bout/sdk"
)

// This bot tries every move and meal of each creature in the real engine, and keeps those that help.
func Example() {
	sdk.Run(galapagos.Def(), act)
}

func act(setup game.Setup[galapagos.Rules], turn *game.Turn, view *galapagos.View) galapagos.Action {
	now, err := galapagos.FromView(setup.Rules, view, *rand.NewPCG(uint64(setup.Seed), 0))
	if err != nil {
		panic(err)
	}
	var future galapagos.State
	var seen galapagos.View
	valueOf := func(orders []galapagos.Order) int {
		actions := make([]galapagos.Action, len(setup.Players))
		actions[setup.Seat].Orders = orders
		future.CopyFrom(now)
		future.Step(actions, nil)
		future.View(setup.Seat, &seen)
		return value(&seen)
	}

	var plan []galapagos.Order
	best := valueOf(plan)
	for _, c := range view.Creatures {
		if c.Owner != setup.Seat {
			continue
		}
		for _, kind := range []galapagos.OrderType{galapagos.Move, galapagos.Eat} {
			for _, side := range [][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
				// An illegal order changes nothing, so it is never kept.
				tried := append(slices.Clip(plan), galapagos.Order{Type: kind, ID: c.ID, X: c.X + side[0], Y: c.Y + side[1]})
				if v := valueOf(tried); v > best {
					plan, best = tried, v
					turn.Draw(game.Shape{Type: "cell", X: float64(c.X + side[0]), Y: float64(c.Y + side[1])})
				}
			}
		}
	}
	turn.Logf("%d orders, worth %d", len(plan), best)
	return galapagos.Action{Orders: plan}
}

// value likes creatures that are healthy and near food.
func value(view *galapagos.View) (total int) {
	for _, c := range view.Creatures {
		if c.Owner != view.PlayerID {
			continue
		}
		nearest := 50
		for _, p := range view.Plants {
			if p.Size > 0 {
				nearest = min(nearest, max(p.X-c.X, c.X-p.X)+max(p.Y-c.Y, c.Y-p.Y))
			}
		}
		total += 100 + 2*c.CurrentHealth - 3*nearest
	}
	return total
}
