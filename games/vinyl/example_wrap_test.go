package vinyl_test

import (
	"fmt"

	"github.com/bout-arena/bout/games/vinyl"
)

// The shorter way from near one edge of the world to near the other is across the edge.
func ExampleWrap() {
	from, to := 500.0, -500.0
	fmt.Println(vinyl.Wrap(to - from))
	// Output: 24
}
