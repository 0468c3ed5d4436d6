// Package starters writes the starter bots of `bout new`.
//
// A starter has three parts. The protocol and Sim files are the same for every game, and come from kits/.
// The types are generated from the game's Go types. The bot file comes from starter/ in the game's
// Files, under the base name that it has in the kit, and its parameters from starter/params.toml. A game
// that has no such bot gets the kit's, which passes.
package starters

import (
	"bytes"
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/schema"
	"github.com/bout-arena/bout/internal/text/plain"
	"github.com/bout-arena/bout/internal/text/program"
	"github.com/bout-arena/bout/internal/text/suggest"
)

//go:embed all:kits
var kits embed.FS

// language describes a kit. Its exported fields are for the templates.
type language struct {
	Name, Title, Needs        string
	Bot, Types, Protocol, Sim string
	// Print and Random say how a bot logs, and where it gets numbers that follow from its seed.
	Print, Random string
	// OtherFiles are those that the README lists after the three parts.
	OtherFiles []fileNote

	aliases []string
	// reservedTypes are avoided in this language, as well as those that are in all.
	reservedTypes []string
	generate      func(*source, *schema.Model)
}

type fileNote struct{ Name, About string }

var languages = []language{
	{
		Name: "python", Title: "Python", Needs: "Python 3.9 or later", Bot: "bot.py", Types: "game.py", Protocol: "protocol.py", Sim: "sim.py",
		Print: "`print`", Random: "`random` or `numpy.random`", aliases: []string{"py", "python3"}, generate: pythonTypes,
	},
	{
		Name: "javascript", Title: "JavaScript", Needs: "Node 18 or later", Bot: "bot.js", Types: "game.js", Protocol: "protocol.js", Sim: "sim.js",
		Print: "`console.log`", Random: "`Math.random`", aliases: []string{"js", "node"}, generate: javascriptTypes,
	},
	{
		Name: "go", Title: "Go", Needs: "Go 1.21 or later", Bot: "bot.go", Types: "game.go", Protocol: "protocol.go", Sim: "sim.go",
		Print: "`fmt.Println`", Random: "`setup.Rand`", aliases: []string{"golang"}, reservedTypes: []string{"Sim", "NewSim", "SimAnswer", "SimPlayout", "SimPlayouts"}, generate: goTypes,
	},
	{
		Name: "java", Title: "Java", Needs: "JDK 11 or later", Bot: "Bot.java", Types: "bout/Game.java", Protocol: "bout/Protocol.java", Sim: "bout/Sim.java",
		Print: "`System.out.println`", Random: "`setup.random`", generate: javaTypes,
	},
	{
		Name: "cpp", Title: "C++", Needs: "a compiler for C++17 or later", Bot: "bot.cpp", Types: "game.hpp", Protocol: "protocol.hpp", Sim: "sim.hpp",
		Print: "`printf` or `std::cout`", Random: "`std::rand`, or a generator seeded with `setup.seed`",
		aliases: []string{"c++", "cxx"}, reservedTypes: []string{"Sim"}, generate: cppTypes,
	},
	{
		Name: "rust", Title: "Rust", Needs: "Rust 1.63 or later", Bot: "src/main.rs", Types: "src/game.rs", Protocol: "src/protocol.rs", Sim: "src/protocol/sim.rs",
		Print: "`println!` or `dbg!`", Random: "`setup.rng`, and prefer `BTreeMap` to `HashMap`, whose order is random",
		OtherFiles: []fileNote{
			{"src/json.rs", "Reads and writes JSON, so that the bot needs no crate."},
			{"Cargo.toml", "The Cargo package."},
		},
		aliases: []string{"rs"}, reservedTypes: rustReservedTypes, generate: rustTypes,
	},
	{
		Name: "typescript", Title: "TypeScript", Needs: "Node 22.18 or later (or Node 18 with `tsc` 5.7 or later)",
		Bot: "bot.ts", Types: "game.ts", Protocol: "protocol.ts", Sim: "sim.ts", Print: "`console.log`", Random: "`Math.random`",
		OtherFiles: []fileNote{{"tsconfig.json", "For your editor and `tsc`. Import your own files by their `.ts` names."}},
		aliases:    []string{"ts"}, generate: typescriptTypes,
	},
	{
		Name: "csharp", Title: "C#", Needs: ".NET SDK 8 or later", Bot: "Bot.cs", Types: "Game.cs", Protocol: "Protocol.cs", Sim: "Sim.cs",
		Print: "`Console.WriteLine`", Random: "`setup.Random`",
		OtherFiles: []fileNote{{"Bot.csproj", "The project. Every `.cs` file in the folder is part of it."}},
		aliases:    []string{"c#", "cs"}, reservedTypes: slices.Concat(csharpReservedTypes, []string{"Sim"}), generate: csharpTypes,
	},
}

// Languages lists the languages that have a starter.
func Languages() []string {
	names := make([]string, len(languages))
	for i, lang := range languages {
		names[i] = lang.Name
	}
	return names
}

