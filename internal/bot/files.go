package bot

import (
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/bout-arena/bout/internal/bot/fileset"
	"github.com/bout-arena/bout/internal/bot/language"
)

// withFiles lists the bot's files. For a command it also returns a new source, whose words point into the list.
func (s *Source) withFiles() (*Source, *fileset.Set, error) {
	switch {
	case s.frozen != nil:
		return s, s.frozen.At(s.Dir), nil
	case s.form == commandLine:
		return s.commandFiles()
	}
	files := fileset.New(s.Dir)
	var names []string
	if s.form == wholeFolder {
		names = append(names, ".")
	}
	for _, sibling := range s.Launch.Siblings {
		names = append(names, "../"+sibling)
	}
	// What was built by other means is part of the bot, though it lies among build output.
	for _, word := range slices.Concat(s.Launch.Run, []string{s.main}) {
		for _, name := range filepath.SplitList(word) {
			if len(s.Launch.Build) == 0 && filepath.IsLocal(name) && path.Clean(name) != "." && !fileset.InEnvironment(name) && !looksWritten(name) {
				names = append(names, filepath.ToSlash(name))
			}
		}
	}
	for _, name := range names {
		if err := files.Add(name); err != nil {
			return nil, nil, err
		}
	}
	return s, files, s.gatherImports(files)
}

// gatherImports adds what the main file, or a script that the commands name, uses from elsewhere.
func (s *Source) gatherImports(files *fileset.Set) error {
	if s.untrusted || s.detected || s.form == wholeFolder && !reachesOut(files) {
		return nil
	}
	for _, word := range slices.Concat([]string{s.main}, slices.Concat(s.Launch.Build...), s.Launch.Run) {
		name := path.Clean(filepath.ToSlash(word))
		if filepath.IsAbs(word) || fileset.InEnvironment(name) || !isFile(files.Path(name)) || !files.Has(name) && name != s.main && !isCode(files.Path(name)) {
			continue
		}
		if err := language.Gather(files, name); err != nil {
			return err
		}
	}
	return nil
}

// reachesOut is a quick test of whether a folder may need files from outside it.
func reachesOut(files *fileset.Set) bool {
	if files.Has("go.mod") {
		return !files.Has("vendor/modules.txt") && strings.Contains(string(files.Text("go.mod")), "=>")
	}
	return slices.ContainsFunc(files.Names(".go", ".py", ".js", ".mjs", ".cjs", ".cpp", ".cc", ".h", ".hpp", ".sh", ".toml"), func(name string) bool {
		text := string(files.Text(name))
		return fileset.Ext(name) == ".go" || strings.Contains(text, "../") || strings.Contains(text, "sys.path")
	})
}

func isCode(file string) bool {
	return language.OfFile(file) != nil || fileset.Ext(file) == ".sh" || fileset.Ext(file) == ".exe" || fileset.IsProgram(fileset.Start(file, 8))
}

var writtenName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^-o$|(^|[^a-z])(log|out|output|save|trace|dump|record|replay|result|stat|pid|jsonl|bout)s?(file|dir)?($|[^a-z])`)
})

// looksWritten guesses from the name of a file, or of the option before it, that the bot writes it.
func looksWritten(word string) bool {
	return language.OfFile(word) == nil && writtenName().MatchString(filepath.Base(word))
}

// copyMark stands in a command's word for the folder of its copied files. No real word can hold it.
const copyMark = "\x00"

// projectFiles stand for a whole project, which a copy of the one file would not hold.
var projectFiles = []string{"Cargo.toml", "package.json", "pom.xml", "Makefile", "pyproject.toml", "go.mod"}

// commandFiles lists the local files that a command names, with what they use.
func (s *Source) commandFiles() (*Source, *fileset.Set, error) {
	marked := *s
	marked.Launch.Run = slices.Clone(s.Launch.Run)
	var files *fileset.Set
	for i, word := range s.Launch.Run {
		option, value := "", word
		if before, after, found := strings.Cut(word, "="); found && strings.HasPrefix(word, "-") {
			option, value = before+"=", after
		}
		file := within(s.origin, value)
		if !s.isOwnFile(i, option, value, file) {
			continue
		}
		if files == nil {
			files = fileset.New(filepath.Dir(file))
		}
		relative, err := filepath.Rel(files.Dir, file)
		if err != nil {
			return nil, nil, fmt.Errorf("its files must be on one drive: %w", err)
		}
		name := filepath.ToSlash(relative)
		if err := language.Gather(files, name); err != nil {
			return nil, nil, err
		}
		if marked.main == "" {
			marked.main = name
		}
		marked.Launch.Run[i] = option + copyMark + name
	}
	if files == nil {
		files = fileset.New(s.origin)
	}
	return &marked, files, nil
}

// isOwnFile reports whether word i of the command names a part of the bot, as opposed to a tool or an output.
func (s *Source) isOwnFile(i int, option, value, file string) bool {
	if i > 0 && option == "" && strings.HasPrefix(s.Launch.Run[i-1], "-") {
		option = s.Launch.Run[i-1]
	}
	switch {
	case option == "-cp" || option == "-classpath":
		return exists(file) && file != s.origin
	case !isFile(file), fileset.InEnvironment(filepath.ToSlash(value)), slices.Contains(projectFiles, filepath.Base(file)):
		return false
	case i == 0 && isBare(value) && onPath(value), isInstalled(file):
		return false
	}
	return isCode(file) || !looksWritten(value) && !looksWritten(option)
}

// isInstalled recognises a tool that is named by its path. It needs the files around it, and is not the bot.
func isInstalled(file string) bool {
	dir := filepath.Dir(file)
	switch filepath.Base(dir) {
	case "bin", "Scripts", "shims":
		return slices.ContainsFunc([]string{"lib", "libexec", "versions", "pyvenv.cfg"}, func(name string) bool { return exists(filepath.Join(dir, "..", name)) })
	}
	return onPath(filepath.Base(file)) && language.OfFile(file) == nil && fileset.Ext(file) == ".exe"
}

// placeCopies points a command's marked words into dir.
func placeCopies(argv []string, dir string) []string {
	words := slices.Clone(argv)
	for i, word := range words {
		if option, name, marked := strings.Cut(word, copyMark); marked {
			words[i] = option + filepath.Join(dir, name)
		}
	}
	return words
}
