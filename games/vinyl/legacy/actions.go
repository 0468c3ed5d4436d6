package legacy

import (
	"errors"
	"strings"

	"github.com/bout-arena/bout/games/vinyl"
)

var (
	errBadSetup  = errors.New("its set-up is not a MechMania IV team's: a name in it has no NUL at its end")
	errBadOrders = errors.New("its orders are not a MechMania IV team's: the message in their first 512 bytes has no NUL at its end")
)

func validText(text []byte) string { return strings.ToValidUTF8(string(text), "\uFFFD") }

// decodeSetup reads a set-up message of either dialect.
func decodeSetup(message []byte) (vinyl.Action, error) {
	r := reader{rest: message}
	r.take(wordSize) // the team's number, which picks a sprite
	action := vinyl.Action{Name: validText(r.text(teamNameSize)), StationName: validText(r.text(nameSize))}
	r.take(len(message) - setupSize) // dialect 2's artwork
	for range vinyl.ShipsPerSeat {
		action.Ships = append(action.Ships, vinyl.ShipSetup{
			CargoCapacity: new(r.fixed()), FuelCapacity: new(r.fixed()), Name: validText(r.text(nameSize)),
		})
	}
	if r.unended {
		return vinyl.Action{}, errBadSetup
	}
	return action, nil
}

// ordersReader holds the memory that decoded orders point to.
type ordersReader struct {
	orders  [vinyl.ShipsPerSeat]vinyl.Order
	message string
}

// decode keeps the orders of living ships, and leaves all clamping to the engine.
func (o *ordersReader) decode(message []byte, living []vinyl.Ship, into *vinyl.Action) error {
	r := reader{rest: message}
	text := r.text(messageSize)
	if r.unended {
		return errBadOrders
	}
	if string(text) != o.message {
		o.message = validText(text)
	}
	into.Message, into.Orders = o.message, o.orders[:0]
	for number := range vinyl.ShipsPerSeat {
		order := vinyl.Order{
			Ship: number, Shield: r.fixed(), Laser: r.fixed(), Thrust: r.fixed(), Turn: r.fixed(), Jettison: jettisonOf(r.fixed()),
		}
		if len(living) == 0 || living[0].Number != number {
			continue
		}
		living = living[1:]
		if order != (vinyl.Order{Ship: number}) {
			into.Orders = append(into.Orders, order)
		}
	}
	return nil
}

// jettisonOf reads tons of uranium, or if they are negative, of vinyl.
func jettisonOf(tons float64) vinyl.Jettison {
	switch {
	case tons > 0:
		return vinyl.Jettison{Material: vinyl.Uranium, Tons: tons}
	case tons < 0:
		return vinyl.Jettison{Material: vinyl.Vinyl, Tons: -tons}
	}
	return vinyl.Jettison{}
}

// signedTons is the inverse of jettisonOf.
func signedTons(j vinyl.Jettison) float64 {
	if j.Material == vinyl.Vinyl {
		return -j.Tons
	}
	return j.Tons
}
