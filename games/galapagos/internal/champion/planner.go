package champion

import (
	"slices"

	"github.com/bout-arena/bout/games/galapagos"
)

// unit is a creature of the forward model, with what the planner knows of it.
type unit struct {
	*galapagos.Creature
	at spot
	// younger is the index of the next unit in its stack, or nobody.
	younger int32
	index   int32
	merit   points
	// fed is true once it has dined on kin this turn, and foraged once it has looked for a plant before breeding.
	fed, foraged bool
}

const (
	nobody = -1
	// sittings is how often in a turn eating and breeding take turns.
	sittings = 3
	// turnEffort is what a turn may cost before the planner stops looking around.
	turnEffort = 60_000
	// effortPerBeast is that of surveying one.
	effortPerBeast = 6
)

func (b *unit) alive() bool { return b.CurrentHealth > 0 }

// planner plays one turn of either seat on a forward model, by rules of thumb.
type planner struct {
	board
	prices
	model *galapagos.State
	view  galapagos.View

	units     []unit
	kin, foes []*unit
	// front holds the foes that are near enough to bite or be bitten.
	front []*unit
	// prey is the foe being hunted, which will be in no state to bite back.
	prey   *unit
	plants []*galapagos.Plant
	census
	noise
	// tired is the effort at which this turn's floods shrink to one move.
	tired int

	orders  []galapagos.Order
	intents []intent

	// The rest is scratch memory.
	path    []spot
	couples []couple
	ranked  []rankedUnit
	biters  []biter
}

func newPlanner(rules *galapagos.Rules) *planner {
	return &planner{board: newBoard(rules), prices: newPrices(rules)}
}

// play gives the orders of the seat that is to act, and applies them to the model.
func (p *planner) play(model *galapagos.State, w noise) {
	p.survey(model, w)
	p.hunt()
	// A parent that has paid for an egg is a cheap meal, and whoever eats it can pay for the next.
	for sitting := range sittings {
		before := len(p.orders)
		p.cull(sitting == 0)
		p.forage(true)
		p.breed()
		if sitting > 0 && len(p.orders) == before {
			break
		}
	}
	p.cull(false)
	p.forage(false)
	p.roam()
}

// survey lays the model out on the board.
func (p *planner) survey(model *galapagos.State, w noise) {
	seat := model.ToAct()[0]
	model.View(seat, &p.view)
	p.model, p.noise, p.orders, p.intents = model, w, p.orders[:0], p.intents[:0]
	p.clear()
	p.effort += effortPerBeast*len(p.view.Creatures) + len(p.view.Plants)
	p.tired = p.effort + turnEffort

	p.units = append(p.units[:0], make([]unit, len(p.view.Creatures))...)
	p.kin, p.foes, p.plants = p.kin[:0], p.foes[:0], p.plants[:0]
	for i := range p.units {
		c := model.Creature(p.view.Creatures[i].ID)
		b := &p.units[i]
		*b = unit{Creature: c, at: p.spot(c.X, c.Y), index: int32(i), merit: p.merit(genesOf(c))}
		if c.Owner == seat {
			p.kin = append(p.kin, b)
		} else {
			p.foes = append(p.foes, b)
		}
	}
	for i := range slices.Backward(p.units) {
		p.put(&p.units[i])
	}
	for i := range p.view.Eggs {
		p.squares[p.spot(p.view.Eggs[i].X, p.view.Eggs[i].Y)].nest = true
	}
	p.count()
	// A bare plant that is left off the board gets trampled.
	for i := range p.view.Plants {
		plant := model.PlantAt(p.view.Plants[i].X, p.view.Plants[i].Y)
		if plant.Size > 0 || plant.TurnsUntilGrowth > 0 && len(p.kin) < tramplingTribe {
			sq := &p.squares[p.spot(plant.X, plant.Y)]
			sq.ground, sq.index = planted, int32(len(p.plants))
			p.plants = append(p.plants, plant)
		}
	}
	p.markThreats()
}

// put makes a unit the one that a bite at its square hits.
func (p *planner) put(b *unit) {
	sq := &p.squares[b.at]
	if b.younger = nobody; sq.ground == taken {
		b.younger = sq.index
	}
	sq.ground, sq.index = taken, b.index
}

// lift takes a unit off its square.
func (p *planner) lift(b *unit) {
	sq := &p.squares[b.at]
	link := &sq.index
	for *link != b.index {
		link = &p.units[*link].younger
	}
	if *link = b.younger; sq.index == nobody {
		sq.ground = open
	}
}

// unitAt returns the unit that a bite at the square would hit, or nil.
func (p *planner) unitAt(at spot) *unit {
	if sq := &p.squares[at]; sq.ground == taken {
		return &p.units[sq.index]
	}
	return nil
}

func (p *planner) stacked(b *unit) bool { return b.younger != nobody || p.unitAt(b.at) != b }

// look is flood, cut short when the turn has cost too much.
func (p *planner) look(from spot, moves, sight int) {
	if p.effort > p.tired {
		moves = min(moves, 1)
	}
	p.flood(from, moves, sight)
}
