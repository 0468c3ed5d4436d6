package wire_test

import (
	"fmt"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/game/wire"
)

func ExampleUnmarshal() {
	type Order struct {
		X     int `json:"x" bout:"required,range=0..9"`
		Count int `json:"count"`
	}
	for _, text := range []string{`{"x":4.0,"count":null}`, `{"x":12}`, `{"x":"3"}`} {
		order := Order{Count: 1}
		if err := wire.Unmarshal([]byte(text), &order); err != nil {
			fmt.Println(err)
		} else {
			fmt.Printf("%+v\n", order)
		}
	}
	// Output:
	// {X:4 Count:1}
	// x must be from 0 to 9, not 12
	// x must be a whole number, not "3"
}

func ExampleAppend() {
	line, err := wire.Append([]byte("view "), struct {
		Turn int    `json:"turn"`
		Note string `json:"note,omitempty"`
	}{Turn: 3})
	fmt.Println(string(line), err)
	// Output: view {"turn":3} <nil>
}

func ExampleOrders() {
	type Order struct {
		Unit int `json:"unit" bout:"required,range=1..99"`
	}
	read := func(item []byte) (order Order, err error) {
		if err := wire.Unmarshal(item, &order); err != nil {
			return Order{}, err // Step skips unit 0.
		}
		return order, nil
	}
	reject := func(field string, index int, reason string) {
		fmt.Println(game.Rejection{Field: field, Index: index, Reason: reason})
	}
	fmt.Println(wire.Orders([]byte(`[{"unit":4}, {"unit":"5"}, {"unit":6}]`), "orders", reject, read))
	fmt.Println(wire.Orders([]byte(`{"unit":4}`), "orders", reject, read))
	// Output:
	// orders[1]: unit must be a whole number, not "5"
	// [{4} {0} {6}]
	// orders: must be a list
	// []
}
