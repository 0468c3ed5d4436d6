package settings

import (
	"bytes"
	_ "embed"
	"errors"
	"io"
	"strings"
	"text/template"

	json "github.com/goccy/go-json"
	"github.com/pelletier/go-toml/v2"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/text/program"
)

//go:embed contest.toml.tmpl
var commented string

// WriteDefault writes the settings that a new contest starts with: the clock that the game suggests for
// a contest, and every default in a comment.
func WriteDefault(w io.Writer, g *engine.Game) error {
	s := defaults()
	if err := s.resolve(g, ""); err != nil {
		return err
	}
	rules, err := g.Rules(s.Preset)
	if err != nil {
		return err
	}
	suggested, err := rules.ContestClock()
	if err != nil {
		return err
	}
	changes, err := applyAsTOML(suggested.Rules, rules)
	if err != nil {
		return err
	}
	page, err := template.New(FileName).Funcs(template.FuncMap{"join": strings.Join, "program": program.Name}).Parse(commented)
	if err != nil {
		return err
	}
	return page.Execute(w, map[string]any{
		"S": s, "Game": g, "Rules": changes, "ClockRules": ClockRuleKeys(g),
		"Clock": ClockParts(rules.Clock()), "Suggested": ClockParts(suggested.Clock),
	})
}

// applyAsTOML makes changes to the rules, and returns them as lines of TOML.
func applyAsTOML(changes map[string]json.RawMessage, rules *engine.Rules) (string, error) {
	if len(changes) == 0 {
		return "", nil
	}
	data, err := json.Marshal(changes)
	if err != nil {
		return "", err
	}
	var tree map[string]any
	decoder := json.NewDecoder(bytes.NewReader(data))
	// The TOML encoder knows only the Number of encoding/json, which goccy shares.
	decoder.UseNumber()
	var lines strings.Builder
	err = errors.Join(rules.Merge(data), decoder.Decode(&tree), toml.NewEncoder(&lines).SetMarshalJSONNumbers(true).SetTablesInline(true).Encode(tree))
	return lines.String(), err
}
