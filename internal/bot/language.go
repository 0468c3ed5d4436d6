package bot

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/suggest"
)

// language knows how to build and start a bot from its main file.
type language struct {
	name       string
	extensions []string
	// defaultMain is for a manifest that names no main file.
	defaultMain string
	launch      func(main string) game.Launch
}

var languages = []language{
	{"python", []string{".py"}, "bot.py", interpreted("python3")},
	{"javascript", []string{".js", ".mjs", ".cjs"}, "bot.js", interpreted("node")},
}

func interpreted(interpreter string) func(string) game.Launch {
	return func(main string) game.Launch { return game.Launch{Run: []string{interpreter, main}} }
}

func languageOfFile(path string) *language {
	for i, lang := range languages {
		if slices.Contains(lang.extensions, strings.ToLower(filepath.Ext(path))) {
			return &languages[i]
		}
	}
	return nil
}

func languageNamed(name string) (*language, error) {
	var known []string
	for i, lang := range languages {
		if strings.EqualFold(lang.name, name) {
			return &languages[i], nil
		}
		known = append(known, lang.name)
	}
	return nil, suggest.Unknown("language", name, known)
}