// Title returns the usual spelling of one of Languages, such as "C++".
func Title(name string) string {
	return languages[slices.Index(Languages(), name)].Title
}

// Starter is a bot that is ready to be written.
type Starter struct {
	// Language is one of Languages, and Main the file that the author edits.
	Language, Main string

	game *engine.Game
	// gameArg stands for the game in a command that is run in the bot's folder.
	gameArg string
	// files holds the contents, by slash-separated path.
	files map[string][]byte
}

// ErrLanguage is wrapped by the error for a language that has no starter.
var ErrLanguage = errors.New("no starter")

// New assembles a game's starter in a language, which may go by a usual short name such as "js".
// Its README supposes that a game's folder will be beside the bot's.
func New(g *engine.Game, languageName string) (*Starter, error) {
	if g.Dir != "" {
		return assemble(g, languageName, "../"+g.Name)
	}
	return assemble(g, languageName, g.Name)
}

// NewIn is New for a starter that is to be written into dir, on this machine.
func NewIn(g *engine.Game, languageName, dir string) (*Starter, error) {
	return assemble(g, languageName, plain.ShellWord(g.NameFrom(dir)))
}

func assemble(g *engine.Game, languageName, gameArg string) (*Starter, error) {
	lower := strings.ToLower(languageName)
	at := slices.IndexFunc(languages, func(l language) bool { return l.Name == lower || slices.Contains(l.aliases, lower) })
	if at < 0 {
		return nil, fmt.Errorf("%w: %w", ErrLanguage, suggest.Unknown("language", languageName, Languages()))
	}
	lang := &languages[at]
	s := &Starter{Language: lang.Name, Main: lang.Bot, game: g, gameArg: gameArg, files: map[string][]byte{}}
	own, err := fs.ReadFile(g.Files, lang.strategyFile())
	var params []byte
	if err == nil {
		params, err = fs.ReadFile(g.Files, "starter/params.toml")
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, kit := range []string{"kits/common", path.Join("kits", lang.Name)} {
		if err := s.addKit(kit, lang, string(params)); err != nil {
			return nil, err
		}
	}
	if own != nil {
		s.files[lang.Bot] = own
	}
	model, err := g.Schema()
	if err != nil {
		return nil, err
	}
	types := &source{about: fmt.Sprintf("The types of %s, version %d, as written by %s new.", g.Name, g.Version, program.Name()), game: g.Name}
	lang.generate(types, model.Avoiding(slices.Concat(reservedTypes, lang.reservedTypes)...))
	s.files[lang.Types] = types.Bytes()
	return s, types.err
}

// programPlaceholder stands for the binary's name in a kit's source files, which must compile as they
// are and so cannot be templates.
const programPlaceholder = "@PROGRAM@"

func (s *Starter) addKit(kit string, lang *language, params string) error {
	return fs.WalkDir(kits, kit, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		name, isTemplate := strings.CutSuffix(strings.TrimPrefix(file, kit+"/"), ".tmpl")
		if !isTemplate {
			text, err := kits.ReadFile(file)
			s.files[name] = bytes.ReplaceAll(text, []byte(programPlaceholder), []byte(program.Name()))
			return err
		}
		var filled bytes.Buffer
		err = template.Must(template.ParseFS(kits, file)).Execute(&filled, struct {
			*language
			Program, Game, GameArg, Opponents, Params string
		}{lang, program.Name(), s.game.Name, s.gameArg, Opponents(s.game, "."), params})
		s.files[name] = filled.Bytes()
		return err
	})
}

// Command gives a command line that plays the bot, for a shell in which dir leads to it.
func (s *Starter) Command(dir string) string {
	// Such a name could be taken for a flag, NAME=BOT or house:NAME.
	if filepath.IsLocal(dir) && (strings.HasPrefix(dir, "-") || strings.ContainsAny(dir, "=:")) {
		dir = "./" + dir
	}
	// Double quotes suit every platform's shell, unless the name holds something that they expand.
	switch {
	case strings.ContainsAny(dir, "\"$`!"):
		dir = "'" + strings.ReplaceAll(dir, "'", `'\''`) + "'"
	case strings.ContainsAny(dir, " \t'()[]{}<>&;|*?#~\\"):
		dir = `"` + dir + `"`
	}
	return fmt.Sprintf("%s play %s %s%s --view", program.Name(), s.game.Arg(), dir, Opponents(s.game, dir))
}

// Opponents fills a command's other seats with a house bot that suits a beginner, or in a game that has
// none with the bot itself. Each has a space before it.
func Opponents(g *engine.Game, self string) string {
	return strings.Repeat(" "+cmp.Or(FirstOpponent(g), self), g.DefaultSeats()-1)
}

// FirstOpponent names the house bot to begin against, with its prefix, or is "" if the game has none.
func FirstOpponent(g *engine.Game) string {
	switch house := g.HouseNames(); {
	case slices.Contains(house, "greedy"):
		return "house:greedy"
	case len(house) > 0:
		return "house:" + house[0]
	}
	return ""
}
