// Breeds when two healthy creatures meet. The others walk to the nearest plant and graze.
// To do better: find paths round obstacles, seek out mates, or let carnivores hunt.
package main

import "slices"

var sides = [][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}

// Bot plays one match. Keep what you want to remember in it.
type Bot struct {
	rules        Rules
	breed, waste int
}

func main() {
	Run(func(setup Setup) Player {
		return &Bot{
			rules: setup.Rules,
			// bout.toml explains these, and its values come first.
			breed: max(setup.Params.Int("breed", 110), setup.Rules.HealthPerBreed),
			waste: setup.Params.Int("waste", 0),
		}
	})
}

// Act decides one step. Orders run one by one, so it keeps the view up to date as it gives each.
func (b *Bot) Act(view *View, turn *Turn) Action {
	var mine []*Creature
	for i := range view.Creatures {
		if view.Creatures[i].Owner == view.PlayerID {
			mine = append(mine, &view.Creatures[i])
		}
	}
	var orders []Order
	for _, me := range mine {
		for _, mate := range mine {
			if distance(me, mate.X, mate.Y) == 1 && b.fitToBreed(me) && b.fitToBreed(mate) {
				turn.Log(me.ID, "breeds with", mate.ID)
				orders = append(orders, Order{Type: OrderTypeBreed, ID: me.ID, Mate: mate.ID})
				for _, parent := range []*Creature{me, mate} {
					parent.CanBreed, parent.CanEat, parent.MovementLeft = false, false, 0
				}
			}
		}
	}
	unfit := func(c *Creature) bool { return !b.fitToBreed(c) }
	turn.Metric("fit", float64(len(slices.DeleteFunc(slices.Clone(mine), unfit))))
	for _, me := range mine {
		if plant := nearestFood(view, me); plant != nil {
			turn.Line(float64(me.X), float64(me.Y), float64(plant.X), float64(plant.Y))
			orders = append(orders, b.graze(view, me, plant)...)
		}
	}
	return Action{Orders: orders}
}

func (b *Bot) fitToBreed(c *Creature) bool {
	return c.CanBreed && c.CurrentHealth > b.breed
}

func (b *Bot) graze(view *View, me *Creature, plant *Plant) (orders []Order) {
	for me.MovementLeft > 0 && me.CurrentHealth > b.rules.HealthPerMove && stepTowards(view, me, plant) {
		orders = append(orders, Order{Type: OrderTypeMove, ID: me.ID, X: me.X, Y: me.Y})
		me.MovementLeft--
		me.CurrentHealth -= b.rules.HealthPerMove
	}
	hungry := me.CurrentHealth+b.rules.HealthPerHerbivorism*me.Herbivorism <= me.MaxHealth+b.waste
	if hungry && me.CanEat && distance(me, plant.X, plant.Y) == 1 {
		orders = append(orders, Order{Type: OrderTypeEat, ID: me.ID, X: plant.X, Y: plant.Y})
		plant.Size--
	}
	return orders
}

func nearestFood(view *View, me *Creature) (best *Plant) {
	for i, plant := range view.Plants {
		if plant.Size > 0 && (best == nil || distance(me, plant.X, plant.Y) < distance(me, best.X, best.Y)) {
			best = &view.Plants[i]
		}
	}
	return best
}

func stepTowards(view *View, me *Creature, plant *Plant) bool {
	for _, side := range sides {
		x, y := me.X+side[0], me.Y+side[1]
		if abs(plant.X-x)+abs(plant.Y-y) < distance(me, plant.X, plant.Y) && isFree(view, x, y) {
			me.X, me.Y = x, y
			return true
		}
	}
	return false
}

func isFree(view *View, x, y int) bool {
	return !slices.ContainsFunc(view.Creatures, func(c Creature) bool { return c.X == x && c.Y == y }) &&
		!slices.ContainsFunc(view.Plants, func(p Plant) bool { return p.X == x && p.Y == y && p.Size > 0 })
}

func distance(c *Creature, x, y int) int { return abs(c.X-x) + abs(c.Y-y) }

func abs(n int) int { return max(n, -n) }
