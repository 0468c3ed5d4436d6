package dungeon_test

import (
	"fmt"
	"math/rand/v2"

	"github.com/bout-arena/bout/games/dungeon"
)

// One team acts at each step, and sees only its own part of the dungeon.
func Example() {
	state, err := dungeon.New(dungeon.Def().Presets["standard"](), 2, *rand.NewPCG(1, 2))
	if err != nil {
		panic(err)
	}
	seat := state.ToAct()[0]
	var view dungeon.View
	state.View(seat, &view)
	fmt.Println(len(state.ToAct()), "of", len(view.Teams), "teams acts, and it is this view's:", view.You == seat)
	state.Step(make([]dungeon.Action, 2), nil)
	fmt.Println("then the other does:", state.ToAct()[0] != seat)
	// Output:
	// 1 of 2 teams acts, and it is this view's: true
	// then the other does: true
}
