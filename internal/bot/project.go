package bot

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	json "github.com/go-json-experiment/json/v1"

	"github.com/bout-arena/bout/internal/bot/fileset"
	"github.com/bout-arena/bout/internal/bot/language"
	"github.com/bout-arena/bout/internal/config"
	"github.com/bout-arena/bout/internal/fileio"
)

// projects are other tools' files that say how a program is built and started, in order of precedence.
// read leaves the source unknown if the file does not say.
var projects = []struct {
	file string
	read func(s *Source, files *fileset.Set, name string) error
}{
	{"mm.json", readMechMania},
	{"Cargo.toml", readCargo},
	{"GNUmakefile", readMakefile},
	{"makefile", readMakefile},
	{"Makefile", readMakefile},
	{"package.json", readPackage},
	{"pyproject.toml", readPythonProject},
	{"setup.py", readPythonProject},
	{"setup.cfg", readPythonProject},
}

// readLenient reads the keys that matter here of a file that may have any others.
func readLenient(file string, into any) error {
	return config.Read(file, func(data []byte) error { return json.Unmarshal(data, into) })
}

func readMechMania(s *Source, files *fileset.Set, name string) error {
	var mm struct{ Build, Run string }
	if err := readLenient(files.Path(name), &mm); err != nil {
		return err
	}
	// Kits that need no build have one that only prints a note.
	s.Launch.Build = slices.DeleteFunc(shellCommands(mm.Build), func(argv []string) bool { return argv[0] == "echo" })
	if run := shellCommands(mm.Run); len(run) == 1 {
		s.Launch.Run = run[0]
	} else if len(run) > 1 {
		s.Launch.Run = []string{"sh", "-c", mm.Run}
	}
	return nil
}

// shellCommands splits what was written for a shell, and leaves to one what only it can do.
func shellCommands(text string) [][]string {
	all, err := splitScript(text)
	if err != nil {
		return [][]string{{"sh", "-c", text}}
	}
	return all
}

func readCargo(s *Source, files *fileset.Set, name string) error {
	var cargo struct {
		Package struct {
			Name       string
			DefaultRun string `json:"default-run"`
		}
		Bin []struct{ Name string }
	}
	if err := readLenient(files.Path(name), &cargo); err != nil {
		return err
	}
	program := cargo.Package.Name
	// A workspace may hold only the libraries of a bot in another language.
	if program == "" && len(cargo.Bin) == 0 {
		if lang := chooseLanguage(files, language.Entries(files)); lang != nil && lang != language.Rust && !slices.ContainsFunc(files.Names(".rs"), isRustProgram) {
			return nil
		}
	}
	if len(cargo.Bin) > 0 && !slices.ContainsFunc(cargo.Bin, func(bin struct{ Name string }) bool { return bin.Name == program }) {
		program = cargo.Bin[0].Name
	}
	program = cmp.Or(cargo.Package.DefaultRun, program)
	s.Launch.Build = [][]string{{"cargo", "build", "--release", "--quiet", "--target-dir", "target", "--bin", program}}
	s.Launch.Run = []string{"./target/release/" + program}
	s.recipe = recipe{project: language.Rust, nominal: true, candidates: []string{program}}
	return nil
}

func isRustProgram(name string) bool {
	return path.Base(name) == "main.rs" || path.Base(path.Dir(name)) == "bin"
}

// readPythonProject starts the project's own package, if that has a __main__.py and no script has a likelier name.
func readPythonProject(s *Source, files *fileset.Set, _ string) error {
	short := language.Shortlist(language.Entries(files))
	if len(short) > 0 && language.IsUsualMain(short[0]) && !strings.Contains(short[0], "/") {
		return nil
	}
	var p struct {
		Project struct{ Name string }
		Tool    struct{ Poetry struct{ Name string } }
	}
	_ = readLenient(files.Path("pyproject.toml"), &p) // Without a name, the only package is the project's.
	own := strings.NewReplacer("-", "_", ".", "_").Replace(strings.ToLower(cmp.Or(p.Project.Name, p.Tool.Poetry.Name)))
	installed := slices.ContainsFunc(files.Names(), func(name string) bool { return strings.HasSuffix(path.Dir(name), ".dist-info") })
	var mains []string
	for _, name := range language.Python.Entries(files) {
		pkg, file, _ := strings.Cut(strings.TrimPrefix(name, "src/"), "/")
		switch {
		case file != "__main__.py":
		case pkg == own:
			s.language, s.main = language.Python, name
			return nil
		case !installed:
			mains = append(mains, name)
		}
	}
	if len(mains) == 1 {
		s.language, s.main = language.Python, mains[0]
	}
	return nil
}

func readPackage(s *Source, files *fileset.Set, name string) error {
	var p struct {
		Main    string
		Scripts struct{ Build, Start string }
	}
	if err := readLenient(files.Path(name), &p); err != nil {
		return err
	}
	main := path.Clean(p.Main)
	start := shellCommands(p.Scripts.Start)
	if typed := typeScriptMain(files, start, main); typed != "" {
		s.language, s.main = language.TypeScript, typed
		return nil
	}
	switch {
	case len(start) == 1 && start[0][0] == "node":
		s.Launch.Run = start[0] // npm would add a third of a second to every start.
	case len(start) > 0:
		s.Launch.Run = []string{"npm", "start", "--silent"}
	case files.Has(main), p.Main != "" && p.Scripts.Build != "" && filepath.IsLocal(main):
		s.Launch.Run = append([]string{"node"}, language.Arguments(main)...)
	default:
		return nil
	}
	if p.Scripts.Build != "" {
		s.Launch.Build = [][]string{{"npm", "run", "build"}}
	} else if run := s.Launch.Run; files.Has("tsconfig.json") && len(run) == 2 && fileset.Ext(run[1]) == ".js" && !files.Has(path.Clean(run[1])) {
		s.Launch.Build = [][]string{{"tsc"}}
	}
	return nil
}

// typeScriptMain returns the .ts file that a package.json would hand straight to Node, which may be too old
// for it, or to a runner that is not installed. It is "" if there is none.
func typeScriptMain(files *fileset.Set, start [][]string, main string) string {
	if len(start) > 0 {
		words := slices.DeleteFunc(slices.Clone(start[0]), func(word string) bool {
			return strings.HasPrefix(word, "--experimental-") && strings.HasSuffix(word, "-types") || word == "--no-warnings"
		})
		if len(start) > 1 || len(words) != 2 {
			return ""
		}
		runner := words[0]
		isMissing := (runner == "tsx" || runner == "ts-node") && !fileio.Exists(files.Path("node_modules/"+runner))
		if runner != "node" && !isMissing {
			return ""
		}
		main = path.Clean(words[1])
	}
	if files.Has(main) && language.OfFile(main) == language.TypeScript {
		return main
	}
	return ""
}
