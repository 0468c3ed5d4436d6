// Walks to the nearest tile that is not its own, and drops each balloon at once.
// To do better: fetch crates, prefer your rivals' tiles, or save a balloon for an ambush.
package main

// Bot plays one match. Keep what you want to remember in it.
type Bot struct {
	rules            Rules
	detour, dropFrom int
}

func main() {
	Run(func(setup Setup) Player {
		// bout.toml explains these, and its values come first.
		return &Bot{rules: setup.Rules, detour: setup.Params.Int("detour", 0), dropFrom: setup.Params.Int("dropFrom", 0)}
	})
}

// Act decides one step.
func (b *Bot) Act(view *View, turn *Turn) Action {
	me := view.Painters[view.Seat]
	goal, nearest := Tile{}, 0
	for y, row := range view.Floor {
		for x, paint := range row {
			gap := max(x-me.X, me.X-x) + max(y-me.Y, me.Y-y)
			cost := gap
			if paint < 0 {
				cost += b.detour
			}
			if paint != view.Seat && gap > 0 && (nearest == 0 || cost < nearest) {
				goal, nearest = Tile{X: x, Y: y}, cost
			}
		}
	}
	if me.Soaked > 0 || nearest == 0 {
		return Action{}
	}
	turn.Cell(goal.X, goal.Y)
	action := Action{Drop: view.Carrying > 0 && view.Turn >= b.dropFrom}
	switch {
	case goal.X > me.X:
		action.Move = DirectionEast
	case goal.X < me.X:
		action.Move = DirectionWest
	case goal.Y > me.Y:
		action.Move = DirectionSouth
	default:
		action.Move = DirectionNorth
	}
	return action
}
