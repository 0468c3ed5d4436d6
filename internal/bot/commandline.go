package bot

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/bout-arena/bout/internal/bot/cache"
	"github.com/bout-arena/bout/internal/bot/fileset"
	"github.com/bout-arena/bout/internal/bot/language"
)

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
	absent := s.absentAtFirst()
	for i, word := range s.Launch.Run {
		option, value := splitOption(word)
		file := within(s.origin, value)
		if !s.isOwnFile(i, option, value, file) || slices.Contains(absent, word) && !isCode(file) {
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
		if err := addWithFolder(files, name); err != nil {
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

// splitOption parts --weights=w.json after the equals sign.
func splitOption(word string) (option, value string) {
	if before, after, found := strings.Cut(word, "="); found && strings.HasPrefix(word, "-") {
		return before + "=", after
	}
	return "", word
}

// absentAtFirst lists the words that named no file when this command was first seen. A file that has
// since appeared is the bot's own output.
func (s *Source) absentAtFirst() []string {
	entry, err := cache.Folder(context.Background(), cache.Key("command", s.origin, s.Launch.Run), nil, func(entry string) error {
		absent := slices.DeleteFunc(slices.Clone(s.Launch.Run), func(word string) bool {
			_, value := splitOption(word)
			return exists(within(s.origin, value))
		})
		return os.WriteFile(filepath.Join(entry, "absent"), []byte(strings.Join(absent, "\x00")), 0o644)
	})
	if err != nil {
		return nil
	}
	text, _ := os.ReadFile(filepath.Join(entry, "absent"))
	return strings.Split(string(text), "\x00")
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
