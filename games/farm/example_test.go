package farm_test

import (
	"fmt"
	"math/rand/v2"

	"github.com/bout-arena/bout/games/farm"
)

// A search tries an action on a copy of the state, and the match stays where it was.
func Example() {
	state, err := farm.New(farm.Def().Presets["standard"](), 2, *rand.NewPCG(1, 2))
	if err != nil {
		panic(err)
	}
	var future farm.State
	future.CopyFrom(state)
	future.Step([]farm.Action{{}, {}}, nil)

	var now, then farm.View
	state.View(0, &now)
	future.View(0, &then)
	fmt.Println(now.Phase, "and then", then.Phase)
	// Output: loadout and then move
}
