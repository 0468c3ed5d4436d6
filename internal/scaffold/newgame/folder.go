package newgame

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"path"
	"strings"
	texttemplate "text/template"

	"github.com/bout-arena/bout/internal/bot/language"
	"github.com/bout-arena/bout/internal/text/program"
	"github.com/bout-arena/bout/internal/viewer"
)

//go:embed all:folder
var folders embed.FS

// kit describes a language in which a game is a folder. Its fields are for the files in folder/common.
type kit struct {
	Extension, Needs string
	// Referee and Include are those keys of game.toml, and Schemas is the command that writes the schemas.
	Referee, Include, Schemas string
	FromView, Print, Ignored  string
}

var kits = map[string]kit{
	"python": {
		Extension: "py", Needs: "Python 3.9 or later",
		Referee: `["python3", "-B", "-m", "kit"]`, Schemas: "python3 -m kit schemas",
		Include:  `["kit", "model.py", "game.py", "house.py", "encoder.py"]`,
		FromView: "from_view", Print: "`print`", Ignored: "__pycache__/",
	},
	"typescript": {
		Extension: "ts", Needs: "Node 22.18 or later (or Node 18 with `tsc` 5.7 or later)",
		Referee: `["node", "kit/start.js"]`, Schemas: "node kit/start.js schemas",
		Include:  `["kit", "model.ts", "game.ts", "house.ts", "encoder.ts", "package.json", "tsconfig.json"]`,
		FromView: "fromView", Print: "`console.log`", Ignored: "node_modules/",
	},
}

// Go is the language of a Module. The others are those of a Folder.
const Go = "go"

// Languages lists those that there is a template for, with the default first.
func Languages() []string { return []string{Go, "python", "typescript"} }

// Language returns the one of Languages that has this name or alias.
func Language(name string) (string, error) {
	named, err := language.Named(name)
	if err == nil {
		if _, ok := kits[named.Name]; ok || named.Name == Go {
			return named.Name, nil
		}
	}
	return "", fmt.Errorf("there is no template in %.40q; choose one of %s, or see docs/game-folders.md to write a referee in any language",
		name, strings.Join(Languages(), ", "))
}

// Folder is a game's folder that is ready to be written.
type Folder struct {
	files
	// RulesFile is the one that has the rules of play.
	RulesFile string
}

// NewFolder assembles the folder of a game, whose name has passed CheckName, in one of Languages other than Go.
func NewFolder(name, lang string) (*Folder, error) {
	k := kits[lang]
	f := &Folder{files{"contract.d.ts": []byte(viewer.Contract)}, "game." + k.Extension}
	rename := strings.NewReplacer(
		templateContract, "./contract.d.ts",
		"\n"+templateGame+" rules "+templateGame, "\n"+program.Command("rules ./"+name),
		`{"game":"`+templateGame+`"`, `{"game":"."`,
		templateGame, name,
		capitalise(templateGame), capitalise(name),
	)
	// It is the module's game, so all that does not depend on the language comes from there.
	for _, part := range []struct {
		source     fs.FS
		base, root string
	}{
		{template, templateDir, "rulebook.md"},
		{template, templateDir, "renderer.js"},
		{template, templateDir, "starter"},
		{template, templateDir, "testdata/traces"},
		{folders, "folder/common", "."},
		{folders, "folder/" + lang, "."},
	} {
		err := fs.WalkDir(part.source, path.Join(part.base, part.root), func(file string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			text, err := fs.ReadFile(part.source, file)
			target, isTemplate := strings.CutSuffix(strings.TrimPrefix(file, part.base+"/"), ".tmpl")
			if err == nil && isTemplate {
				text, err = k.fillIn(string(text))
			}
			f.files[target] = []byte(rename.Replace(string(text)))
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return f, nil
}

func (k kit) fillIn(text string) ([]byte, error) {
	parsed, err := texttemplate.New("").Funcs(texttemplate.FuncMap{"command": program.Command}).Parse(text)
	if err != nil {
		return nil, err
	}
	var filled bytes.Buffer
	err = parsed.Execute(&filled, k)
	return filled.Bytes(), err
}

// NextSteps lists the shell commands that show a match, once the folder is written to dir.
func (*Folder) NextSteps(dir string) []string {
	return append(enter(dir), program.Command("play . house:greedy house:random --view"))
}
