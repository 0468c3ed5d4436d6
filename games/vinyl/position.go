package vinyl

import "github.com/bout-arena/bout/games/internal/reuse"

// position is the JSON form of a State.
type position struct {
	Phase     Phase                   `json:"phase" bout:"required"`
	Turn      int                     `json:"turn" bout:"required"`
	Teams     [seatCount]positionTeam `json:"teams" bout:"required"`
	Asteroids []positionAsteroid      `json:"asteroids" bout:"required"`
	NextID    int                     `json:"nextId" bout:"required"`
}

type positionTeam struct {
	Name    string          `json:"name"`
	Message string          `json:"message"`
	Station positionStation `json:"station" bout:"required"`
	Ships   []positionShip  `json:"ships" bout:"required"`
}

// The types below convert to and from those of a view. Their tags say what a loaded position must
// have, and leave out what a view only derives.

type positionStation struct {
	Name  string  `json:"name"`
	X     float64 `json:"x"`
	Y     float64 `json:"y"`
	Vinyl float64 `json:"vinyl" bout:"required"`
}

type positionShip struct {
	Number        int        `json:"number" bout:"required"`
	Name          string     `json:"name"`
	X             float64    `json:"x" bout:"required"`
	Y             float64    `json:"y" bout:"required"`
	VX            float64    `json:"vx" bout:"required"`
	VY            float64    `json:"vy" bout:"required"`
	Heading       float64    `json:"heading" bout:"required"`
	Fuel          float64    `json:"fuel" bout:"required"`
	FuelCapacity  float64    `json:"fuelCapacity" bout:"required"`
	Cargo         float64    `json:"cargo" bout:"required"`
	CargoCapacity float64    `json:"cargoCapacity" bout:"required"`
	Shield        float64    `json:"shield" bout:"required"`
	Docked        bool       `json:"docked" bout:"required"`
	DockDistance  float64    `json:"dockDistance" bout:"required"`
	LastOrders    LastOrders `json:"lastOrders"`
	Mass          float64    `json:"-"`
}

type positionAsteroid struct {
	ID       int      `json:"id" bout:"required"`
	Material Material `json:"material" bout:"required"`
	Mass     float64  `json:"mass" bout:"required"`
	Radius   float64  `json:"-"`
	X        float64  `json:"x" bout:"required"`
	Y        float64  `json:"y" bout:"required"`
	VX       float64  `json:"vx" bout:"required"`
	VY       float64  `json:"vy" bout:"required"`
}

// Position returns the whole position as a value that encodes to JSON, valid until the next call on s.
func (s *State) Position() any { return s.export() }

func (s *State) export() *position {
	if s.exported == nil {
		s.exported = new(position)
	}
	p := s.exported
	p.Phase, p.Turn, p.NextID = s.phase, s.turn, s.nextID
	for seat := range p.Teams {
		team, fleet := &p.Teams[seat], s.fleet(seat)
		team.Name, team.Message, team.Station = s.names[seat].team, s.messages[seat], positionStation(s.station(seat))
		team.Ships = reuse.Resized(team.Ships, 0)
		for number := range fleet {
			if fleet[number].alive {
				var shown Ship
				s.showShip(&fleet[number], &shown)
				team.Ships = append(team.Ships, positionShip(shown))
			}
		}
	}
	p.Asteroids = reuse.Resized(p.Asteroids, len(s.asteroids))
	for i := range s.asteroids {
		s.asteroids[i].show((*Asteroid)(&p.Asteroids[i]))
	}
	return p
}
