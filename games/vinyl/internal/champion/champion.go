// Package champion is house:champion, vinyl's strongest built-in bot. It prices time, fuel, shield
// and ships in tons of vinyl, and takes whatever pays best. champion.md explains the strategy.
package champion

import (
	"math/rand/v2"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/vinyl"
)

type bot struct {
	world
	rng           rand.PCG
	opponentModel opponentModel
	// lastJobs holds each ship's job of the step before, by its number.
	lastJobs [vinyl.ShipsPerSeat]job
	pilots   []pilot
	forecast forecast
	orders   []vinyl.Order
}

// New returns a champion for one seat of one match.
func New(setup game.Setup[vinyl.Rules]) game.Bot[vinyl.View, vinyl.Action] {
	return &bot{world: newWorld(setup.Rules), rng: *rand.NewPCG(uint64(setup.Seed), 0)}
}

// pilot is one of our ships, and what has been decided for it so far in this step.
type pilot struct {
	*ship
	job job
	// withholds is true if its cargo is to stay aboard for now.
	withholds bool
	// course is the move that it will make, and coast the one that leaves it free to turn and fire.
	course, coast course
	threats       []threat
	charge        float64
	shot          shot
}

func (b *bot) Act(turn *game.Turn, view *vinyl.View, into *vinyl.Action) error {
	if view.Phase == vinyl.PhaseSetup {
		*into = b.loadout()
		return nil
	}
	b.read(view)
	if len(b.ours) == 0 {
		return nil
	}
	if err := b.forecast.begin(&b.world); err != nil {
		return err
	}
	b.opponentModel.observe(&b.world)

	b.pilots = b.pilots[:0]
	for i := range b.ours {
		b.pilots = append(b.pilots, pilot{ship: &b.ours[i], threats: b.threatsTo(&b.ours[i])})
	}
	b.assignJobs()
	for i := range b.pilots {
		p := &b.pilots[i]
		b.navigate(p)
		p.charge = b.shieldCharge(p)
	}
	b.chooseShots()
	b.simulateOrders()

	into.Orders = b.writeOrders()
	if turn.Watched {
		b.explain(turn)
	}
	return nil
}

func (b *bot) writeOrders() []vinyl.Order {
	b.orders = b.orders[:0]
	for i := range b.pilots {
		p := &b.pilots[i]
		order := vinyl.Order{Ship: p.Number, Shield: p.charge, Laser: p.shot.length, Thrust: p.course.thrust, Turn: p.course.turn}
		if order != (vinyl.Order{Ship: p.Number}) {
			b.orders = append(b.orders, order)
		}
	}
	return b.orders
}
