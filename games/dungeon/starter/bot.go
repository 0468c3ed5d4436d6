// Finds some gold and a portal, loots what else it sees, and leaves when the fire starts.
// To do better: buy more adventurers, stay for as long as the fire allows, or rob the other teams.
package main

import "slices"

const largestMap = 64

type tile struct{ x, y int }

var (
	sides = []tile{{0, -1}, {0, 1}, {-1, 0}, {1, 0}}
	ways  = []Direction{DirectionUp, DirectionDown, DirectionLeft, DirectionRight}
	loot  = []EntityType{EntityTypeGold, EntityTypeChest, EntityTypeVase}
	// Chests, vases and doors are no obstacles: walking into one breaks it.
	obstacles = []EntityType{EntityTypeWall, EntityTypeSpawner, EntityTypeHeal, EntityTypePortal, EntityTypeSpikes}
)

// Bot plays one match. Keep what you want to remember in it.
type Bot struct {
	rules   Rules
	leaveAt int
	scout   bool
	// Every round has the same map, so these last for the match.
	things   map[tile]EntityType
	explored map[tile]bool
}

func main() {
	Run(func(setup Setup) Player {
		return &Bot{
			rules: setup.Rules, things: map[tile]EntityType{}, explored: map[tile]bool{},
			// bout.toml explains these, and its values come first.
			leaveAt: setup.Rules.CorruptionStartAt + setup.Params.Int("linger", 0),
			scout:   setup.Params.Bool("scout", true),
		}
	})
}

// Act decides one step.
func (b *Bot) Act(view *View, turn *Turn) Action {
	state := &view.GameState
	at := slices.IndexFunc(state.Entities, func(e Entity) bool { return e.Type == EntityTypeAdventurer && *e.Team == view.You })
	if at < 0 {
		return Action{}
	}
	me := state.Entities[at]
	here := tile{me.X, me.Y}
	b.remember(here, state.Entities)

	if state.Turn == b.rules.CorruptionStartAt {
		turn.Log("the fire starts, and I carry", me.Gold)
	}
	turn.Metric("carrying", float64(me.Gold))
	wanted := loot
	if needsPortal := state.Turn >= b.leaveAt || b.scout && !b.knows(EntityTypePortal); needsPortal && me.Gold > 0 {
		wanted = []EntityType{EntityTypePortal}
	}
	var way Direction
	if b.knows(wanted...) {
		way = b.firstStep(here, turn, func(t tile) bool { return slices.Contains(wanted, b.things[t]) })
	}
	if way == "" {
		way = b.firstStep(here, turn, func(t tile) bool { return !b.explored[t] && b.things[t] == "" })
	}
	if way == "" {
		return Action{}
	}
	return Action{Moves: []Move{{AdventurerID: me.ID, Direction: way}}}
}

func (b *Bot) remember(here tile, entities []Entity) {
	// What is next to us is surely in sight, so if it is not listed any more it has gone.
	for _, side := range append([]tile{{0, 0}}, sides...) {
		near := tile{here.x + side.x, here.y + side.y}
		delete(b.things, near)
		b.explored[near] = true
	}
	for _, e := range entities {
		if e.Type != EntityTypeAdventurer && e.Type != EntityTypeCorruption {
			b.things[tile{e.X, e.Y}] = e.Type
		}
	}
}

func (b *Bot) knows(types ...EntityType) bool {
	for _, thing := range b.things {
		if slices.Contains(types, thing) {
			return true
		}
	}
	return false
}

// firstStep searches breadth first for the nearest goal, taking unseen tiles for floor.
func (b *Bot) firstStep(start tile, turn *Turn, isGoal func(tile) bool) Direction {
	firstWay := map[tile]Direction{start: ""}
	for queue := []tile{start}; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		for i, side := range sides {
			t := tile{from.x + side.x, from.y + side.y}
			if _, reached := firstWay[t]; reached || min(t.x, t.y) < 0 || max(t.x, t.y) >= largestMap {
				continue
			}
			if firstWay[t] = firstWay[from]; from == start {
				firstWay[t] = ways[i]
			}
			if isGoal(t) {
				turn.Cell(t.x, t.y)
				return firstWay[t]
			}
			if !slices.Contains(obstacles, b.things[t]) {
				queue = append(queue, t)
			}
		}
	}
	return ""
}
