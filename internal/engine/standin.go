package engine

import "slices"

// StandIn names the house bot that takes the seat of a bot that is not at hand, or is "" if there is none.
func (g *Game) StandIn() string {
	switch names := g.HouseNames(); {
	case slices.Contains(names, "greedy"):
		return "greedy"
	case len(names) > 0:
		return names[len(names)-1]
	}
	return ""
}
