package starters_test

import (
	"fmt"

	"github.com/bout-arena/bout/starters"
)

func ExampleLanguages() {
	fmt.Println(starters.Languages())
	// Output: [python javascript go java cpp]
}
