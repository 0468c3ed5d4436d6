// Package legacy lets bots written for MegaMinerAI 10 play Galapagos unmodified, and writes that
// contest's log format. README.md describes both.
package legacy

import (
	"strconv"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/games/galapagos"
)

// defaultGameNumber is what every match is called: each seat has its own port, so none needs another.
const defaultGameNumber = 1

// Adapter describes the contest's protocol to the platform.
func Adapter() *game.Legacy[galapagos.Rules, galapagos.View, galapagos.Action] {
	return &game.Legacy[galapagos.Rules, galapagos.View, galapagos.Action]{
		Preset: "original",
		Detect: detect,
		Args: func(port int) []string {
			return []string{"127.0.0.1:" + strconv.Itoa(port), strconv.Itoa(defaultGameNumber)}
		},
		Open:   open,
		Export: export,
	}
}
