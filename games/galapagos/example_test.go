package galapagos_test

import (
	"fmt"
	"math/rand/v2"

	"github.com/bout-arena/bout/games/galapagos"
)

// Seats take turns. A search tries an action on a copy of the state, and the match stays where it was.
func Example() {
	state, err := galapagos.New(galapagos.Def().Presets["standard"](), 2, *rand.NewPCG(1, 2))
	if err != nil {
		panic(err)
	}
	var future galapagos.State
	future.CopyFrom(state)
	future.Step([]galapagos.Action{{Orders: []galapagos.Order{{Type: galapagos.Talk, Message: "hello"}}}, {}}, nil)
	fmt.Println("to act:", state.ToAct(), "and then", future.ToAct())
	// Output: to act: [0] and then [1]
}
