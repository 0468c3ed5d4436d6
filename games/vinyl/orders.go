package vinyl

import (
	"math"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/vinyl/internal/geom"
)

const (
	reasonNotInSetup       = `this is the set-up step, which takes only "name", "stationName" and "ships"`
	reasonOnlyInSetup      = `the set-up step is over; a play step takes only "orders" and "message"`
	reasonNoShip           = "you have no such ship; ships are numbered 0 to 3, and a destroyed one is gone for good"
	reasonUnnamedShip      = `an entry needs "ship", a number from 0 to 3, as in {"ship":0,"thrust":30}`
	reasonSecondEntry      = "this ship already has an entry; put all of a ship's orders in one"
	reasonNotANumber       = "an order is NaN"
	reasonNegativeShield   = "shield cannot be negative"
	reasonNegativeLaser    = "laser is the beam's length, and cannot be negative"
	reasonDockedLaser      = "a docked ship cannot fire its laser, even as it leaves"
	reasonDockedJettison   = "a docked ship cannot jettison"
	reasonNoMaterial       = `jettison needs a material: "vinyl" or "uranium"`
	reasonSmallJettison    = "jettison must ask for at least minMass tons"
	reasonTooLittleHeld    = "the ship holds less than minMass tons of that material, so it cannot jettison"
	reasonTurnOverridden   = "turn is ignored beside jettison; a ship does only one of jettison, turn and thrust in a step"
	reasonThrustOverridden = "thrust is ignored beside turn or jettison; a ship does only one of the three in a step"
)

// accepted holds a ship's orders as they were accepted, which is what lastOrders shows.
type accepted struct {
	shield, laser, thrust, turn, jettison float64
	jettisonUranium                       bool
}

// standingOrders holds the orders that last from tick to tick, and may shrink or end on the way.
type standingOrders struct {
	turn   float64
	thrust float64  // never negative
	push   geom.Vec // the direction of the thrust
	free   bool     // a free launch has paid for the thrust
}

func (s *State) clearOrders() {
	for i := range s.ships {
		s.ships[i].accepted, s.standing[i] = accepted{}, standingOrders{}
	}
}

func (s *State) rejectKeyIf(wrong bool, seat int, key, reason string) {
	if wrong {
		s.log.Reject(seat, key, game.Whole, reason)
	}
}

func (s *State) acceptOrders(seat int, action *Action) {
	s.rejectKeyIf(action.Name != "", seat, "name", reasonOnlyInSetup)
	s.rejectKeyIf(action.StationName != "", seat, "stationName", reasonOnlyInSetup)
	s.rejectKeyIf(len(action.Ships) > 0, seat, "ships", reasonOnlyInSetup)
	s.messages[seat] = cut(action.Message, s.rules.MaxMessage)

	fleet := s.fleet(seat)
	var ordered [ShipsPerSeat]bool
	for index := range action.Orders {
		order := &action.Orders[index]
		reject := func(reason string) { s.log.Reject(seat, "orders", index, reason) }
		switch {
		case order.Ship < 0:
			reject(reasonUnnamedShip)
		case order.Ship >= ShipsPerSeat || !fleet[order.Ship].alive:
			reject(reasonNoShip)
		case ordered[order.Ship]:
			reject(reasonSecondEntry)
		case order.hasNaN():
			reject(reasonNotANumber)
		default:
			ordered[order.Ship] = true
			sh := &fleet[order.Ship]
			s.acceptShield(sh, order.Shield, reject)
			s.acceptLaser(sh, order.Laser, reject)
			s.acceptManoeuvre(sh, order, reject)
			s.standing[seat*ShipsPerSeat+order.Ship] = sh.standingOrders()
		}
	}
}

// hasNaN catches what only a bot that is linked with the engine can send.
func (o *Order) hasNaN() bool {
	return math.IsNaN(o.Shield) || math.IsNaN(o.Laser) || math.IsNaN(o.Thrust) || math.IsNaN(o.Turn) || math.IsNaN(o.Jettison.Tons)
}

func (s *State) acceptShield(sh *ship, charge float64, reject func(string)) {
	switch {
	case charge < 0:
		reject(reasonNegativeShield)
	case charge > 0:
		sh.accepted.shield = max(0, min(charge, s.rules.MaxShield-sh.shield, sh.fuel))
	}
}

func (s *State) acceptLaser(sh *ship, length float64, reject func(string)) {
	switch {
	case length == 0:
	case length < 0:
		reject(reasonNegativeLaser)
	case sh.docked:
		reject(reasonDockedLaser)
	default:
		sh.accepted.laser = min(length, s.rules.MaxLaser, sh.fuel*s.rules.LaserPerFuel)
	}
}

// acceptManoeuvre takes one of jettison, turn and thrust.
func (s *State) acceptManoeuvre(sh *ship, order *Order, reject func(string)) {
	r := s.rules
	jettisons := order.Jettison.Tons >= r.MinMass
	if jettisons {
		s.acceptJettison(sh, order.Jettison, reject)
	} else if order.Jettison.Tons != 0 {
		reject(reasonSmallJettison)
	}

	switch {
	case order.Turn == 0:
	case jettisons:
		reject(reasonTurnOverridden)
	case sh.docked:
		sh.accepted.turn = geom.Clamp(order.Turn, r.MaxTurn)
	default:
		sh.accepted.turn = geom.Clamp(order.Turn, min(r.MaxTurn, sh.fuel/r.FuelPerRadian(s.mass(sh))))
	}

	switch {
	case order.Thrust == 0:
	case jettisons || order.Turn != 0:
		reject(reasonThrustOverridden)
	default:
		sh.accepted.thrust = geom.Clamp(order.Thrust, r.MaxThrust)
	}
}

func (s *State) acceptJettison(sh *ship, order Jettison, reject func(string)) {
	uranium := order.Material == Uranium
	switch held, _ := sh.store(uranium); {
	case !order.Material.known():
		reject(reasonNoMaterial)
	case sh.docked:
		reject(reasonDockedJettison)
	case *held < s.rules.MinMass:
		reject(reasonTooLittleHeld)
	default:
		sh.accepted.jettison, sh.accepted.jettisonUranium = min(order.Tons, *held), uranium
	}
}

func (sh *ship) standingOrders() standingOrders {
	thrust := sh.accepted.thrust
	if thrust == 0 {
		return standingOrders{turn: sh.accepted.turn}
	}
	// A ship under thrust does not turn, so one direction serves for the whole step.
	return standingOrders{thrust: math.Abs(thrust), push: geom.Polar(sh.heading).Scale(math.Copysign(1, thrust))}
}
