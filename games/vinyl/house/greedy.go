package house

import (
	"slices"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/vinyl"
	"github.com/bout-arena/bout/games/vinyl/internal/geom"
)

// Shares of a ship's capacities.
const (
	holdShare = 2.0 / 3 // of the whole, for the hold
	fullLoad  = 0.7     // of the hold: enough to go home with
	lowFuel   = 0.3     // of the tank: time to look for uranium
	lastFuel  = 0.1     // of the tank: time to take any cargo home
	spareFuel = 0.5     // of the tank: the rest may go into the shield
	maxPlan   = 2000    // seconds
)

// greedy sends each ship to whatever it wants and can reach first, one ship to an asteroid.
type greedy struct {
	rules  vinyl.Rules
	home   target
	pilots [vinyl.ShipsPerSeat]pilot
	orders [vinyl.ShipsPerSeat]vinyl.Order
	// wanted holds, for each ship, the places in the view of the asteroids that it would fly to.
	wanted  [vinyl.ShipsPerSeat][]int
	claimed []int
}

func newGreedy(s setup) bot { return &greedy{rules: s.Rules} }

func (b *greedy) Act(_ *game.Turn, view *vinyl.View, into *vinyl.Action) error {
	if view.Phase == vinyl.PhaseSetup {
		hold := new(holdShare * b.rules.ShipCapacity)
		into.Ships = slices.Repeat([]vinyl.ShipSetup{{CargoCapacity: hold}}, vinyl.ShipsPerSeat)
		return nil
	}
	team, rival := &view.Teams[view.Seat], &view.Teams[1-view.Seat].Station
	b.home = target{p: geom.Vec{X: team.Station.X, Y: team.Station.Y}, radius: b.rules.StationRadius}
	pilots := b.pilots[:len(team.Ships)]
	for i := range pilots {
		pilots[i] = newPilot(&b.rules, &team.Ships[i], geom.Vec{X: rival.X, Y: rival.Y})
		b.wanted[i] = b.appendWanted(b.wanted[i][:0], &pilots[i], view)
	}
	horizon := min(view.TurnsLeft, maxPlan)
	hunting := b.hunt(pilots, view.Asteroids, horizon)

	into.Orders = b.orders[:0]
	for i := range pilots {
		p := &pilots[i]
		if !hunting[i] && !p.ship.Docked {
			b.flyHome(p, horizon)
		}
		p.order.Shield = b.shieldCharge(p.ship)
		if p.order != (vinyl.Order{Ship: p.ship.Number}) {
			into.Orders = append(into.Orders, p.order)
		}
	}
	return nil
}

func (b *greedy) appendWanted(wanted []int, p *pilot, view *vinyl.View) []int {
	if b.mustDeliver(p, view.TurnsLeft) {
		return wanted
	}
	r, ship := &b.rules, p.ship
	thirsty := ship.Fuel < lowFuel*ship.FuelCapacity
	for i := range view.Asteroids {
		a := &view.Asteroids[i]
		// One that is too big is worth ramming for its fragments.
		breaks := r.Fragments > 1 && a.Mass/float64(r.Fragments) >= r.MinMass
		var wants bool
		if a.Material == vinyl.Vinyl {
			wants = !thirsty && (a.Mass+ship.Cargo <= ship.CargoCapacity || breaks && a.Mass > ship.CargoCapacity && ship.Cargo == 0)
		} else {
			wants = thirsty && (a.Mass+ship.Fuel <= ship.FuelCapacity || breaks)
		}
		if wants {
			wanted = append(wanted, i)
		}
	}
	if thirsty && len(wanted) == 0 { // With no uranium to be had, it works on.
		for i := range view.Asteroids {
			if a := &view.Asteroids[i]; a.Material == vinyl.Vinyl && a.Mass+ship.Cargo <= ship.CargoCapacity {
				wanted = append(wanted, i)
			}
		}
	}
	return wanted
}

func (b *greedy) mustDeliver(p *pilot, turnsLeft int) bool {
	ship := p.ship
	if ship.Cargo == 0 {
		return false
	}
	journey := 1.2 * p.p.To(b.home.p).Len() / b.rules.MaxSpeed
	return ship.Cargo >= fullLoad*ship.CargoCapacity || ship.Fuel < lastFuel*ship.FuelCapacity || float64(turnsLeft) < journey+8
}

// later gives the next flight time to try. Long flights are tried more coarsely.
func later(seconds int) int { return seconds + 1 + seconds/32 }

// hunt pairs ships with asteroids, the quickest meeting first, and reports which ships have one.
func (b *greedy) hunt(pilots []pilot, asteroids []vinyl.Asteroid, horizon int) (hunting [vinyl.ShipsPerSeat]bool) {
	b.claimed = b.claimed[:0]
	for seconds, searching := 1, true; searching && seconds <= horizon; seconds = later(seconds) {
		searching = false
		for i := range pilots {
			for _, index := range b.wanted[i] {
				if hunting[i] {
					break
				}
				if slices.Contains(b.claimed, index) {
					continue
				}
				a := &asteroids[index]
				to := target{p: geom.Vec{X: a.X, Y: a.Y}, v: geom.Vec{X: a.VX, Y: a.VY}, radius: a.Radius}
				if searching, hunting[i] = true, pilots[i].intercept(&to, float64(seconds)); hunting[i] {
					b.claimed = append(b.claimed, index)
				}
			}
		}
	}
	return hunting
}

func (b *greedy) flyHome(p *pilot, horizon int) {
	for seconds := 1; seconds <= horizon; seconds = later(seconds) {
		if p.intercept(&b.home, float64(seconds)) || p.detour(&b.home, float64(seconds)) {
			return
		}
	}
}

// shieldCharge keeps enough shield for a head-on collision with a laden ship, and tops it up further
// from spare fuel.
func (b *greedy) shieldCharge(ship *vinyl.Ship) float64 {
	r := &b.rules
	worst := (r.HullMass + r.ShipCapacity) * 2 * r.MaxSpeed / r.DamageDivisor
	needed := min(worst-ship.Shield, ship.Fuel-float64(lastFuel*ship.FuelCapacity))
	spared := min(r.StartShield-ship.Shield, ship.Fuel-float64(spareFuel*ship.FuelCapacity))
	return max(0, needed, spared)
}
