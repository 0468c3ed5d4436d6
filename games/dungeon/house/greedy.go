package house

import (
	"math/rand/v2"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/dungeon"
	"github.com/bout-arena/bout/games/dungeon/internal/grid"
)

const (
	// spreadsBeforeLeaving is how many spreads of the fire greedy stays for. On a generated map, the fire takes
	// at least ten to reach a portal.
	spreadsBeforeLeaving = 9
	// searchTurns is the time that it sets aside for finding a portal, while it knows of none.
	searchTurns = 35
	// spareTurns is its margin against the end of the round.
	spareTurns = 4

	// When an adventurer is in its way, greedy gives way once in so many turns, and then for so long.
	giveWayOdds, giveWayTurns = 3, 10
)

// greedy goes for whatever yields the most gold a turn, for as long as that leaves time to reach a portal.
type greedy struct {
	rng        *rand.Rand
	knownMap   knownMap
	terrain    terrain
	out, leave search
	moves      []dungeon.Move
	// jam is a tile to keep off for givingWay more turns.
	jam       grid.Point
	givingWay int
}

func newGreedy(s setup) bot { return &greedy{rng: newRand(s)} }

// goal is a tile to get onto, with the gold that it yields and the turns that it costs.
type goal struct {
	at         grid.Point
	gold, cost int
	reason     string
}

func (g *goal) improve(other goal) {
	if other.cost < unreachable && other.cost > 0 && (g.reason == "" || other.gold*g.cost > g.gold*other.cost) {
		*g = other
	}
}

func (b *greedy) Act(_ *game.Turn, view *dungeon.View, into *dungeon.Action) error {
	b.knownMap.update(view)
	b.moves, b.givingWay = b.moves[:0], max(b.givingWay-1, 0)
	for i := range view.GameState.Entities {
		if e := &view.GameState.Entities[i]; e.Type == dungeon.Adventurer && e.Team == view.You {
			b.direct(e, view)
		}
	}
	into.Moves = b.moves
	return nil
}

// direct adds an adventurer's move, if it has one to make.
func (b *greedy) direct(e *dungeon.Entity, view *dungeon.View) {
	here := grid.At(e.X, e.Y)
	b.knownMap.adventurers.Remove(here)
	defer b.knownMap.adventurers.Add(here)
	b.terrain.prepare(&b.knownMap, &view.Rules, e.HP)
	if b.givingWay > 0 {
		b.terrain.open.Remove(b.jam)
	}
	turn := b.rng.IntN(len(directions))
	b.out.from(&b.terrain, here, turn)
	target := b.choose(e, view)
	if aside := here.Neighbours()[turn]; target.reason == "" && b.terrain.open.Has(aside) && b.terrain.plain.Has(aside) {
		target = goal{at: aside, reason: "make way"}
	}
	if target.reason == "" {
		return
	}
	way := b.out.way[target.at.Index()]
	next := here.Neighbours()[way]
	if b.knownMap.adventurers.Has(next) {
		// By chance, so that of two who meet in a corridor one goes on.
		if b.rng.IntN(giveWayOdds) == 0 {
			b.jam, b.givingWay = next, giveWayTurns
		}
		return
	}
	b.knownMap.adventurers.Add(next)
	b.moves = append(b.moves, dungeon.Move{AdventurerID: e.ID, Direction: directions[way], Reason: b.explain(next, target, &view.Rules)})
}

// choose returns the zero goal if there is nowhere to go.
func (b *greedy) choose(e *dungeon.Entity, view *dungeon.View) goal {
	rules := &view.Rules
	deadline := min(rules.CorruptionStartAt+spreadsBeforeLeaving*rules.CorruptionSpreadSpeed, rules.MaxTurns-spareTurns)
	left := deadline - view.GameState.Turn
	var exit goal
	for at := range b.knownMap.now.portals.All() {
		exit.improve(goal{at, 1, b.out.costOf(at), "head for a portal"})
	}
	if exit.reason == "" {
		best := b.bestGoal(rules, left > searchTurns, func(goal) bool { return true })
		if best.reason == exploring {
			best.reason = "look for a portal"
		}
		return best
	}
	if 2*e.HP <= rules.AdventurerHP || exit.cost >= left {
		return exit
	}
	best := b.bestGoal(rules, true, b.unburnt)
	// While there is time to go there and come back, the second search can be spared.
	if best.reason != "" && 2*best.cost+exit.cost > left {
		b.leave.toPortals(&b.terrain)
		best = b.bestGoal(rules, true, func(g goal) bool {
			// Both searches count the goal's own tile.
			return b.unburnt(g) && g.cost+b.leave.costOf(g.at)-b.terrain.cost(g.at) <= left
		})
	}
	if best.reason == "" {
		return exit
	}
	return best
}

func (b *greedy) unburnt(g goal) bool { return !b.knownMap.fire.Has(g.at) }

const exploring = "explore"

// bestGoal picks among unexplored tiles and, if looting, what holds gold.
func (b *greedy) bestGoal(rules *dungeon.PublicRules, looting bool, wanted func(goal) bool) (best goal) {
	consider := func(at grid.Point, gold int, reason string) {
		if g := (goal{at, gold, b.out.costOf(at), reason}); gold > 0 && wanted(g) {
			best.improve(g)
		}
	}
	a := &b.knownMap
	if looting {
		for at := range a.now.gold.All() {
			consider(at, int(a.now.amount[at.Index()]), "pick up gold")
		}
		for at := range a.now.chests.All() {
			consider(at, rules.ChestGold, "head for a chest")
		}
		for at := range a.now.vases.All() {
			consider(at, rules.VaseGold, "head for a vase")
		}
	}
	var unknown, frontier grid.Set
	for y := range unknown {
		unknown[y] = ^(a.floor[y] | a.walls[y])
	}
	for y, reached := range b.out.reached {
		if reached != 0 {
			frontier[y] = reached & (unknown.Grown(y) | ^a.explored[y]) &^ a.now.portals[y]
		}
	}
	// A look round a corner is reckoned at a fraction of a chest, and at more while no portal is known.
	prospect := max(rules.ChestGold/8, 1)
	if a.now.portals == (grid.Set{}) {
		prospect *= 2
	}
	for at := range frontier.All() {
		consider(at, prospect, exploring)
	}
	return best
}

// explain gives the reason for a move onto next.
func (b *greedy) explain(next grid.Point, target goal, rules *dungeon.PublicRules) string {
	switch now := &b.knownMap.now; {
	case now.chests.Has(next):
		return "break the chest"
	case now.vases.Has(next):
		return "break the vase"
	case now.doors.Has(next):
		return "break the door"
	case now.portals.Has(next) && b.knownMap.hits(next, rules) > 0:
		return "open the portal"
	case now.portals.Has(next):
		return "escape"
	}
	return target.reason
}
