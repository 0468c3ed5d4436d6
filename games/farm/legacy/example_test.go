package legacy_test

import (
	"fmt"
	"testing/fstest"

	"github.com/bout-arena/bout/games/farm/legacy"
)

// The adapter recognises a folder that was made from the contest's starter pack, and says how to start it.
func ExampleAdapter() {
	launch, err := legacy.Adapter().Detect(fstest.MapFS{"bot.py": {}, "resources/mm27.properties": {}})
	if err != nil {
		panic(err)
	}
	fmt.Println(launch.Run)
	// Output: [python3 -u -B bot.py]
}
