package language

import (
	"bytes"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	json "github.com/go-json-experiment/json/v1"

	"github.com/bout-arena/bout/internal/bot/fileset"
)

// Go builds the main file's package. Go's own cache makes that incremental.
var Go = &Language{
	Name: "go", aliases: []string{"golang"}, Extensions: []string{".go"}, Compiled: true,
	Programs: []string{"go"}, Helpers: []string{"cc"}, Variables: []string{"GO", "CGO_", "CC", "CXX", "PKG_CONFIG"},
	Build: buildGo, outside: goOutside,
}

// goFile is what Go's parser says of a file.
type goFile struct{ inMain, hasMain, broken bool }

func parseGo(files *fileset.Set, name string) goFile {
	file, err := parser.ParseFile(token.NewFileSet(), "", files.Text(name), parser.SkipObjectResolution|parser.AllErrors)
	parsed := goFile{broken: err != nil, inMain: file.Name.Name == "main"}
	parsed.hasMain = parsed.inMain && slices.ContainsFunc(file.Decls, func(decl ast.Decl) bool {
		function, ok := decl.(*ast.FuncDecl)
		return ok && function.Recv == nil && function.Name.Name == "main"
	})
	return parsed
}

// goEntries keeps the files that have a main function, or else those in which a syntax error may hide one.
func goEntries(files *fileset.Set, names []string) (entries []string) {
	var broken []string
	for _, name := range names {
		if parsed := parseGo(files, name); parsed.hasMain {
			entries = append(entries, name)
		} else if parsed.broken && parsed.inMain {
			broken = append(broken, name)
		}
	}
	if len(entries) == 0 {
		return broken
	}
	return entries
}

func (w *Workspace) goMain() (err error) {
	if w.Main == "" {
		w.Main, err = soleEntry(w.Candidates)
	}
	return err
}

func buildGo(w *Workspace) (Program, error) {
	if err := w.goMain(); err != nil {
		return Program{}, err
	}
	dir := path.Dir(w.Main)
	inPackage := filter(w.Files.Names(".go"), func(name string) bool {
		matches, err := build.Default.MatchFile(w.Files.Path(dir), path.Base(name))
		return path.Dir(name) == dir && !strings.HasSuffix(name, "_test.go") && (matches || err != nil)
	})
	mainStarts := parseGo(w.Files, w.Main).hasMain
	sources := append([]string{w.Main}, filter(inPackage, func(name string) bool {
		parsed := parseGo(w.Files, name)
		return name != w.Main && (!parsed.hasMain || !mainStarts) && (parsed.inMain || !w.AmongOthers)
	})...)
	module, workFile := w.nearest(dir, "go.mod"), "GOWORK=off"
	compile := func(sources []string) (string, error) {
		argv, product := []string{"go", "build"}, Executable
		// Only a package has its C and assembly files built; only a list of files builds with no module.
		targets := slices.Clone(sources)
		if module != "" && len(sources) == len(inPackage) && len(without(sources, inPackage)) == 0 {
			targets = []string{dir}
		}
		for i, target := range targets {
			targets[i] = "./" + target
		}
		if root := path.Dir(module); root != "." && filepath.IsLocal(root) {
			up := strings.Repeat("../", strings.Count(root, "/")+1)
			argv, product = append(argv, "-C", "./"+root), up+product
			for i, target := range targets {
				targets[i] = "./" + path.Join(up, target)
			}
		}
		if w.AmongOthers {
			argv = append(argv, "-gcflags=-e") // so that every file with errors is named
		}
		return w.Exec(Step{Argv: slices.Concat(argv, []string{"-trimpath", "-buildvcs=false", "-o", product}, targets), Env: []string{workFile}})
	}
	if config, err := os.UserConfigDir(); err == nil {
		w.Inputs = append(w.Inputs, filepath.Join(config, "go", "env"))
	}
	optional := func(string) bool { return w.AmongOthers }
	err := w.compileLeavingOut(sources, optional, compile)
	if rejected(err) && w.nearest(dir, "go.work") != "" {
		workFile = "GOWORK="
		err = w.compileLeavingOut(sources, optional, compile)
	}
	return Program{Run: []string{"./" + Executable}}, err
}

// goPackage is what matters here of the output of `go list -json`.
type goPackage struct {
	Dir     string
	DepOnly bool
	Module  *goModule
	Error   *struct{}

	GoFiles, CgoFiles, IgnoredGoFiles, CFiles, HFiles, SFiles, EmbedFiles []string
}

type goModule struct {
	Dir, Version string
	Replace      *goModule
}

// goList describes the main package and all that it imports.
func (w *Workspace) goList(workFile string) (packages []goPackage) {
	output, _ := w.Exec(Step{Query: true, Env: []string{workFile}, Argv: []string{
		"go", "list", "-e", "-deps", "-json=Dir,DepOnly,Module,Error,GoFiles,CgoFiles,IgnoredGoFiles,CFiles,HFiles,SFiles,EmbedFiles", "./" + path.Dir(w.Main),
	}})
	for decoder := json.NewDecoder(strings.NewReader(output[max(0, strings.Index(output, "{")):])); ; {
		var p goPackage
		if decoder.Decode(&p) != nil {
			return packages
		}
		packages = append(packages, p)
	}
}

func goOutside(w *Workspace) (paths []string) {
	workFile := w.above("go.work")
	// A module that replaces nothing is complete, and `go list` would add 100 ms to each start.
	complete := w.Files.Has("go.mod") && !bytes.Contains(w.Files.Text("go.mod"), []byte("=>")) && workFile == ""
	if complete || !w.Files.Has("go.mod") && w.above("go.mod") == "" || w.goMain() != nil {
		return nil
	}
	var modules []string
	packages := w.goList("GOWORK=off")
	if workFile != "" && slices.ContainsFunc(packages, func(p goPackage) bool { return p.Error != nil }) {
		// Go reads the go.mod of every member, used or not.
		members, _ := w.query("go", "list", "-m", "-f", "{{.Dir}}")
		modules = filter(strings.Split(strings.TrimSpace(members), "\n"), filepath.IsAbs)
		packages, paths = w.goList("GOWORK="), []string{workFile, workFile + ".sum"}
	}
	needsModule := false
	for _, p := range packages {
		if p.Module == nil {
			continue
		}
		if needsModule = needsModule || p.DepOnly; p.Module.Replace != nil {
			p.Module = p.Module.Replace
		}
		if p.Module.Version != "" || p.Module.Dir == "" {
			continue // It is in the module cache, or vendored.
		}
		modules = append(modules, p.Module.Dir)
		for _, name := range slices.Concat(p.GoFiles, p.CgoFiles, p.IgnoredGoFiles, p.CFiles, p.HFiles, p.SFiles, p.EmbedFiles) {
			if !strings.HasSuffix(name, "_test.go") {
				paths = append(paths, filepath.Join(p.Dir, name))
			}
		}
	}
	if !needsModule {
		return nil
	}
	for _, dir := range modules {
		paths = append(paths, filepath.Join(dir, "go.mod"), filepath.Join(dir, "go.sum"), filepath.Join(dir, "vendor"))
	}
	return paths
}
