package house

import (
	"math/rand/v2"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/vinyl"
	"github.com/bout-arena/bout/games/vinyl/internal/geom"
)

// random gives legal orders of every kind, sparingly enough that its fuel lasts for a while.
type random struct {
	rules  vinyl.Rules
	rng    rand.PCG
	orders [vinyl.ShipsPerSeat]vinyl.Order
}

func newRandom(s setup) bot {
	return &random{rules: s.Rules, rng: *rand.NewPCG(uint64(s.Seed), 0)}
}

func (b *random) Act(_ *game.Turn, view *vinyl.View, into *vinyl.Action) error {
	if view.Phase == vinyl.PhaseSetup {
		for range vinyl.ShipsPerSeat {
			share := b.between(0.25, 0.75)
			into.Ships = append(into.Ships, vinyl.ShipSetup{FuelCapacity: new(share * b.rules.ShipCapacity)})
		}
		return nil
	}
	ships := view.Teams[view.Seat].Ships
	into.Orders = b.orders[:len(ships)]
	for i := range ships {
		into.Orders[i] = b.order(&ships[i])
	}
	return nil
}

func (b *random) between(low, high float64) float64 { return geom.Uniform(&b.rng, low, high) }

func (b *random) oneIn(n uint64) bool { return b.rng.Uint64()%n == 0 }

func (b *random) order(ship *vinyl.Ship) vinyl.Order {
	r, order := &b.rules, vinyl.Order{Ship: ship.Number}
	switch {
	case b.oneIn(50) && !ship.Docked && ship.Cargo >= r.MinMass:
		order.Jettison = vinyl.Jettison{Material: vinyl.Vinyl, Tons: b.between(r.MinMass, ship.Cargo)}
	case b.oneIn(3):
		order.Turn = geom.Clamp(geom.RandomAngle(&b.rng), r.MaxTurn)
	case b.oneIn(2):
		order.Thrust = b.between(-0.5, 1) * min(r.MaxThrust, r.MaxSpeed)
	}
	if b.oneIn(60) && !ship.Docked {
		order.Laser = b.between(0, 0.5) * r.MaxLaser
	}
	if b.oneIn(60) {
		order.Shield = b.between(0, 0.1) * ship.Fuel
	}
	return order
}
