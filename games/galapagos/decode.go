package galapagos

import (
	"encoding/json"
	"errors"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/game/wire"
)

const (
	notAnAction = `the action must be an object, as in {"orders":[]}`
	notAnOrder  = `an order must be an object, as in {"type":"move","id":44,"x":6,"y":5}`
	missingType = "type is missing"
)

// The JSON of each type of order. Struct tags on Order cannot say that its keys depend on its type.
type (
	squareOrder struct {
		Type OrderType `json:"type"`
		ID   int       `json:"id" bout:"required"`
		X    int       `json:"x" bout:"required"`
		Y    int       `json:"y" bout:"required"`
	}
	breedOrder struct {
		Type OrderType `json:"type"`
		ID   int       `json:"id" bout:"required"`
		Mate int       `json:"mate" bout:"required"`
	}
	talkOrder struct {
		Type    OrderType `json:"type"`
		Message string    `json:"message" bout:"required"`
	}
	bareOrder struct {
		Type OrderType `json:"type,omitempty"`
	}
)

// MarshalJSON writes just the fields that each order's type needs, even if they are 0 or empty.
func (a Action) MarshalJSON() ([]byte, error) {
	orders := make([]any, len(a.Orders))
	for i, o := range a.Orders {
		switch o.Type {
		case Move, Eat:
			orders[i] = squareOrder{o.Type, o.ID, o.X, o.Y}
		case Breed:
			orders[i] = breedOrder{o.Type, o.ID, o.Mate}
		case Talk:
			orders[i] = talkOrder{o.Type, o.Message}
		default:
			orders[i] = bareOrder{o.Type}
		}
	}
	return wire.Append(nil, &struct {
		Orders []any `json:"orders"`
	}{orders})
}

// decode reads an action. Each malformed order gets one reason, and leaves a zero Order in its place.
func decode(data []byte, into *Action, reject func(field string, index int, reason string)) {
	var action struct {
		Orders json.RawMessage `json:"orders"`
	}
	if wire.Unmarshal(data, &action) != nil {
		reject("", game.Whole, notAnAction)
		return
	}
	into.Orders = wire.Orders(action.Orders, ordersKey, reject, func(item []byte) (Order, error) {
		order, err := decodeOrder(item)
		if err != nil {
			return Order{}, err
		}
		return order, nil
	})
}

// decodeOrder looks only at the fields that the order's type needs.
func decodeOrder(data []byte) (Order, error) {
	if data[0] != '{' {
		return Order{}, errors.New(notAnOrder)
	}
	var bare bareOrder
	if wire.Unmarshal(data, &bare) != nil {
		return Order{}, errors.New(unknownType)
	}
	switch bare.Type {
	case Move, Eat:
		var o squareOrder
		err := wire.Unmarshal(data, &o)
		return Order{Type: o.Type, ID: o.ID, X: o.X, Y: o.Y}, err
	case Breed:
		var o breedOrder
		err := wire.Unmarshal(data, &o)
		return Order{Type: Breed, ID: o.ID, Mate: o.Mate}, err
	case Talk:
		var o talkOrder
		err := wire.Unmarshal(data, &o)
		return Order{Type: Talk, Message: o.Message}, err
	}
	return Order{}, errors.New(missingType)
}
