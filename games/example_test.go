package games_test

import (
	"fmt"

	"github.com/bout-arena/bout"
	"github.com/bout-arena/bout/games"
)

// A program's main function can add games of its own to these, or have just these as bout does.
func Example() {
	bout.Main(games.All()...)
}

func ExampleAll() {
	fmt.Println(len(games.All()), "games")
	// Output: 4 games
}
