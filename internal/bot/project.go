package bot

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bout-arena/bout/internal/bot/fileset"
	"github.com/bout-arena/bout/internal/bot/language"
	"github.com/bout-arena/bout/internal/config"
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
}

// readOpen reads the keys that matter here of a file that may have any others.
func readOpen(file string, into any) error {
	return config.Read(file, func(data []byte) error { return json.Unmarshal(data, into) })
}

func readMechMania(s *Source, files *fileset.Set, name string) error {
	var mm struct{ Build, Run string }
	if err := readOpen(files.Path(name), &mm); err != nil {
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
	if err := readOpen(files.Path(name), &cargo); err != nil {
		return err
	}
	program := cargo.Package.Name
	if len(cargo.Bin) > 0 && !slices.ContainsFunc(cargo.Bin, func(bin struct{ Name string }) bool { return bin.Name == program }) {
		program = cargo.Bin[0].Name
	}
	if program = cmp.Or(cargo.Package.DefaultRun, program); program != "" {
		s.Launch.Build = [][]string{{"cargo", "build", "--release", "--quiet", "--target-dir", "target", "--bin", program}}
		s.Launch.Run = []string{"./target/release/" + program}
	}
	return nil
}

func readPackage(s *Source, files *fileset.Set, name string) error {
	var p struct {
		Main    string
		Scripts struct{ Build, Start string }
	}
	if err := readOpen(files.Path(name), &p); err != nil {
		return err
	}
	main := path.Clean(p.Main)
	switch start := shellCommands(p.Scripts.Start); {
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
	}
	return nil
}

// madeProgram stands in a command for the program that its build turns out to make.
const madeProgram = "\x01program"

func readMakefile(s *Source, files *fileset.Set, name string) error {
	script := slices.IndexFunc(runScripts, files.Has)
	switch {
	case script >= 0:
		s.Launch.Run = []string{"./" + runScripts[script]}
	case len(files.Names(".c", ".cc", ".cpp", ".cxx")) == 0 && len(language.Entries(files)) > 0:
		return nil // In other languages a Makefile is for chores, such as tests.
	default:
		s.Launch.Run = []string{madeProgram}
	}
	s.Launch.Build = [][]string{{"make", "-f", name}}
	return nil
}

var runScripts = []string{"run", "run.sh"}

// findMade returns the command for the program that make has left in dir, which began with files.
func findMade(files *fileset.Set, dir string, build []string) ([]string, error) {
	var made []string
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && !files.Has(name) && isProgramFile(filepath.Join(dir, name)) {
			made = append(made, name)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if program := likeliest(fileset.New(dir), made); program != "" {
		return []string{"./" + program}, nil
	}
	makefile := files.Text(build[len(build)-1])
	if bytes.HasPrefix(makefile, []byte("run:")) || bytes.Contains(makefile, []byte("\nrun:")) {
		return slices.Concat(build, []string{"--silent", "run"}), nil
	}
	return nil, fmt.Errorf("it is not clear which program is the bot: make made %s.\nSay so in a file %s beside the Makefile, such as:\n\n    build = \"make\"\n    run = %q",
		listed(made), manifestName, "./"+append(made, "bot")[0])
}

// isProgramFile tells a program or a script from an object file or a library.
func isProgramFile(file string) bool {
	switch fileset.Ext(file) {
	case ".exe":
		return true
	case ".o", ".so", ".dylib":
		return false
	}
	return !strings.Contains(filepath.Base(file), ".so.") && fileset.IsProgram(fileset.Start(file, 8))
}
