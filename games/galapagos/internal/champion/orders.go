package champion

import (
	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/galapagos"
)

// try sends an order if the model accepts it.
func (p *planner) try(order galapagos.Order) bool {
	if len(p.orders) == game.MaxOrders || p.model.Apply(order) != "" {
		return false
	}
	p.orders = append(p.orders, order)
	p.effort += 2
	return true
}

// reach is how many moves a unit can make and still have more than so much health.
func (p *planner) reach(b *unit, keep int) int {
	spare := b.CurrentHealth - keep - 1
	if spare >= b.MovementLeft*p.rules.HealthPerMove {
		return max(0, b.MovementLeft)
	}
	return max(0, spare/max(1, p.rules.HealthPerMove))
}

func (p *planner) move(b *unit, to spot) bool {
	x, y := p.place(to)
	if b.CurrentHealth <= p.rules.HealthPerMove || !p.try(galapagos.Order{Type: galapagos.Move, ID: b.ID, X: x, Y: y}) {
		return false
	}
	p.lift(b)
	b.at = to
	p.put(b)
	return true
}

// walk follows the latest flood, which began at the unit, to one of its steps.
func (p *planner) walk(b *unit, to step) bool {
	p.path = p.route(to, p.path)
	for _, at := range p.path[1:] {
		if !p.move(b, at) {
			return false
		}
	}
	return true
}

// meet brings two units side by side along p.path, which leads from the first to the second. The
// first stops at path[split].
func (p *planner) meet(first, second *unit, split int) bool {
	for _, at := range p.path[1 : split+1] {
		if !p.move(first, at) {
			return false
		}
	}
	for i := len(p.path) - 2; i > split; i-- {
		if !p.move(second, p.path[i]) {
			return false
		}
	}
	return true
}

func (p *planner) eat(b *unit, at spot) bool {
	x, y := p.place(at)
	victim := p.unitAt(at)
	if !p.try(galapagos.Order{Type: galapagos.Eat, ID: b.ID, X: x, Y: y}) {
		return false
	}
	if victim != nil && !victim.alive() {
		p.lift(victim)
		if victim.Owner == b.Owner {
			p.heads--
			p.eggsWanted++
		}
	}
	return true
}
