// Each ship chases the nearest vinyl, or uranium if it is low on fuel, and brings its cargo home.
// To do better: give each ship its own target, fill the hold before going home, or use the laser.
package main

import "math"

const (
	worldSize      = 1024
	speedTolerance = 0.1 // as a share of the speed limit
)

// Bot plays one match. Keep what you want to remember in it.
type Bot struct {
	rules             Rules
	hold, refuel, aim float64
}

func main() {
	Run(func(setup Setup) Player {
		return &Bot{
			rules: setup.Rules,
			// bout.toml explains these, and its values come first.
			hold:   setup.Params.Float("hold", 0.67),
			refuel: setup.Params.Float("refuel", 0.25),
			aim:    setup.Params.Float("aim", 0.2),
		}
	})
}

// Act decides one step.
func (b *Bot) Act(view *View, turn *Turn) Action {
	var action Action
	ships := view.Teams[view.Seat].Ships
	if view.Phase == PhaseSetup {
		hold := b.rules.ShipCapacity * b.hold
		turn.Log("each hold takes", hold, "tons")
		for range ships {
			action.Ships = append(action.Ships, ShipSetup{CargoCapacity: &hold})
		}
		return action
	}
	for _, ship := range ships {
		// Ships that launch together collide.
		if view.Turn >= 3*ship.Number {
			x, y := b.goal(view, ship)
			turn.Circle(x, y, b.rules.ShipRadius)
			action.Orders = append(action.Orders, b.steer(ship, x, y))
		}
	}
	return action
}

func (b *Bot) goal(view *View, ship Ship) (x, y float64) {
	material := MaterialVinyl
	if ship.Fuel < ship.FuelCapacity*b.refuel {
		material = MaterialUranium
	}
	var target *Asteroid
	for i, a := range view.Asteroids {
		if a.Material == material && (target == nil || distance(ship, a.X, a.Y) < distance(ship, target.X, target.Y)) {
			target = &view.Asteroids[i]
		}
	}
	if ship.Cargo > 0 || target == nil {
		station := view.Teams[view.Seat].Station
		return station.X, station.Y
	}
	seconds := distance(ship, target.X, target.Y) / b.rules.MaxSpeed
	return target.X + target.VX*seconds, target.Y + target.VY*seconds
}

// steer first points a ship along the change that it needs, as it cannot turn and thrust in one step.
func (b *Bot) steer(ship Ship, x, y float64) Order {
	order, gap, speed := Order{Ship: ship.Number}, distance(ship, x, y), b.rules.MaxSpeed
	if gap == 0 {
		return order
	}
	dvx := wrap(x-ship.X, worldSize)/gap*speed - ship.VX
	dvy := wrap(y-ship.Y, worldSize)/gap*speed - ship.VY
	change, angle := math.Hypot(dvx, dvy), wrap(math.Atan2(dvy, dvx)-ship.Heading, 2*math.Pi)
	switch {
	case change < speed*speedTolerance:
	case math.Abs(angle) > b.aim:
		order.Turn = angle
	default:
		order.Thrust = change
	}
	return order
}

// wrap gives the shorter way round.
func wrap(difference, period float64) float64 {
	return difference - period*math.Floor(difference/period+0.5)
}

func distance(ship Ship, x, y float64) float64 {
	return math.Hypot(wrap(x-ship.X, worldSize), wrap(y-ship.Y, worldSize))
}
