// Package newgame writes what `bout new-game` does: a Go module, or a game's folder in Python or TypeScript.
//
// The module is template/, which is compiled and tested in place, with its game renamed. A folder is
// folder/common and the language's own part of folder/, which hold the same game.
package newgame

import (
	"cmp"
	"embed"
	"fmt"
	"go/format"
	"io/fs"
	"path"
	"strings"

	"github.com/bout-arena/bout/internal/text/program"
	"github.com/bout-arena/bout/internal/viewer"
)

//go:embed all:template
var template embed.FS

// Where the template's game is, and strings in it that are replaced when it is written.
const (
	templateGame     = "mygame"
	templateDir      = "template/games/" + templateGame
	templateModule   = program.Module + "/internal/scaffold/newgame/template"
	templateContract = "../../../../../viewer/static/contract.d.ts"
)

// Module is a game's module that is ready to be written.
type Module struct {
	// Path is the module's, and Program the name that go build gives its binary.
	Path, Program string
	// GameDir is the folder of the game's package.
	GameDir string

	game   string
	origin *Origin
	files
}

// New assembles the module of a game, whose name has passed CheckName. modulePath may be empty.
func New(name, modulePath string, origin *Origin) (*Module, error) {
	modulePath = cmp.Or(modulePath, "example.com/"+name)
	if err := CheckModulePath(modulePath); err != nil {
		return nil, err
	}
	m := &Module{Path: modulePath, Program: programOf(modulePath), GameDir: "games/" + name, game: name, origin: origin, files: files{}}
	m.files[m.GameDir+"/contract.d.ts"] = []byte(viewer.Contract)
	var err error
	if m.files["go.mod"], err = origin.modFileFor(modulePath); err != nil {
		return nil, fmt.Errorf("write go.mod: %w", err)
	}
	m.files["go.sum"] = origin.sumFile()
	return m, m.addTemplate(name)
}

func (m *Module) addTemplate(name string) error {
	// The first pair that matches wins, so the binary's name comes before the game's.
	rename := strings.NewReplacer(
		templateModule, m.Path,
		templateContract, "./contract.d.ts",
		"./"+templateGame, "./"+m.Program,
		"\n/"+templateGame, "\n/"+m.Program,
		"\n"+templateGame+" rules", "\n"+m.Program+" rules",
		"Command "+templateGame, "Command "+m.Program,
		templateGame, name,
		capitalise(templateGame), capitalise(name),
	)
	return fs.WalkDir(template, "template", func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := template.ReadFile(file)
		if err != nil {
			return err
		}
		target, content := strings.Replace(strings.TrimPrefix(file, "template/"), templateGame, name, 1), []byte(rename.Replace(string(text)))
		// The imports' order depends on the module's path.
		if path.Ext(target) == ".go" {
			content, err = format.Source(content)
		}
		m.files[target] = content
		return err
	})
}

func capitalise(name string) string { return strings.ToUpper(name[:1]) + name[1:] }
