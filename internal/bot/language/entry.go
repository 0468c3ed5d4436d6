package language

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/bout-arena/bout/internal/bot/fileset"
)

// pattern compiles at first use, so that starting bout does not pay for it.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// notEntry matches the names of tests, of packages, and of files that are there for other tools.
var notEntry = pattern(`(^|/)(tests?/|vendor/|node_modules/|\.|test_|(setup|conftest|__init__)\.py$|build\.rs$)|(_test|\.test|\.spec|\.config|-wrapper)\.\w+$|\.d\.[cm]?ts$`)

// Entries lists the files of a folder that could be a bot's main file. Jars count only where there is no source.
func Entries(files *fileset.Set) (entries []string) {
	for _, lang := range all {
		if lang != jar || len(entries) == 0 {
			entries = append(entries, lang.Entries(files)...)
		}
	}
	return entries
}

// Entries lists those in this language.
func (l *Language) Entries(files *fileset.Set) []string {
	names := filter(files.Names(l.Extensions...), func(name string) bool { return !notEntry().MatchString(name) })
	if l == Go {
		return goEntries(files, names)
	}
	return names
}

// usualMains are the names that people give a main file, those that most often start the others first.
var usualMains = []string{"__main__", "main", "index", "run", "bot", "mybot", "my_bot"}

// IsUsualMain reports whether a file has a name such as bot.py or Main.java.
func IsUsualMain(name string) bool { return usualRank(name) >= 0 }

func usualRank(name string) int { return slices.Index(usualMains, strings.ToLower(stem(name))) }

// Shortlist keeps the entries that lie nearest the top, and of these any with a usual name, likeliest first.
func Shortlist(entries []string) []string {
	if len(entries) == 0 {
		return nil
	}
	top := depth(slices.MinFunc(entries, func(a, b string) int { return depth(a) - depth(b) }))
	entries = filter(entries, func(name string) bool { return depth(name) == top })
	if usual := filter(entries, IsUsualMain); len(usual) > 0 {
		slices.SortStableFunc(usual, func(a, b string) int { return usualRank(a) - usualRank(b) })
		return usual
	}
	return entries
}

// depth counts the folders above a file, but not those in which a main file is to be expected.
func depth(name string) int {
	if first, _, _ := strings.Cut(name, "/"); first == "src" && path.Ext(name) == ".java" || path.Dir(name) == "src" || path.Dir(path.Dir(name)) == "cmd" {
		return 0
	}
	if path.Base(name) == "__main__.py" {
		name = strings.TrimPrefix(name, "src/")
	}
	return strings.Count(name, "/")
}

// ErrNoProgram matches the error of a build whose tools found only a library.
var ErrNoProgram = errors.New("no program")

type noProgramError string

func (e noProgramError) Error() string        { return string(e) }
func (e noProgramError) Is(target error) bool { return target == ErrNoProgram }

// soleEntry returns the one entry that stands out, or an error that asks the user to name it.
func soleEntry(entries []string) (string, error) {
	if short := Shortlist(entries); len(short) == 1 {
		return short[0], nil
	}
	if len(entries) == 0 {
		return "", noProgramError(`none of its source files has a main function; write one, or give the bot's command as "run" in a bout.toml`)
	}
	return "", fmt.Errorf("it is not clear which file starts it: found %s.\nSay so in a file bout.toml in its folder, such as:\n\n    main = %q", JoinNames(entries), entries[0])
}

// JoinNames lists names for a message, cutting a long list short.
func JoinNames(names []string) string {
	const maxShown = 12
	switch {
	case len(names) == 0:
		return "nothing"
	case len(names) > maxShown:
		return fmt.Sprintf("%s and %d more", strings.Join(names[:maxShown], ", "), len(names)-maxShown)
	}
	return strings.Join(names, ", ")
}

// notSource matches the folder or file that keeps a name from being compiled: one that is hidden, or a project's tests.
var notSource = pattern(`^(?i:tests?/|(.*/)?src/tests?/|(.*/)?node_modules/)|^(.*/)?\.[^/]*`)

// sources lists the files in the bot's folder that are compiled, with the main file first if it is known.
func (w *Workspace) sources(extensions ...string) []string {
	names := filter(w.Files.Names(extensions...), func(name string) bool {
		excluded := notSource().FindString(name)
		return name != w.Main && !strings.HasPrefix(name, "../") && (excluded == "" || strings.HasPrefix(w.Main, excluded))
	})
	if w.Main != "" {
		return append([]string{w.Main}, names...)
	}
	return names
}

// outsideSources lists those that have been brought along from around the bot's folder.
func (w *Workspace) outsideSources(extensions ...string) []string {
	return filter(w.Files.Names(extensions...), func(name string) bool { return strings.HasPrefix(name, "../") })
}
