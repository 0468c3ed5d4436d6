package house

import (
	"slices"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/galapagos"
)

const (
	// reserveTurns is how long a parent must be able to go without food after breeding.
	reserveTurns = 12
	// nearSight bounds the squares that one creature searches, so that a turn's cost grows with the
	// population and not with the map. farSight is for a hungry one that has seen no plant at all.
	nearSight = 30
	farSight  = 200
)

// greedy sends each creature to the nearest thing worth having: a meal, a weak enemy or a mate.
type greedy struct {
	plan
	// first turns the order of directions each turn, so that no side of the map is favoured.
	first int
	// seen marks, by square, the search that last reached it.
	seen     []int
	searches int
	frontier []visit
	path     []point
}

// visit is a square that a search can walk to, and the index of the visit that leads there.
type visit struct {
	point
	from int
}

func newGreedy(s setup) bot {
	return &greedy{
		plan:     plan{rules: s.Rules},
		first:    int(s.Seed) % len(directions),
		seen:     make([]int, s.Rules.MapWidth*s.Rules.MapHeight),
		frontier: make([]visit, 0, farSight+len(directions)),
		path:     make([]point, 0, farSight),
	}
}

func (g *greedy) Act(_ *game.Turn, view *galapagos.View, into *galapagos.Action) error {
	g.first++
	return g.forEachCreature(view, into, g.live)
}

func (g *greedy) live(c *galapagos.Creature) {
	g.useNeighbours(c)
	if c.MovementLeft <= 0 {
		return
	}
	if !c.CanEat && !c.CanBreed {
		g.leaveStack(c)
	} else if c.CanEat || g.fertile(c) {
		g.seek(c)
		g.useNeighbours(c)
	}
}

// useNeighbours takes the best adjacent meal and then breeds, since breeding ends a creature's turn.
func (g *greedy) useNeighbours(c *galapagos.Creature) {
	best, meal := 0, point{}
	for _, d := range directions {
		if worth := g.mealWorth(c, c.X+d.x, c.Y+d.y); worth > best {
			best, meal = worth, point{c.X + d.x, c.Y + d.y}
		}
	}
	if best > 0 {
		g.eat(c, meal.x, meal.y)
	}
	if !g.fertile(c) {
		return
	}
	for _, d := range directions {
		if mate := g.model.CreatureAt(c.X+d.x, c.Y+d.y); g.suits(c, mate) {
			g.breedBestWay(c, mate)
			return
		}
	}
}

// breedBestWay lets the parent initiate that gives the better grazer.
func (g *greedy) breedBestWay(c, mate *galapagos.Creature) {
	if g.rules.Offspring(mate, c).Herbivorism > g.rules.Offspring(c, mate).Herbivorism {
		c, mate = mate, c
	}
	g.breed(c, mate)
}

// mealWorth is above 0 if the creature wants to eat what is on the square.
func (g *greedy) mealWorth(c *galapagos.Creature, x, y int) int {
	if plant := g.model.PlantAt(x, y); plant != nil {
		if plant.Size > 0 && g.hungry(c) {
			return g.rules.HealthPerHerbivorism * c.Herbivorism
		}
	} else if other := g.model.CreatureAt(x, y); other != nil && other.Owner != c.Owner {
		damage := g.rules.Damage(c, other)
		if damage >= other.CurrentHealth {
			return g.rules.BaseHealth + g.rules.HealthPerCarnivorism*c.Carnivorism
		}
		return damage / 2
	}
	return 0
}

// hungry is true when most of a plant's gain would not be wasted.
func (g *greedy) hungry(c *galapagos.Creature) bool {
	gain := g.rules.HealthPerHerbivorism * c.Herbivorism
	return gain > 0 && c.MaxHealth-c.CurrentHealth >= min(gain*3/4, c.MaxHealth/2)
}

func (g *greedy) fertile(c *galapagos.Creature) bool {
	return c.CanBreed && c.CurrentHealth > g.rules.HealthPerBreed+min(reserveTurns*g.rules.HealthPerTurn, c.MaxHealth/4)
}

func (g *greedy) suits(c, mate *galapagos.Creature) bool {
	return mate != nil && mate != c && mate.Owner == c.Owner && g.fertile(mate)
}

// weaker is true if the enemy would lose an exchange of bites.
func (g *greedy) weaker(c, enemy *galapagos.Creature) bool {
	return c.CurrentHealth*g.rules.Damage(c, enemy) > 2*enemy.CurrentHealth*g.rules.Damage(enemy, c)
}

// seek walks towards the nearest thing that the creature wants, without trampling. A hungry one that
// finds no food waits beside a plant that will grow again.
func (g *greedy) seek(c *galapagos.Creature) {
	grazing, courting := c.CanEat && g.hungry(c), g.fertile(c)
	sight, waitAt := nearSight, -1
	if grazing {
		sight = farSight
	}
	width, height := g.rules.MapWidth, g.rules.MapHeight
	g.searches++
	g.seen[c.Y*width+c.X] = g.searches
	g.frontier = append(g.frontier[:0], visit{point: point{c.X, c.Y}})
	for i := 0; i < len(g.frontier) && len(g.frontier) < sight; i++ {
		here := g.frontier[i].point
		for n := range uint(len(directions)) {
			d := directions[(uint(g.first)+n)%uint(len(directions))]
			x, y := here.x+d.x, here.y+d.y
			if x < 0 || x >= width || y < 0 || y >= height || g.seen[y*width+x] == g.searches {
				continue
			}
			g.seen[y*width+x] = g.searches
			var wanted bool
			if plant := g.model.PlantAt(x, y); plant != nil {
				wanted = grazing && plant.Size > 0
				if grazing && waitAt < 0 && plant.TurnsUntilGrowth > 0 {
					sight, waitAt = nearSight, i
				}
			} else if other := g.model.CreatureAt(x, y); other == nil {
				g.frontier = append(g.frontier, visit{point{x, y}, i})
			} else if other.Owner == c.Owner {
				wanted = courting && g.fertile(other)
			} else {
				wanted = c.CanEat && g.weaker(c, other)
			}
			if wanted {
				g.walk(c, i)
				return
			}
		}
	}
	if waitAt >= 0 {
		g.walk(c, waitAt)
	} else if grazing {
		g.walk(c, g.nearestToCentre())
	}
}

// nearestToCentre picks the visit nearest to the middle of the map, where plants are thickest.
func (g *greedy) nearestToCentre() (best int) {
	least := -1
	for i, v := range g.frontier {
		dx, dy := 2*v.x+1-g.rules.MapWidth, 2*v.y+1-g.rules.MapHeight
		if distance := dx*dx + dy*dy; least < 0 || distance < least {
			best, least = i, distance
		}
	}
	return best
}

// walk goes as far as it can towards a visit of the latest search.
func (g *greedy) walk(c *galapagos.Creature, goal int) {
	g.path = g.path[:0]
	for ; goal > 0; goal = g.frontier[goal].from {
		g.path = append(g.path, g.frontier[goal].point)
	}
	for _, next := range slices.Backward(g.path) {
		if !g.move(c, next.x, next.y) {
			return
		}
	}
}

// leaveStack steps aside, so that the creature and its baby can eat next turn.
func (g *greedy) leaveStack(c *galapagos.Creature) {
	for n := range directions {
		d := directions[(g.first+n)%len(directions)]
		if x, y := c.X+d.x, c.Y+d.y; g.model.PlantAt(x, y) == nil && g.move(c, x, y) {
			return
		}
	}
}
