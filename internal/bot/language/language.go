// Package language knows, for each language, which files a source file needs and how to build and start it.
package language

import (
	"path"
	"slices"
	"strings"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/bot/fileset"
	"github.com/bout-arena/bout/internal/text/suggest"
)

// product is the program that a build makes. Windows needs the extension, and no other system minds it.
const product = "bout-bot.exe"

// Language is a way to write a bot.
type Language struct {
	Name       string
	Extensions []string
	// Compiled means that Launch needs the bot's files. Others may be given an empty set.
	Compiled bool
	// BuildEnv holds variables for its builds.
	BuildEnv []string
	// Launch returns the commands for a bot of these files.
	Launch func(files *fileset.Set, main string) game.Launch

	aliases []string
	// uses names the files and folders that a source file may need. Those that do not exist do no harm.
	uses func(g *gatherer, name string, text []byte) []string
	// starts reports whether a source file has an entry point. It is nil if any file can be run.
	starts func(text []byte) bool
}

var all = []*Language{python, javascript, golang, java, cpp, jar}

// OfFile returns a file's language by its extension, or nil.
func OfFile(name string) *Language {
	for _, lang := range all {
		if slices.Contains(lang.Extensions, fileset.Ext(name)) {
			return lang
		}
	}
	return nil
}

// Named returns the language that a bout.toml names.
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

// Entries lists the files of a folder that could be a bot's main file. Jars count only where there is no source.
func Entries(files *fileset.Set) (entries []string) {
	for _, lang := range all {
		if lang != jar || len(entries) == 0 {
			entries = append(entries, lang.Entries(files)...)
		}
	}
	return entries
}

// notEntry matches the names of tests, and of files that are there for other tools.
var notEntry = pattern(`(^|/)(tests?/|vendor/|\.|test_|(setup|conftest|__init__)\.py$)|(_test|\.test|\.spec|\.config|-wrapper)\.\w+$`)

// Entries lists those in this language.
func (l *Language) Entries(files *fileset.Set) []string {
	return slices.DeleteFunc(inside(files.Names(l.Extensions...)), func(name string) bool {
		return notEntry().MatchString(name) || l.starts != nil && !l.starts(files.Text(name))
	})
}

// withoutRivals lists a program's sources: main, and those that have no entry point of their own.
func withoutRivals(files *fileset.Set, main string, sources []string, starts func([]byte) bool) []string {
	if !starts(files.Text(main)) {
		return sources
	}
	return slices.DeleteFunc(sources, func(name string) bool { return name != main && starts(files.Text(name)) })
}

func inside(names []string) []string {
	return slices.DeleteFunc(names, func(name string) bool { return strings.HasPrefix(name, "../") })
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
