package language

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/bot/fileset"
)

var golang = &Language{
	Name: "go", aliases: []string{"golang"}, Extensions: []string{".go"},
	Compiled: true, BuildEnv: []string{"GOTOOLCHAIN=local", "GOWORK=off"}, Launch: goLaunch, starts: goStarts,
}

var (
	goMain    = pattern(`(?m)^func\s+main\s*\(`)
	goPackage = pattern(`(?m)^\x{feff}?package\s+main\b`)
	goIgnored = pattern(`(?m)^//go:build\s+ignore\b`)
	goModule  = pattern(`(?m)^\s*module\s+"?([^\s"]+)`)
	goReplace = pattern(`(?m)^\s*(?:replace\s+)?(\S+)(?:\s+v\S+)?\s*=>\s*"?(\.\.?/[^\s"]*|\.\.)`)
	goEmbed   = pattern(`(?m)^//go:embed\s+(.*)`)
)

func goStarts(text []byte) bool { return goPackage().Match(text) && goMain().Match(text) }

func goLaunch(files *fileset.Set, main string) game.Launch {
	all := slices.DeleteFunc(files.Names(".go"), func(name string) bool {
		return path.Dir(name) != path.Dir(main) || name != main && !isGoSource(name)
	})
	targets := withoutRivals(files, main, slices.Clone(all), goStarts)
	inModule := slices.ContainsFunc(files.Names(".mod"), func(name string) bool { return strings.TrimLeft(name, "./") == "go.mod" })
	// Only a package has its build constraints honoured; only a list of files builds with no module.
	if inModule && len(targets) == len(all) && !goIgnored().Match(files.Text(main)) {
		targets = []string{path.Dir(main)}
	}
	build := []string{"go", "build", "-trimpath", "-buildvcs=false", "-o", product}
	for _, target := range targets {
		build = append(build, "./"+target)
	}
	return game.Launch{Build: [][]string{build}, Run: []string{"./" + product}}
}

func isGoSource(name string) bool {
	return !strings.HasSuffix(name, "_test.go") && !strings.HasPrefix(path.Base(name), "_")
}

func goUses(g *gatherer, name string, text []byte) (names []string) {
	dir := path.Dir(name)
	if goPackage().Match(text) {
		names = g.providers(name, text, g.goSources(dir, ".go"), goDeclarations)
	}
	for _, match := range goEmbed().FindAllSubmatch(text, -1) {
		for glob := range strings.FieldsSeq(string(match[1])) {
			found, _ := fs.Glob(os.DirFS(g.files.Path(dir)), strings.TrimPrefix(strings.Trim(glob, "\"`"), "all:"))
			for _, embedded := range found {
				names = append(names, path.Join(dir, embedded))
			}
		}
	}
	file, _ := parser.ParseFile(token.NewFileSet(), "", text, parser.ImportsOnly|parser.SkipObjectResolution)
	modFile := g.above(g.roots[0], "go.mod")
	if file == nil || modFile == "" {
		return names
	}
	// A module matters if it is the bot's own, or if the bot imports more than the standard library.
	needed := path.Dir(modFile) == g.roots[0]
	modules := g.localModules(modFile)
	for _, spec := range file.Imports {
		imported := strings.Trim(spec.Path.Value, "\"`")
		first, _, _ := strings.Cut(imported, "/")
		needed = needed || strings.Contains(first, ".")
		for _, module := range modules {
			if rest, ok := strings.CutPrefix(imported+"/", module.path+"/"); ok {
				needed = true
				names = append(names, g.goSources(path.Join(module.dir, rest), ".go", ".s", ".c", ".h")...)
			}
		}
	}
	if needed {
		for _, module := range modules {
			names = append(names, path.Join(module.dir, "go.mod"), path.Join(module.dir, "go.sum"))
		}
		names = append(names, path.Join(modFile, "../vendor"))
	}
	return names
}

func (g *gatherer) goSources(dir string, extensions ...string) []string {
	return slices.DeleteFunc(g.list(dir, extensions...), func(name string) bool { return !isGoSource(name) })
}

type localModule struct{ path, dir string }

// localModules lists a module and those that it replaces with folders, unless it has vendored them.
func (g *gatherer) localModules(modFile string) (modules []localModule) {
	text, root := g.files.Text(modFile), path.Dir(modFile)
	if match := goModule().FindSubmatch(text); match != nil {
		modules = append(modules, localModule{string(match[1]), root})
	}
	if !g.isFolder(path.Join(root, "vendor")) {
		for _, match := range goReplace().FindAllSubmatch(text, -1) {
			modules = append(modules, localModule{string(match[1]), path.Join(root, string(match[2]))})
		}
	}
	return modules
}

func goDeclarations(text []byte) (d declarations) {
	// A file with a mistake still yields what precedes it, and the compiler will report the rest.
	file, _ := parser.ParseFile(token.NewFileSet(), "", text, parser.SkipObjectResolution)
	if file == nil || file.Name.Name != "main" {
		return d
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.File, *ast.GenDecl:
			return true
		case *ast.TypeSpec:
			d.names = append(d.names, node.Name.Name)
		case *ast.ValueSpec:
			for _, name := range node.Names {
				d.names = append(d.names, name.Name)
			}
		case *ast.FuncDecl:
			name := node.Name.Name
			if node.Recv != nil && len(node.Recv.List) > 0 {
				// Positions count from 1 in a set of one file.
				receiver := string(identifier().Find(text[min(int(node.Recv.List[0].Type.Pos())-1, len(text)):]))
				d.extends, name = append(d.extends, receiver), receiver+"."+name
			}
			d.names = append(d.names, name)
		}
		return false
	})
	d.names = slices.DeleteFunc(d.names, func(name string) bool { return name == "_" || name == "init" })
	return d
}
