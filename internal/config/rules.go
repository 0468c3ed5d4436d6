package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/fileio"
	"github.com/bout-arena/bout/internal/text/suggest"
)

// RuleChoice is how a user asks for rules. Each field overrides those before it.
type RuleChoice struct {
	Preset string
	// File is the path of a TOML or JSON file.
	File string
	// Settings are KEY=VALUE.
	Settings []string
	// Map is a path, or the name of a map that ships with the game.
	Map string
}

// Resolve returns the rules that were asked for.
func (c RuleChoice) Resolve(g *engine.Game) (*engine.Rules, error) {
	rules, err := g.Rules(c.Preset)
	if err != nil {
		return nil, err
	}
	if c.File != "" {
		if err := Read(c.File, rules.Merge); err != nil {
			return nil, err
		}
	}
	for _, setting := range c.Settings {
		data, err := Assignment(setting)
		if err == nil {
			err = rules.Merge(data)
		}
		if err != nil {
			return nil, fmt.Errorf("--set: %w", err)
		}
	}
	if c.Map != "" {
		if err := setMap(rules, c.Map); err != nil {
			return nil, err
		}
	}
	return rules, nil
}

func setMap(rules *engine.Rules, name string) error {
	g := rules.Game
	if !rules.TakesMap() {
		return fmt.Errorf("%s has no maps; leave out --map", g.Name)
	}
	var text []byte
	info, err := os.Stat(name)
	switch {
	case (err != nil || info.IsDir()) && slices.Contains(g.Maps(), name):
		text, err = g.Map(name)
	case errors.Is(err, fs.ErrNotExist):
		err = fmt.Errorf("--map %q is neither a file nor a shipped map%s", name, suggest.Hint(name, g.Maps()))
	default:
		text, err = fileio.ReadText(name)
	}
	if err != nil {
		return err
	}
	if err := rules.SetMap(string(text)); err != nil {
		return fmt.Errorf("map %s: %w", name, err)
	}
	return nil
}
