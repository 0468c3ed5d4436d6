package galapagos

import (
	"slices"

	"github.com/bout-arena/bout/games/internal/reuse"
)

// Act plays the choices out on a model, so that each sees what the earlier ones did and only legal
// orders are sent. All the meals come first, since breeding ends the turn of both parents.
func (e *encoder) Act(view *View, choices []int, into *Action) {
	if slices.Max(choices) == 0 {
		return
	}
	e.borrowScratch()
	e.model.adopt(&e.rules, view)
	e.orders = slices.Grow(e.orders[:0], 4*len(e.tribe))
	for row := range e.tribe {
		if choice := choices[row]; choice > 0 {
			e.feed(view, &e.tribe[row], (choice-1)/nearest, (choice-1)%nearest)
		}
	}
	for row := range e.tribe {
		if choice := choices[tribeRows+row]; choice > 0 {
			e.proceed(view, &e.tribe[row], choice)
		}
	}
	into.Orders = e.orders
	e.returnScratch()
}

// adopt is LoadView without its checks, which are slow, for a view that View made.
func (s *State) adopt(rules *Rules, view *View) {
	s.clearSquares(s.creatures, s.plants)
	s.rules, s.squares = *rules, reuse.Resized(s.squares, rules.MapWidth*rules.MapHeight)
	s.creatures, s.plants, s.eggs = reuse.Copy(s.creatures, view.Creatures), reuse.Copy(s.plants, view.Plants), s.eggs[:0]
	s.turn, s.anyTrampled = view.Turn, false
	s.placePlants()
	s.placeCreatures()
}

func (e *encoder) try(order Order) bool {
	legal := e.model.apply(&order, nil) == ""
	if legal {
		e.orders = append(e.orders, order)
	}
	return legal
}

func (e *encoder) feed(view *View, m *member, kind, i int) {
	c, index := e.model.Creature(view.Creatures[m.index].ID), m.near[kind][i].Index
	var x, y int
	if kind == nearPlants {
		x, y = view.Plants[index].X, view.Plants[index].Y
	} else if prey := e.model.Creature(view.Creatures[index].ID); prey != nil {
		x, y = prey.X, prey.Y
	} else {
		return
	}
	if c != nil && e.approach(c, x, y) {
		e.try(Order{Type: Eat, ID: c.ID, X: x, Y: y})
	}
}

func (e *encoder) proceed(view *View, m *member, choice int) {
	switch c := e.model.Creature(view.Creatures[m.index].ID); {
	case c == nil:
	case choice >= firstMate:
		mate := e.model.Creature(view.Creatures[m.near[nearKin][choice-firstMate].Index].ID)
		if mate != nil && e.approach(c, mate.X, mate.Y) {
			e.try(Order{Type: Breed, ID: c.ID, Mate: mate.ID})
		}
	default:
		d := compass[(choice-firstStep)%len(compass)]
		for going := true; going; {
			going = e.walk(c, c.X+e.east*d.x, c.Y+d.y) && choice >= firstDash
		}
	}
}

// walk refuses a step that would kill the creature.
func (e *encoder) walk(c *Creature, x, y int) bool {
	return c.CurrentHealth > e.rules.HealthPerMove && e.try(Order{Type: Move, ID: c.ID, X: x, Y: y})
}

// approach walks until the creature is adjacent to a square, and reports whether it is. Each step is to
// the empty square nearest to that one, other than the square just left.
func (e *encoder) approach(c *Creature, x, y int) bool {
	for back := -1; !c.adjacent(x, y); {
		best, least := -1, 0
		for way, d := range compass {
			nextX, nextY := c.X+e.east*d.x, c.Y+d.y
			distance := (x-nextX)*(x-nextX) + (y-nextY)*(y-nextY)
			if way != back && (best < 0 || distance < least) && e.rules.onMap(nextX, nextY) && e.model.at(nextX, nextY).count == 0 {
				best, least = way, distance
			}
		}
		if best < 0 || !e.walk(c, c.X+e.east*compass[best].x, c.Y+compass[best].y) {
			return false
		}
		back = (best + 2) % len(compass)
	}
	return true
}

// Imitate takes each meal and mate that is among a creature's nearest, and reads any other walk as a
// journey to the thing that it leads straight to.
func (e *encoder) Imitate(view *View, action *Action, choices []int) {
	for row := range e.tribe {
		m := &e.tribe[row]
		c := &view.Creatures[m.index]
		eat, then := &choices[row], &choices[tribeRows+row]
		// The walk that is not yet accounted for.
		from := spot{x: int32(c.X), y: int32(c.Y)}
		to := from
		for i := range action.Orders {
			switch o := &action.Orders[i]; {
			case o.Type == Breed && (o.ID == c.ID || o.Mate == c.ID):
				for n, near := range m.near[nearKin] {
					if near.Index >= 0 && view.Creatures[near.Index].ID == o.ID+o.Mate-c.ID {
						*then, from = firstMate+n, to
					}
				}
			case o.ID != c.ID:
			case o.Type == Move:
				to = spot{x: int32(o.X), y: int32(o.Y)}
			case o.Type == Eat:
				for choice := 1; choice < eatChoices && *eat == 0; choice++ {
					if at, found := m.target(view, choice); found && int(at.x) == o.X && int(at.y) == o.Y {
						*eat, from = choice, to
					}
				}
			}
		}
		if from != to && *then == 0 {
			e.imitateWalk(view, m, from, to, eat, then)
		}
	}
}

// target is the square that a choice of "eat" names.
func (m *member) target(view *View, choice int) (at spot, found bool) {
	kind := (choice - 1) / nearest
	switch index := m.near[kind][(choice-1)%nearest].Index; {
	case index < 0:
		return at, false
	case kind == nearPlants:
		return spot{x: int32(view.Plants[index].X), y: int32(view.Plants[index].Y)}, true
	default:
		return spot{x: int32(view.Creatures[index].X), y: int32(view.Creatures[index].Y)}, true
	}
}

func (s spot) distance(to spot) int32 { return max(s.x-to.x, to.x-s.x) + max(s.y-to.y, to.y-s.y) }

func (e *encoder) imitateWalk(view *View, m *member, from, to spot, eat, then *int) {
	c, best, least := &view.Creatures[m.index], 0, int32(0)
	for choice := 1; choice < eatChoices && c.CanEat; choice++ {
		at, found := m.target(view, choice)
		kind := (choice - 1) / nearest
		if !found || at.distance(from) != at.distance(to)+to.distance(from) || kind == nearKin && !e.fertile(c) || kind != nearKin && *eat != 0 {
			continue
		}
		// A walk that ends beside a meal, and does not take it, was for something else.
		if distance := at.distance(to); (distance > 1 || kind == nearKin) && (best == 0 || distance < least) {
			best, least = choice, distance
		}
	}
	switch {
	case best > nearKin*nearest:
		*then = firstMate + (best-1)%nearest
	case best > 0:
		*eat = best
	default:
		var furthest int
		for way, d := range compass {
			if along := e.east*d.x*int(to.x-from.x) + d.y*int(to.y-from.y); along > furthest {
				*then, furthest = firstStep+way, along
			}
		}
		if to.distance(from) > 1 {
			*then += firstDash - firstStep
		}
	}
}
