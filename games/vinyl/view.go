package vinyl

import (
	"math/rand/v2"

	"github.com/bout-arena/bout/games/internal/reuse"
)

// Phase is the stage that a match has reached.
type Phase string

// The phases, in order.
const (
	PhaseSetup Phase = "setup"
	PhasePlay  Phase = "play"
	PhaseOver  Phase = "over"
)

// Choices lists the phases.
func (Phase) Choices() []string {
	return []string{string(PhaseSetup), string(PhasePlay), string(PhaseOver)}
}

// View is what a seat is shown: everything but the messages and, during the set-up, the asteroids.
type View struct {
	Seat      int        `json:"seat" doc:"your seat, and your place in teams"`
	Phase     Phase      `json:"phase" doc:"setup for the first step, then play"`
	Turn      int        `json:"turn" doc:"play steps done"`
	Time      int        `json:"time" doc:"simulated seconds: turn, plus 1 after a warm-up"`
	TurnsLeft int        `json:"turnsLeft" doc:"play steps to come, this one included"`
	Teams     [2]Team    `json:"teams" doc:"both teams, by seat"`
	Asteroids []Asteroid `json:"asteroids" doc:"by id; empty during the set-up"`
}

// Team is one seat's station and fleet.
type Team struct {
	Name    string  `json:"name" doc:"the name chosen in the set-up"`
	Station Station `json:"station" doc:"where this team scores"`
	Ships   []Ship  `json:"ships" doc:"the living ships, by number"`
}

// Station is where ships dock and unload.
type Station struct {
	Name  string  `json:"name" doc:"the name chosen in the set-up"`
	X     float64 `json:"x" doc:"its centre; it never moves"`
	Y     float64 `json:"y" doc:"its centre; +y is up"`
	Vinyl float64 `json:"vinyl" doc:"the tons stored here, which are the team's score"`
}

// Ship is a living ship.
type Ship struct {
	Number        int        `json:"number" doc:"0 to 3; orders name a ship by this"`
	Name          string     `json:"name" doc:"the name chosen in the set-up"`
	X             float64    `json:"x" doc:"its centre, from -512 up to 512"`
	Y             float64    `json:"y" doc:"its centre; +y is up"`
	VX            float64    `json:"vx" doc:"velocity along x, in units a second"`
	VY            float64    `json:"vy" doc:"velocity along y"`
	Heading       float64    `json:"heading" doc:"where it points, in radians from +x towards +y, from -pi to pi"`
	Fuel          float64    `json:"fuel" doc:"tons in the tank"`
	FuelCapacity  float64    `json:"fuelCapacity" doc:"the tank's size"`
	Cargo         float64    `json:"cargo" doc:"tons of vinyl in the hold"`
	CargoCapacity float64    `json:"cargoCapacity" doc:"the hold's size"`
	Shield        float64    `json:"shield" doc:"the damage that it can take and survive"`
	Docked        bool       `json:"docked" doc:"whether it is at rest in a station, safe from harm"`
	DockDistance  float64    `json:"dockDistance" doc:"how far it was from the station's centre when it last docked"`
	LastOrders    LastOrders `json:"lastOrders" doc:"the orders accepted in the last step"`
	Mass          float64    `json:"mass" doc:"hull, cargo and fuel together"`
}

// LastOrders holds a ship's orders of the last step, after clamping.
type LastOrders struct {
	Shield   float64  `json:"shield,omitempty" doc:"fuel turned into shield"`
	Laser    float64  `json:"laser,omitempty" doc:"the beam's length"`
	Thrust   float64  `json:"thrust,omitempty" doc:"the change of velocity"`
	Turn     float64  `json:"turn,omitempty" doc:"the change of heading"`
	Jettison Jettison `json:"jettison,omitzero" doc:"what was thrown out"`
}

