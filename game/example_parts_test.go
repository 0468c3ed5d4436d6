package game_test

import (
	"fmt"

	"github.com/bout-arena/bout/game"
)

func ExampleRanks() {
	scores := []int{7, 9, 9, 2}
	fmt.Println(game.Ranks(len(scores), func(a, b int) bool { return scores[a] > scores[b] }))
	// Output: [3 1 1 4]
}

func ExampleLog_Reject() {
	var log game.Log
	log.Reject(0, "plant", 2, "the tile is occupied")
	log.Reject(0, "move", game.Whole, "that is too far")
	log.Reject(1, "", game.Whole, "you miss this turn")
	for _, r := range log.Rejections {
		fmt.Println(r.Seat, r)
	}
	// Output:
	// 0 plant[2]: the tile is occupied
	// 0 move: that is too far
	// 1 you miss this turn
}

func ExampleBotFunc() {
	doubler := game.BotFunc[int, int](func(turn *game.Turn, view, into *int) error {
		turn.Logf("step %d: I see %d", turn.Step, *view)
		*into = 2 * *view
		return nil
	})
	turn, view, action := game.Turn{Step: 3, Watched: true}, 21, 0
	if err := doubler.Act(&turn, &view, &action); err != nil {
		panic(err)
	}
	fmt.Printf("%s%d\n", turn.Log, action)
	// Output:
	// step 3: I see 21
	// 42
}
