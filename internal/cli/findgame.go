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
		return g, checkPresets(g)
	}
	if _, absent := os.Stat(name); absent == nil || strings.ContainsAny(name, `:./\=`) {
		err = fmt.Errorf("%w\nthat looks like a bot or a file; the game's name comes first", err)
	}
	return nil, usage(err)
}

// checkPresets refuses a preset that breaks its own tags, as when a new rule has been given no value.
// Its matches would play, but no worker could take them and no replay of them would verify.
func checkPresets(g *engine.Game) (err error) {
	defer engine.Recover(&err)
	for _, preset := range g.Presets {
		rules, err := g.Rules(preset)
		if err != nil {
			return err
		}
		data, err := rules.JSON()
		if err == nil {
			err = rules.Merge(data)
		}
		if err != nil {
			return fmt.Errorf("the preset %s of %s is broken: %w; mend it in the game's source, and build again", preset, g.Name, err)
		}
	}
	return nil
}
