package cli

import (
	"fmt"
	"os"
	"strings"

	"github.com/bout-arena/bout/internal/engine"
)

// findGame returns the game that an argument names, if it is fit to play.
func (a *app) findGame(name string) (*engine.Game, error) {
	g, err := a.games.Find(name)
	if err == nil {
		return g, g.CheckPresets()
	}
	if _, absent := os.Stat(name); absent == nil || strings.ContainsAny(name, `:./\=`) {
		err = fmt.Errorf("%w\nthat looks like a bot or a file; the game's name comes first", err)
	}
	return nil, usage(err)
}
