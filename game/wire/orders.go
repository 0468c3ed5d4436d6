package wire

import (
	"fmt"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine/codec"
)

// Orders reads a list of orders for a game's Decode, so that only the bad ones are ignored. list is
// the JSON of the action's key field, and may be empty or null. Each item is given to read. If that
// fails, its error is the reason for a rejection, and what it returned keeps the order's place, so that
// later orders keep their indexes: return an order that Step skips. Items past game.MaxOrders are
// rejected together, unread.
func Orders[T any](list []byte, field string, reject func(field string, index int, reason string), read func(item []byte) (T, error)) []T {
	if len(list) == 0 || string(list) == "null" {
		return nil
	}
	var orders []T
	err := codec.Items(list, func(item []byte) bool {
		if len(orders) == game.MaxOrders {
			reject(field, game.Whole, fmt.Sprintf("all after the first %d were ignored", game.MaxOrders))
			return false
		}
		order, err := read(item)
		if err != nil {
			reject(field, len(orders), err.Error())
		}
		orders = append(orders, order)
		return true
	})
	if err != nil {
		reject(field, game.Whole, "must be a list")
		return nil
	}
	return orders
}
