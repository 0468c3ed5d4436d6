package settings

import (
	_ "embed"
	"io"
	"strings"
	"text/template"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/text/program"
)

//go:embed contest.toml.tmpl
var commented string

// WriteDefault writes the settings that a new contest starts with: every default, in a comment.
func WriteDefault(w io.Writer, g *engine.Game) error {
	s := defaults()
	if err := s.resolve(g, ""); err != nil {
		return err
	}
	page, err := template.New(FileName).Funcs(template.FuncMap{"join": strings.Join, "program": program.Name}).Parse(commented)
	if err != nil {
		return err
	}
	return page.Execute(w, map[string]any{"S": s, "Game": g, "Clock": s.Terms.Clock.Clock()})
}
