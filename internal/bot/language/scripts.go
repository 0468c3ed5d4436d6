package language

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/bot/fileset"
)

var python = &Language{
	Name: "python", aliases: []string{"python3", "py"}, Extensions: []string{".py"},
	Launch: interpreted("python3"),
}

var javascript = &Language{
	Name: "javascript", aliases: []string{"js", "node", "nodejs"}, Extensions: []string{".js", ".mjs", ".cjs"},
	Launch: interpreted("node"),
}

// These lead back to the table of languages, so they cannot be part of its initialisation.
func init() {
	python.uses, javascript.uses, golang.uses, java.uses, cpp.uses, jar.uses = pythonUses, javascriptUses, goUses, javaUses, cppUses, jarUses
}

func interpreted(interpreter string) func(*fileset.Set, string) game.Launch {
	return func(_ *fileset.Set, main string) game.Launch {
		return game.Launch{Run: append([]string{interpreter}, Arguments(main)...)}
	}
}

var (
	pythonImport = pattern(`(?m)(?:^|[;:\x{feff}])[ \t]*(?:from[ \t]+([\pL\pN_.]+)[ \t]+)?import[ \t]*(\([^)]*\)|(?:\\\r?\n|[^\n#;])*)`)
	// pythonLoad is an import by a call, whose module may be known only in part.
	pythonLoad = pattern(`(?:import_module|__import__)\(\s*f?["']([\pL\pN_.]+)`)
	dottedName = pattern(`[\pL_][\pL\pN_.]*`)
)

func pythonUses(g *gatherer, name string, text []byte) (names []string) {
	g.followSysPath(name, text)
	for _, match := range pythonImport().FindAllSubmatch(text, -1) {
		from := string(match[1])
		roots := g.roots
		if dots := len(from) - len(strings.TrimLeft(from, ".")); dots > 0 {
			roots = []string{path.Join(name, strings.Repeat("../", dots))}
		}
		names = append(names, g.pythonModule(roots, from)...)
		for _, imported := range dottedName().FindAll(match[2], -1) {
			names = append(names, g.pythonModule(roots, from+"."+string(imported))...)
		}
	}
	for _, match := range pythonLoad().FindAllSubmatch(text, -1) {
		names = append(names, g.pythonModule(g.roots, string(match[1]))...)
	}
	return names
}

// followSysPath takes the folders that a file adds to sys.path as places to import from.
func (g *gatherer) followSysPath(name string, text []byte) {
	for line := range bytes.Lines(text) {
		if !bytes.Contains(line, []byte("sys.path")) {
			continue
		}
		// The first dirname or parent gives the file's own folder.
		ups := max(0, bytes.Count(line, []byte("dirname("))+bytes.Count(line, []byte(".parent"))-1)
		if bytes.Contains(line, []byte(".parents[1]")) {
			ups++
		}
		root := path.Join(path.Dir(name), strings.Repeat("../", ups))
		for _, word := range quotedWords(line) {
			root = path.Join(root, word)
		}
		if g.isFolder(root) && !slices.Contains(g.roots, root) {
			g.roots = append(g.roots, root)
		}
	}
}

// pythonModule lists the files along a dotted name. A package is taken with all its modules, which it may load by name.
func (g *gatherer) pythonModule(roots []string, module string) (names []string) {
	for _, place := range roots {
		for part := range strings.FieldsFuncSeq(module, func(r rune) bool { return r == '.' }) {
			for _, library := range g.list(place, ".so", ".pyd") {
				if strings.HasPrefix(path.Base(library), part+".") {
					names = append(names, library)
				}
			}
			place = path.Join(place, part)
			names = append(names, g.existing(place+".py")...)
			if !g.isFolder(place) {
				break
			}
			if g.isFile(path.Join(place, "__init__.py")) {
				names = append(names, g.list(place, ".py")...)
			}
		}
	}
	return names
}

var relativeModule = pattern("(?:require\\s*\\(|import\\s*\\(?|from)\\s*[\"'`](\\.[^\"'`\\n]*)")

func javascriptUses(g *gatherer, name string, text []byte) (names []string) {
	for _, match := range relativeModule().FindAllSubmatch(text, -1) {
		module := path.Join(path.Dir(name), string(match[1]))
		names = append(names, g.existing(module, module+".js", module+".json", module+".node", module+"/index.js")...)
	}
	// It says whether .js files are ES modules.
	if manifest := g.above(path.Dir(name), "package.json"); manifest != "" && bytes.Contains(g.files.Text(manifest), []byte(`"type"`)) {
		names = append(names, manifest)
	}
	return names
}
