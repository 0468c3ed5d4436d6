package champion

import (
	"fmt"
	"math/rand/v2"

	"github.com/bout-arena/bout/games/vinyl"
	"github.com/bout-arena/bout/games/vinyl/internal/geom"
)

// forecast plays the coming step on the real engine, with the other team coasting.
type forecast struct {
	seat    int
	now     *vinyl.State
	scratch vinyl.State
	// before is the view without the rocks that are too far off to matter, and after is the outcome.
	before, after vinyl.View
}

// begin loads the position, and marks where each ship will be if nobody gives an order.
func (f *forecast) begin(w *world) error {
	kept := f.before.Asteroids[:0]
	for i := range w.rocks {
		kept = append(kept, *w.rocks[i].Asteroid)
	}
	f.seat, f.before = w.view.Seat, *w.view
	f.before.Asteroids = kept

	// FromView deals an opening field before it loads the view's, so it is asked for an empty one.
	rules := w.rules
	rules.VinylAsteroids, rules.UraniumAsteroids = 0, 0
	var err error
	if f.now, err = vinyl.FromView(rules, &f.before, rand.PCG{}); err != nil {
		return fmt.Errorf("load the view into the engine: %w", err)
	}

	f.play(nil)
	f.mark(w.ours, f.seat)
	f.mark(w.theirs, 1-f.seat)
	return nil
}

func (f *forecast) play(orders []vinyl.Order) {
	var actions [2]vinyl.Action
	actions[f.seat].Orders = orders
	f.scratch.CopyFrom(f.now)
	f.scratch.Step(actions[:], nil)
	f.scratch.View(f.seat, &f.after)
}

func (f *forecast) mark(fleet []ship, seat int) {
	for i := range fleet {
		s := &fleet[i]
		s.next = s.at(1).Wrap()
		if later := f.survivor(seat, s.Number); later != nil {
			s.next, s.exposed = geom.Vec{X: later.X, Y: later.Y}, !later.Docked
		}
	}
}

// survivor is a ship as the step leaves it, or nil if it is destroyed.
func (f *forecast) survivor(seat, number int) *vinyl.Ship {
	ships := f.after.Teams[seat].Ships
	for i := range ships {
		if ships[i].Number == number {
			return &ships[i]
		}
	}
	return nil
}

// simulateOrders plays all our orders together, and mends what the pilots could not see one by one: a
// collision that would be fatal, and a friend who flies into a beam.
func (b *bot) simulateOrders() {
	f, orders := &b.forecast, b.writeOrders()
	for i := range orders {
		orders[i].Laser = 0
	}
	f.play(orders)
	for i := range b.pilots {
		p := &b.pilots[i]
		later := f.survivor(f.seat, p.Number)
		if later == nil {
			p.charge, p.shot = min(p.Fuel, p.charge+b.worstCollision()), shot{}
			continue
		}
		muzzle := geom.Vec{X: later.X, Y: later.Y}
		if p.shot.length > 0 && (distance(muzzle, p.next) > p.radius || b.blocked(p, p.shot.line)) {
			p.shot = shot{}
		}
	}
}
