package vinyl

import "github.com/bout-arena/bout/game/wire"

// Action is a seat's answer to one step. Name, StationName and Ships belong to the set-up step, and
// Orders and Message to the play steps.
type Action struct {
	Name        string      `json:"name,omitempty" doc:"set-up: the team's name, cut to 32 characters"`
	StationName string      `json:"stationName,omitempty" doc:"set-up: the station's name, cut to 13 characters"`
	Ships       []ShipSetup `json:"ships,omitempty" doc:"set-up: each ship's name and capacities, by ship number"`
	Orders      []Order     `json:"orders,omitempty" doc:"play: at most one entry for each ship"`
	Message     string      `json:"message,omitempty" doc:"play: text for the spectators, cut to maxMessage characters"`
}

// ShipSetup shares a ship's capacity between its tank and its hold.
type ShipSetup struct {
	Name          string   `json:"name,omitempty" doc:"the ship's name, cut to 13 characters"`
	FuelCapacity  *float64 `json:"fuelCapacity,omitempty" doc:"the tank's size; if left out, what the hold leaves"`
	CargoCapacity *float64 `json:"cargoCapacity,omitempty" doc:"the hold's size; if left out, what the tank leaves"`
}

// Order is what one ship is to do in one second. Zero is no order. Only one of Jettison, Turn and
// Thrust counts, in that order of precedence.
type Order struct {
	Ship     int      `json:"ship" doc:"the ship's number, 0 to 3"`
	Shield   float64  `json:"shield,omitempty" doc:"fuel to turn into shield"`
	Laser    float64  `json:"laser,omitempty" doc:"the length of a beam to fire at the end of the second"`
	Thrust   float64  `json:"thrust,omitempty" doc:"a change of velocity along the heading; negative is backwards"`
	Turn     float64  `json:"turn,omitempty" doc:"a change of heading in radians; positive is anticlockwise"`
	Jettison Jettison `json:"jettison,omitzero" doc:"cargo or fuel to throw out as an asteroid"`
}

// UnmarshalJSON reads an entry that names no ship as one for ship -1, so that it is ignored with a
// reason and not given to ship 0.
func (o *Order) UnmarshalJSON(data []byte) error {
	type fields Order
	*o = Order{Ship: -1}
	return wire.Unmarshal(data, (*fields)(o))
}

// Jettison throws some of a ship's load overboard.
type Jettison struct {
	Material Material `json:"material,omitempty" doc:"vinyl from the hold, or uranium from the tank"`
	Tons     float64  `json:"tons" doc:"how much; at least minMass"`
}

// Material is what an asteroid is made of.
type Material string

// The materials.
const (
	// Vinyl goes into the hold, and scores.
	Vinyl Material = "vinyl"
	// Uranium goes into the tank.
	Uranium Material = "uranium"
)

// Choices lists the materials.
func (Material) Choices() []string { return []string{string(Vinyl), string(Uranium)} }

func (m Material) known() bool { return m == Vinyl || m == Uranium }

func materialOf(uranium bool) Material {
	if uranium {
		return Uranium
	}
	return Vinyl
}
