package vinyl_test

import (
	"fmt"
	"math/rand/v2"

	"github.com/bout-arena/bout/games/vinyl"
)

// The first step sets the teams up, and those that follow fly the ships.
func Example() {
	state, err := vinyl.New(vinyl.Def().Presets["standard"](), 2, *rand.NewPCG(1, 2))
	if err != nil {
		panic(err)
	}
	var view vinyl.View
	for _, action := range []vinyl.Action{{Name: "Owls"}, {Orders: []vinyl.Order{{Ship: 0, Thrust: 10}}}} {
		state.Step([]vinyl.Action{action, {}}, nil)
		state.View(0, &view)
		fmt.Println(view.Teams[0].Name, "at turn", view.Turn, "docked:", view.Teams[0].Ships[0].Docked)
	}
	// Output:
	// Owls at turn 0 docked: true
	// Owls at turn 1 docked: false
}
