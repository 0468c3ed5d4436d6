package vinyl

import (
	"math"
	"unicode/utf8"
)

// The longest names, in characters.
const (
	maxTeamName  = 32
	maxThingName = 13
)

func (s *State) acceptSetups(actions []Action) {
	chosen := *s.names
	for seat := range seatCount {
		action, named := &actions[seat], &chosen[seat]
		s.rejectKeyIf(len(action.Orders) > 0, seat, "orders", reasonNotInSetup)
		s.rejectKeyIf(action.Message != "", seat, "message", reasonNotInSetup)
		s.messages[seat] = ""
		rename(&named.team, action.Name, maxTeamName)
		rename(&named.station, action.StationName, maxThingName)

		fleet := s.fleet(seat)
		var setups [ShipsPerSeat]ShipSetup
		for number, setup := range action.Ships {
			if number >= ShipsPerSeat || !fleet[number].alive {
				s.log.Reject(seat, "ships", number, reasonNoShip)
				continue
			}
			setups[number] = setup
		}
		for number, setup := range setups {
			rename(&named.ships[number], setup.Name, maxThingName)
			fleet[number].fitOut(s.rules, setup)
		}
	}
	if chosen != *s.names {
		s.names = new(chosen)
	}
}

// fitOut splits the ship's capacity and fills its tank.
func (sh *ship) fitOut(r *Rules, setup ShipSetup) {
	fuel, hasFuel := capacity(r, setup.FuelCapacity)
	cargo, hasCargo := capacity(r, setup.CargoCapacity)
	switch {
	case hasFuel && hasCargo:
		if fuel+cargo > r.ShipCapacity {
			cargo = r.ShipCapacity - fuel
		}
	case hasFuel:
		cargo = r.ShipCapacity - fuel
	case hasCargo:
		fuel = r.ShipCapacity - cargo
	default:
		fuel = min(r.DefaultFuelCapacity, r.ShipCapacity)
		cargo = r.ShipCapacity - fuel
	}
	sh.fuel, sh.fuelCapacity, sh.cargoCapacity = fuel, fuel, cargo
}

func capacity(r *Rules, asked *float64) (tons float64, given bool) {
	if asked == nil || math.IsNaN(*asked) {
		return 0, false
	}
	return min(max(*asked, 0), r.ShipCapacity), true
}

func rename(name *string, chosen string, limit int) {
	if chosen != "" {
		*name = cut(chosen, limit)
	}
}

// cut keeps the first limit characters of text. It replaces bad bytes as the JSON in a replay will.
func cut(text string, limit int) string {
	if (len(text) <= limit || utf8.RuneCountInString(text) <= limit) && utf8.ValidString(text) {
		return text
	}
	kept := make([]rune, 0, min(limit, len(text)))
	for _, c := range text {
		if len(kept) == limit {
			break
		}
		kept = append(kept, c)
	}
	return string(kept)
}
