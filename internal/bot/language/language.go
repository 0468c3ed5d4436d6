// Package language builds and starts a bot with its language's own tools. Where it must know something
// about the source, such as which file has the entry point, it asks those tools.
package language

import (
	"path"
	"slices"
	"strings"

	"github.com/bout-arena/bout/internal/bot/fileset"
	"github.com/bout-arena/bout/internal/text/suggest"
)

// Language is a way to write a bot.
type Language struct {
	Name       string
	Extensions []string
	// Compiled means that Build writes files, and so needs a copy of the bot.
	Compiled bool
	// Incremental means that Build gains from finding StateDir as the last build of the same bot left it.
	Incremental bool
	// Programs are those without which no such bot plays, and Helpers any others that its build may start.
	Programs, Helpers []string
	// OpenEnded means that the build runs the project's own logic, which may start any program and read
	// any variable. Otherwise Variables has the prefixes of those that it reads.
	OpenEnded bool
	Variables []string
	// Build builds the bot, and returns the command that starts it.
	Build func(w *Workspace) (Program, error)

	aliases []string
	// interpreter is the command that runs a file as it is, if there is one.
	interpreter []string
	// outside names the files and folders around the bot's that its build uses. It may be nil.
	outside func(w *Workspace) []string
}

var all = []*Language{Python, JavaScript, Go, Java, Cpp, TypeScript, Rust, CSharp, jar}

// OfFile returns a file's language by its extension, or nil.
func OfFile(name string) *Language {
	for _, lang := range all {
		if slices.Contains(lang.Extensions, fileset.Ext(name)) {
			return lang
		}
	}
	return nil
}

// Named returns the language with a name or alias, in any letter case.
func Named(name string) (*Language, error) {
	var known []string
	for _, lang := range all {
		if lower := strings.ToLower(strings.TrimSpace(name)); lang.Name == lower || slices.Contains(lang.aliases, lower) {
			return lang, nil
		}
		known = append(known, lang.Name)
	}
	return nil, suggest.Unknown("language", name, known)
}

// Interpreter returns the command that runs a file of a language that is not Compiled.
func (l *Language) Interpreter(main string) []string {
	return slices.Concat(l.interpreter, Arguments(main))
}

// Outside asks the language's tool which files and folders around the workspace the build uses, and
// returns their absolute paths. It writes nothing. What the tool cannot say is left for the build to report.
func (l *Language) Outside(w *Workspace) []string {
	if l.outside == nil {
		return nil
	}
	return l.outside(w)
}

// Arguments writes names so that none is taken for an option.
func Arguments(names ...string) []string {
	words := make([]string, len(names))
	for i, name := range names {
		if words[i] = name; strings.HasPrefix(name, "-") || strings.HasPrefix(name, "@") {
			words[i] = "./" + name
		}
	}
	return words
}

func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

// filter returns the items for which keep is true, in a new slice.
func filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

// prefer narrows the items by each test in turn that any of them passes.
func prefer[T any](items []T, tests ...func(T) bool) []T {
	for _, test := range tests {
		if kept := filter(items, test); len(kept) > 0 {
			items = kept
		}
	}
	return items
}

// without returns the names that are not among others.
func without(names, others []string) []string {
	return filter(names, func(name string) bool { return !slices.Contains(others, name) })
}
