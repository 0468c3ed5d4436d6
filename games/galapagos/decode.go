package galapagos

import (
	"bytes"

	"github.com/bout-arena/bout/game"
)

const (
	notAnAction = `the action must be an object, as in {"orders":[]}`
	notAList    = "must be a list"
	notAnOrder  = `an order must be an object, as in {"type":"move","id":44,"x":6,"y":5}`
	missingType = "type is missing"
)

// decode reads an action. Each malformed order gets one reason, and leaves a zero Order in its place.
func decode(data []byte, into *Action, reject func(field string, index int, reason string)) {
	action := cursor{data: data}
	if !action.enter('{') {
		reject("", game.Whole, notAnAction)
		return
	}
	type refusal struct {
		index  int
		reason string
	}
	// Of two "orders" keys the last counts, so nothing is reported before the end.
	var refusals []refusal
	for action.more() {
		if key := action.key(); string(key) != ordersKey || action.peek() == 'n' {
			action.value()
			continue
		}
		into.Orders, refusals = into.Orders[:0], refusals[:0]
		if !action.enter('[') {
			action.value()
			refusals = append(refusals, refusal{game.Whole, notAList})
			continue
		}
		if into.Orders == nil {
			into.Orders = make([]Order, 0, min(bytes.Count(data, []byte("{")), game.MaxOrders+1))
		}
		for i := 0; action.more(); i++ {
			if i >= game.MaxOrders {
				// One order too many is enough for the platform to say that it has cut the list.
				action.value()
				into.Orders = append(into.Orders[:game.MaxOrders], Order{})
				continue
			}
			if order, ok := readUsualOrder(&action); ok {
				into.Orders = append(into.Orders, order)
				continue
			}
			order, reason := readOrder(&action)
			if reason != "" {
				order, refusals = Order{}, append(refusals, refusal{i, reason})
			}
			into.Orders = append(into.Orders, order)
		}
	}
	for _, r := range refusals {
		reject(ordersKey, r.index, r.reason)
	}
}

// readUsualOrder is a short cut for a move or a meal that is spelt as in the rulebook, as nearly all
// are. For anything else it consumes nothing.
func readUsualOrder(c *cursor) (o Order, ok bool) {
	rest := c.data[c.at:]
	skip := func(text string) bool {
		if len(rest) <= len(text) || string(rest[:len(text)]) != text {
			return false
		}
		if rest = rest[len(text):]; rest[0] == ' ' {
			rest = rest[1:]
		}
		return true
	}
	number := func(into *int) bool {
		var size int
		*into, size = leadingDigits(rest)
		rest = rest[size:]
		return size > 0
	}
	switch {
	case !skip(`{"type":`):
	case skip(`"move",`):
		o.Type = Move
	case skip(`"eat",`):
		o.Type = Eat
	}
	ok = o.Type != "" &&
		skip(`"id":`) && number(&o.ID) && skip(",") &&
		skip(`"x":`) && number(&o.X) && skip(",") &&
		skip(`"y":`) && number(&o.Y) && skip("}")
	if ok {
		c.at = len(c.data) - len(rest)
	}
	return o, ok
}

// readOrder looks only at the fields that the order's type needs.
func readOrder(c *cursor) (o Order, reason string) {
	if !c.enter('{') {
		c.value()
		return o, notAnOrder
	}
	var kind, id, x, y, mate, message []byte
	for c.more() {
		key, value := c.key(), c.value()
		if string(value) == "null" {
			continue
		}
		switch string(key) {
		case "type":
			kind = value
		case "id":
			id = value
		case "x":
			x = value
		case "y":
			y = value
		case "mate":
			mate = value
		case "message":
			message = value
		}
	}
	number := func(value []byte, missing, mistyped string) int {
		n, ok := wholeNumber(value)
		switch {
		case ok || reason != "":
		case value == nil:
			reason = missing
		default:
			reason = mistyped
		}
		return n
	}
	switch o.Type = orderType(kind); o.Type {
	case Move, Eat, Breed:
		o.ID = number(id, "id is missing", "id must be a whole number")
		if o.Type == Breed {
			o.Mate = number(mate, "mate is missing", "mate must be a whole number: the other parent's id")
		} else {
			o.X = number(x, "x is missing", "x must be a whole number")
			o.Y = number(y, "y is missing", "y must be a whole number")
		}
	case Talk:
		text, ok := unquote(message)
		if o.Message = string(text); message == nil {
			reason = "message is missing"
		} else if !ok {
			reason = "message must be a string"
		}
	default:
		if reason = unknownType; kind == nil {
			reason = missingType
		}
	}
	return o, reason
}

func orderType(value []byte) OrderType {
	name, _ := unquote(value)
	for _, t := range [...]OrderType{Move, Eat, Breed, Talk} {
		if string(name) == string(t) {
			return t
		}
	}
	return ""
}
