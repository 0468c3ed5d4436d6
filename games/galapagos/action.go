package galapagos

import (
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
)

const ordersKey = "orders"

// Action is one seat's turn.
type Action struct {
	Orders []Order `json:"orders" doc:"Carried out one by one. An illegal order is skipped, and the rest still run."`
}

// Order is one thing to do. The zero Order stands in for a malformed one, whose reason was given as it
// was read, so that later orders keep their indexes.
type Order struct {
	Type    OrderType `json:"type" bout:"required" doc:"What to do."`
	ID      int       `json:"id,omitzero" doc:"For move, eat and breed: your creature."`
	X       int       `json:"x" doc:"For move and eat: the column of an adjacent square."`
	Y       int       `json:"y" doc:"For move and eat: the row of an adjacent square."`
	Mate    int       `json:"mate,omitzero" doc:"For breed: your adjacent creature that is the other parent."`
	Message string    `json:"message,omitzero" doc:"For talk: text for the replay."`
}

// OrderType is the kind of an Order.
type OrderType string

// The kinds of order.
const (
	Move  OrderType = "move"
	Eat   OrderType = "eat"
	Breed OrderType = "breed"
	Talk  OrderType = "talk"
)

// Choices lists the values.
func (OrderType) Choices() []string {
	return []string{string(Move), string(Eat), string(Breed), string(Talk)}
}

// MarshalJSON writes just the fields that each order's type needs. Struct tags cannot: a needed field
// has to be written even if it is 0 or empty, since a missing one is an error.
func (a Action) MarshalJSON() ([]byte, error) {
	const usualSize = len(`{"type":"move","id":100,"x":10,"y":10},`)
	return a.AppendJSON(make([]byte, 0, usualSize*(len(a.Orders)+1))), nil
}

// AppendJSON adds what MarshalJSON returns to dst.
func (a Action) AppendJSON(dst []byte) []byte {
	dst = append(dst, `{"orders":[`...)
	for i := range a.Orders {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = append(a.Orders[i].appendFields(append(dst, '{')), '}')
	}
	return append(dst, "]}"...)
}

func (o *Order) appendFields(out []byte) []byte {
	number := func(key string, value int) { out = strconv.AppendInt(append(out, key...), int64(value), 10) }
	// The only error is bad Unicode, which has then been replaced.
	text := func(key, value string) { out, _ = jsontext.AppendQuote(append(out, key...), value) }
	if o.Type != "" {
		text(`"type":`, string(o.Type))
	}
	switch o.Type {
	case Move, Eat:
		number(`,"id":`, o.ID)
		number(`,"x":`, o.X)
		number(`,"y":`, o.Y)
	case Breed:
		number(`,"id":`, o.ID)
		number(`,"mate":`, o.Mate)
	case Talk:
		text(`,"message":`, o.Message)
	}
	return out
}
