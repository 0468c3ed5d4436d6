package vinyl

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/bout-arena/bout/game/wire"
	"github.com/bout-arena/bout/games/vinyl/internal/geom"
)

// Bounds on the numbers in a loaded position. Play stays far within them, and nothing overflows at them.
const (
	maxQuantity = 1e9
	maxStored   = 1e15
	maxID       = 1<<53 - 1
)

// Load replaces the position with one in the form that Position gives. It refuses one that is not
// well formed, naming the field, and then changes nothing.
func (s *State) Load(data []byte) error {
	var p position
	for seat, place := range stationPlaces {
		p.Teams[seat].Station.X, p.Teams[seat].Station.Y = place.X, place.Y
	}
	if err := wire.Unmarshal(data, &p); err != nil {
		return err
	}
	return s.restore(&p)
}

func (s *State) restore(p *position) error {
	if err := p.checkProgress(s.rules); err != nil {
		return err
	}
	loaded := State{rules: s.rules, names: new(defaultNames), phase: p.Phase, turn: p.Turn, nextID: p.NextID, unlimited: true}
	for seat := range p.Teams {
		if err := loaded.restoreTeam(seat, &p.Teams[seat]); err != nil {
			return fmt.Errorf("teams[%d].%w", seat, err)
		}
	}
	if err := loaded.restoreAsteroids(p.Asteroids); err != nil {
		return err
	}
	if err := loaded.checkMatter(); err != nil {
		return err
	}
	s.CopyFrom(&loaded)
	return nil
}

