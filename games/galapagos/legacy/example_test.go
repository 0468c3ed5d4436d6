package legacy_test

import (
	"fmt"

	"github.com/bout-arena/bout/games/galapagos/legacy"
)

// The contest's bots connect over TCP, so each is started with arguments that name its port.
func ExampleAdapter() {
	adapter := legacy.Adapter()
	fmt.Println(adapter.Preset, adapter.Args(19000))
	// Output: original [127.0.0.1:19000 1]
}
