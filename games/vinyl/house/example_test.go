package house_test

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/vinyl"
	"github.com/bout-arena/bout/games/vinyl/house"
)

// A house bot plays on typed views, with no process and no JSON. Here its opponent passes.
func ExampleBots() {
	rules := vinyl.Def().Presets["standard"]()
	state, err := vinyl.New(rules, 2, *rand.NewPCG(1, 2))
	if err != nil {
		panic(err)
	}
	var greedy game.Bot[vinyl.View, vinyl.Action]
	for _, bot := range house.Bots() {
		if bot.Name == "greedy" {
			greedy = bot.New(game.Setup[vinyl.Rules]{Seat: 0, Players: []string{"greedy", "nobody"}, Rules: rules})
		}
	}
	var view vinyl.View
	for step := 0; len(state.ToAct()) > 0; step++ {
		actions := make([]vinyl.Action, 2)
		if slices.Contains(state.ToAct(), 0) {
			state.View(0, &view)
			if err := greedy.Act(&game.Turn{Step: step}, &view, &actions[0]); err != nil {
				panic(err)
			}
		}
		state.Step(actions, nil)
	}
	fmt.Println("ranks:", state.Result().Ranks)
	// Output: ranks: [1 2]
}