// between also refuses NaN, which a typed view can hold.
func between(field string, x, low, high float64) error {
	if low <= x && x <= high {
		return nil
	}
	plain := func(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
	return fmt.Errorf("%s must be from %s to %s, not %v", field, plain(low), plain(high), x)
}

func checkMotion(x, y, vx, vy float64) error {
	return cmp.Or(
		between("x", x, -WorldSize/2, WorldSize/2), between("y", y, -WorldSize/2, WorldSize/2),
		between("vx", vx, -maxQuantity, maxQuantity), between("vy", vy, -maxQuantity, maxQuantity),
	)
}

func (p *position) checkProgress(r *Rules) error {
	var lastTurn int
	switch p.Phase {
	case PhaseSetup:
	case PhasePlay:
		lastTurn = r.Turns - 1
	case PhaseOver:
		lastTurn = r.Turns
	default:
		return errors.New(`phase must be "setup", "play" or "over"`)
	}
	if p.Turn < 0 || p.Turn > lastTurn {
		return fmt.Errorf("turn must be from 0 to %d in phase %q, not %d", lastTurn, p.Phase, p.Turn)
	}
	return between("nextId", float64(p.NextID), 0, maxID)
}

func (s *State) restoreTeam(seat int, team *positionTeam) error {
	if place := stationPlaces[seat]; team.Station.X != place.X || team.Station.Y != place.Y {
		return fmt.Errorf("station must have x %v and y %v: stations do not move", place.X, place.Y)
	}
	if err := between("station.vinyl", team.Station.Vinyl, 0, maxStored); err != nil {
		return err
	}
	named, fleet := &s.names[seat], s.fleet(seat)
	rename(&named.team, team.Name, maxTeamName)
	rename(&named.station, team.Station.Name, maxThingName)
	s.vinyl[seat], s.messages[seat] = team.Station.Vinyl, cut(team.Message, s.rules.MaxMessage)
	for i := range team.Ships {
		given := &team.Ships[i]
		if err := given.check(); err != nil {
			return fmt.Errorf("ships[%d].%w", i, err)
		}
		if fleet[given.Number].alive {
			return fmt.Errorf("ships[%d].number is %d, like that of an earlier ship", i, given.Number)
		}
		fleet[given.Number] = given.ship(seat)
		rename(&named.ships[given.Number], given.Name, maxThingName)
	}
	return nil
}

func (p *positionShip) check() error {
	last := &p.LastOrders
	err := cmp.Or(
		between("number", float64(p.Number), 0, ShipsPerSeat-1),
		checkMotion(p.X, p.Y, p.VX, p.VY),
		between("heading", p.Heading, -maxQuantity, maxQuantity),
		between("fuel", p.Fuel, 0, maxQuantity),
		between("fuelCapacity", p.FuelCapacity, 0, maxQuantity),
		between("cargo", p.Cargo, 0, maxQuantity),
		between("cargoCapacity", p.CargoCapacity, 0, maxQuantity),
		between("shield", p.Shield, 0, maxQuantity),
		between("dockDistance", p.DockDistance, 0, maxQuantity),
		between("lastOrders.shield", last.Shield, 0, maxQuantity),
		between("lastOrders.laser", last.Laser, 0, maxQuantity),
		between("lastOrders.thrust", last.Thrust, -maxQuantity, maxQuantity),
		between("lastOrders.turn", last.Turn, -maxQuantity, maxQuantity),
		between("lastOrders.jettison.tons", last.Jettison.Tons, 0, maxQuantity),
	)
	switch {
	case err != nil:
		return err
	case last.Jettison.Tons > 0 && !last.Jettison.Material.known():
		return errors.New(`lastOrders.jettison.material must be "vinyl" or "uranium"`)
	case p.Docked && (p.VX != 0 || p.VY != 0 || !slices.Contains(stationPlaces[:], geom.Vec{X: p.X, Y: p.Y})):
		return errors.New("docked is true, so the ship must be at a station's centre and at rest")
	}
	return nil
}

func (p *positionShip) ship(seat int) ship {
	last := &p.LastOrders
	return ship{
		seat: uint8(seat), number: uint8(p.Number), alive: true, docked: p.Docked, dockDistance: p.DockDistance,
		p: geom.Vec{X: p.X, Y: p.Y}.Wrap(), v: geom.Vec{X: p.VX, Y: p.VY}, heading: geom.WrapAngle(p.Heading),
		fuel: p.Fuel, fuelCapacity: p.FuelCapacity, cargo: p.Cargo, cargoCapacity: p.CargoCapacity, shield: p.Shield,
		accepted: accepted{
			shield: last.Shield, laser: last.Laser, thrust: last.Thrust, turn: last.Turn,
			jettison: last.Jettison.Tons, jettisonUranium: last.Jettison.Material == Uranium,
		},
	}
}

func (s *State) restoreAsteroids(list []positionAsteroid) error {
	s.asteroids = make([]asteroid, len(list))
	for i := range list {
		given := &list[i]
		if err := given.check(s.nextID); err != nil {
			return fmt.Errorf("asteroids[%d].%w", i, err)
		}
		p, v := geom.Vec{X: given.X, Y: given.Y}, geom.Vec{X: given.VX, Y: given.VY}
		s.asteroids[i] = newAsteroid(s.rules, given.ID, given.Material == Uranium, given.Mass, p, v)
	}
	slices.SortFunc(s.asteroids, func(a, b asteroid) int { return cmp.Compare(a.id, b.id) })
	for i := 1; i < len(s.asteroids); i++ {
		if id := s.asteroids[i].id; id == s.asteroids[i-1].id {
			return fmt.Errorf("asteroids has the id %d twice", id)
		}
	}
	return nil
}

func (p *positionAsteroid) check(nextID int) error {
	switch {
	case p.ID < 0 || p.ID >= nextID:
		return fmt.Errorf("id must be at least 0 and below nextId (%d), not %d", nextID, p.ID)
	case !p.Material.known():
		return errors.New(`material must be "vinyl" or "uranium"`)
	case p.Mass <= 0:
		return fmt.Errorf("mass must be more than 0, not %v", p.Mass)
	}
	return cmp.Or(between("mass", p.Mass, 0, maxQuantity), checkMotion(p.X, p.Y, p.VX, p.VY))
}

// checkMatter refuses a position that play could break into too many asteroids.
func (s *State) checkMatter() error {
	var pieces float64
	for i := range s.asteroids {
		pieces += s.rules.pieces(s.asteroids[i].mass)
	}
	for i := range s.ships {
		pieces += (s.ships[i].fuel + s.ships[i].cargo) / s.rules.MinMass
	}
	if pieces > maxAsteroids+1 { // The one is for rounding, in a match that began at the limit.
		return fmt.Errorf("asteroids, fuel and cargo have the mass to make %.0f asteroids of minMass, and the limit is %d", pieces, maxAsteroids)
	}
	return nil
}
