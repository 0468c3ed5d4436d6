package language

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/bot/fileset"
)

var (
	cppSources = []string{".cpp", ".cc", ".cxx", ".c++"}
	headers    = []string{".h", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".ipp", ".tpp"}
	// includeFolders are searched for headers, if the bot has them.
	includeFolders = []string{".", "include", "src"}

	cppMain    = pattern(`\b(?:int|auto|signed|int32_t)\s+main\s*\(`)
	cppInclude = pattern(`(?m)^\x{feff}?[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)`)
)

var cpp = &Language{
	Name: "cpp", aliases: []string{"c++", "cxx"}, Extensions: cppSources,
	Compiled: true, Launch: cppLaunch, starts: cppStarts,
}

func cppStarts(text []byte) bool {
	return bytes.Contains(text, []byte("main")) && cppMain().Match(bareCode(text))
}

func cppLaunch(files *fileset.Set, main string) game.Launch {
	sources := withoutRivals(files, main, files.Names(cppSources...), cppStarts)
	// A source that another includes is compiled as part of that one.
	for _, name := range files.Names(slices.Concat(cppSources, headers)...) {
		for _, included := range includes(files.Text(name)) {
			sources = slices.DeleteFunc(sources, func(source string) bool { return source != main && source == path.Join(path.Dir(name), included) })
		}
	}
	// Compilers that predate the name c++20 know this one.
	compile := []string{"g++", "-std=gnu++2a", "-O2", "-pthread", "-o", product}
	for _, folder := range includeFolders {
		compile = append(compile, "-I"+folder)
	}
	return game.Launch{Build: [][]string{slices.Concat(compile, []string{"-x", "c++"}, Arguments(sources...))}, Run: []string{"./" + product}}
}

func includes(text []byte) (names []string) {
	for line := range bytes.Lines(text) {
		if bytes.Contains(line, []byte("include")) {
			if match := cppInclude().FindSubmatch(line); match != nil {
				names = append(names, string(match[1]))
			}
		}
	}
	return names
}

func cppUses(g *gatherer, name string, text []byte) (names []string) {
	for _, included := range includes(text) {
		for _, folder := range append([]string{path.Dir(name)}, includeFolders...) {
			if candidate := path.Join(folder, included); g.isFile(candidate) && !fileset.IsProgram(fileset.Start(g.files.Path(candidate), 8)) {
				names = append(names, candidate)
				break
			}
		}
	}
	// What a header declares is defined in the source of the same name.
	if slices.Contains(headers, fileset.Ext(name)) {
		for _, extension := range cppSources {
			if source := strings.TrimSuffix(name, path.Ext(name)) + extension; g.isFile(source) && !cppStarts(g.files.Text(source)) {
				names = append(names, source)
			}
		}
	}
	return names
}
