// Buys ducham fruit, or golden corn once it is rich, grows it in the band's best row, and sells it.
// To do better: plant more at a time, time the planting better, or harvest the other farmer's crops.
package main

import "slices"

// Bot plays one match. Keep what you want to remember in it.
type Bot struct {
	rules            Rules
	grocer           Tile
	cornFrom         float64
	lastRows, column int
}

func main() {
	Run(func(setup Setup) Player {
		b := &Bot{rules: setup.Rules, grocer: Tile{X: setup.Rules.Width / 2}}
		// bout.toml explains these, and its values come first.
		b.cornFrom = max(setup.Params.Float("cornFrom", 1500), b.rules.Crops.GoldenCorn.Price)
		b.lastRows = setup.Params.Int("lastRows", 5)
		aside := min(setup.Params.Int("aside", 5), b.grocer.X-1)
		b.column = b.grocer.X + aside*(2*setup.Seat-1)
		return b
	})
}

// Act decides one step.
func (b *Bot) Act(view *View, turn *Turn) Action {
	if view.Phase == PhaseLoadout {
		upgrade := UpgradeLongerLegs
		return Action{Upgrade: &upgrade}
	}
	me, other := &view.Farmers[view.Seat], &view.Farmers[1-view.Seat]
	mine := slices.DeleteFunc(slices.Clone(view.Crops), func(c Crop) bool { return c.Owner != view.Seat })
	seeds := me.Seeds.DuchamFruit + me.Seeds.GoldenCorn
	kind, price := KindDuchamFruit, b.rules.Crops.DuchamFruit.Price
	if me.Seeds.GoldenCorn > 0 || seeds == 0 && me.Money >= b.cornFrom {
		kind, price = KindGoldenCorn, b.rules.Crops.GoldenCorn.Price
	}
	bestRow := view.BandRow - slices.Index(b.rules.Band, slices.Max(b.rules.Band))
	turn.Metric("growing", float64(len(mine)))

	if view.Phase == PhaseMove {
		goal := b.grocer // A move that ends there sells the harvest.
		if len(mine) > 0 {
			middle := mine[len(mine)/2]
			goal = Tile{X: middle.X, Y: middle.Y}
		} else if seeds > 0 {
			goal = Tile{X: b.column, Y: min(bestRow, b.rules.Height-1)}
		}
		turn.Line(float64(me.X), float64(me.Y), float64(goal.X), float64(goal.Y))
		return Action{Move: stepTowards(me, goal)}
	}

	canReach := func(x, y, radius int) bool {
		return distance(me, x, y) <= radius && distance(other, x, y) > other.ProtectionRadius
	}
	var action Action
	for _, crop := range mine {
		if crop.TurnsLeft == 0 && canReach(crop.X, crop.Y, me.HarvestRadius) {
			action.Harvest = append(action.Harvest, Tile{X: crop.X, Y: crop.Y})
		}
	}
	if len(action.Harvest) > 0 {
		return action
	}

	for x := 0; me.Y == bestRow && x < b.rules.Width && len(action.Plant) < seeds; x++ {
		isHere := func(c Crop) bool { return c.X == x && c.Y == bestRow }
		if canReach(x, bestRow, me.PlantRadius) && !slices.ContainsFunc(view.Crops, isHere) {
			action.Plant = append(action.Plant, Planting{Crop: kind, X: x, Y: bestRow})
		}
	}

	inSeason := b.rules.GrassRows <= bestRow && bestRow < b.rules.Height-b.lastRows
	if inSeason && seeds == 0 && distance(me, b.grocer.X, b.grocer.Y) == 0 {
		affordable := int(me.Money / price)
		if count := min(affordable, 2*me.PlantRadius+1, me.Capacity); count > 0 {
			turn.Log("buying", count, "seeds")
			action.Buy = []Purchase{{Crop: kind, Count: count}}
		}
	}
	return action
}

func stepTowards(me *FarmerView, goal Tile) *Tile {
	dy := clamp(goal.Y-me.Y, me.Speed)
	return &Tile{X: me.X + clamp(goal.X-me.X, me.Speed-abs(dy)), Y: me.Y + dy}
}

func distance(farmer *FarmerView, x, y int) int { return abs(farmer.X-x) + abs(farmer.Y-y) }

func clamp(n, limit int) int { return max(-limit, min(limit, n)) }

func abs(n int) int { return max(n, -n) }