// Asteroid is a lump of vinyl or uranium.
type Asteroid struct {
	ID       int      `json:"id" doc:"never reused; fragments get new ids"`
	Material Material `json:"material" doc:"vinyl scores, and uranium is fuel"`
	Mass     float64  `json:"mass" doc:"in tons"`
	Radius   float64  `json:"radius" doc:"follows from the mass"`
	X        float64  `json:"x" doc:"its centre, from -512 up to 512"`
	Y        float64  `json:"y" doc:"its centre; +y is up"`
	VX       float64  `json:"vx" doc:"velocity along x, in units a second"`
	VY       float64  `json:"vy" doc:"velocity along y"`
}

// View overwrites into with what the seat is shown, reusing into's memory.
func (s *State) View(seat int, into *View) {
	into.Seat, into.Phase, into.Turn = seat, s.phase, s.turn
	into.Time, into.TurnsLeft = s.turn, s.rules.Turns-s.turn
	if s.rules.WarmUp && s.phase != PhaseSetup {
		into.Time++
	}
	for seat := range into.Teams {
		team := &into.Teams[seat]
		team.Name, team.Station = s.names[seat].team, s.station(seat)
		ships, shown, fleet := reuse.Resized(team.Ships, ShipsPerSeat), 0, s.fleet(seat)
		for number := range fleet {
			if fleet[number].alive {
				s.showShip(&fleet[number], &ships[shown])
				shown++
			}
		}
		team.Ships = ships[:shown]
	}
	asteroids := s.asteroids
	if s.phase == PhaseSetup {
		asteroids = nil
	}
	into.Asteroids = reuse.Resized(into.Asteroids, len(asteroids))
	for i := range asteroids {
		asteroids[i].show(&into.Asteroids[i])
	}
}

func (s *State) station(seat int) Station {
	return Station{Name: s.names[seat].station, X: stationPlaces[seat].X, Y: stationPlaces[seat].Y, Vinyl: s.vinyl[seat]}
}

func (s *State) showShip(sh *ship, into *Ship) {
	into.Number, into.Name = int(sh.number), s.names[sh.seat].ships[sh.number]
	into.X, into.Y, into.VX, into.VY, into.Heading = sh.p.X, sh.p.Y, sh.v.X, sh.v.Y, sh.heading
	into.Fuel, into.FuelCapacity, into.Cargo, into.CargoCapacity = sh.fuel, sh.fuelCapacity, sh.cargo, sh.cargoCapacity
	into.Shield, into.Docked, into.DockDistance, into.Mass = sh.shield, sh.docked, sh.dockDistance, s.mass(sh)
	last, a := &into.LastOrders, &sh.accepted
	last.Shield, last.Laser, last.Thrust, last.Turn, last.Jettison = a.shield, a.laser, a.thrust, a.turn, Jettison{}
	if a.jettison != 0 {
		last.Jettison = Jettison{Material: materialOf(a.jettisonUranium), Tons: a.jettison}
	}
}

func (a *asteroid) show(into *Asteroid) {
	into.ID, into.Material, into.Mass, into.Radius = a.id, materialOf(a.uranium), a.mass, a.radius
	into.X, into.Y, into.VX, into.VY = a.p.X, a.p.Y, a.v.X, a.v.Y
}

// FromView builds the position that a view implies. A view does not tell which ids have been used,
// so asteroids made from here on may get lower ids than in the real match. For a view of the
// set-up, which hides the asteroids, it deals a field from rng.
func FromView(rules Rules, view *View, rng rand.PCG) (*State, error) {
	s, err := New(rules, seatCount, rng)
	if err != nil {
		return nil, err
	}
	p := s.export()
	p.Phase, p.Turn = view.Phase, view.Turn
	for seat, team := range view.Teams {
		p.Teams[seat] = positionTeam{Name: team.Name, Station: positionStation(team.Station)}
		for _, sh := range team.Ships {
			p.Teams[seat].Ships = append(p.Teams[seat].Ships, positionShip(sh))
		}
	}
	if view.Phase != PhaseSetup {
		p.Asteroids = p.Asteroids[:0]
		for _, a := range view.Asteroids {
			p.Asteroids = append(p.Asteroids, positionAsteroid(a))
			p.NextID = max(p.NextID, a.ID+1)
		}
	}
	if err := s.restore(p); err != nil {
		return nil, err
	}
	return s, nil
}
