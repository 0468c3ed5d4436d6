package bot

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bout-arena/bout/internal/bot/fileset"
	"github.com/bout-arena/bout/internal/fileio"
)

// copyMark stands in a command's word for the folder of its copied files. No real word can hold it.
const copyMark = "\x00"

// argument is a file or folder that a word of a command names.
type argument struct {
	word int
	// option is what precedes the path in its word, such as --weights=.
	option, path string
	// file is absolute.
	file string
	// fixed is for a folder or a class path, which is left as it is written: it may be a module's name.
	fixed bool
}

// listCommand lists each file that a command names, with its folder. If that takes in the user's working
// folder, the command runs in the copy of it. Otherwise its words are marked to point into the copy.
func (s *Source) listCommand(options fileset.Options) error {
	args := s.arguments()
	holdsWorkingFolder := func(a argument) bool { return a.fixed || isAtOrAbove(filepath.Dir(a.file), s.origin) }
	dir := s.origin
	if len(args) > 0 && !slices.ContainsFunc(args, holdsWorkingFolder) {
		dir = filepath.Dir(args[0].file)
	}
	s.files = fileset.New(dir)
	s.files.Options = options
	names := make([]string, len(args))
	for i, a := range args {
		name, err := s.files.Name(a.file)
		if err != nil {
			return fmt.Errorf("its files must be on one drive: %w", err)
		}
		if names[i] = name; a.fixed {
			err = s.addRelative(a.word, name)
		} else {
			err = s.addNamed(a.word, name)
		}
		if err != nil {
			return err
		}
		s.args = append(s.args, a.word)
	}
	s.noteOutsideFolders()
	s.inCopy = dir == s.origin && s.files.HasFolder(".")
	s.Launch.Run = slices.Clone(s.Launch.Run)
	for i, a := range slices.Backward(args) {
		if a.fixed {
			continue
		}
		if s.main = names[i]; !s.inCopy || filepath.IsAbs(a.path) {
			s.Launch.Run[a.word] = a.option + copyMark + names[i]
		}
	}
	return nil
}

// addRelative adds what a word names by its place in the working folder, as `java -cp classes` and
// `python3 -m bot` do. That is frozen only together with the working folder.
func (s *Source) addRelative(word int, name string) error {
	if s.contained() && !isHome(s.files.Path(name)) {
		return s.files.Include(name)
	}
	if s.reasonToTakeAlone(word, s.origin) != "" || s.addSharedFolder(".") != nil {
		s.alone = append(s.alone, word)
		s.note("%s is not frozen, since the working folder is a home folder or past the limits; give the bot a folder of its own", name)
	}
	return nil
}

// noteOutsideFolders says which folders that the command names are left where they are. They may be for its output.
func (s *Source) noteOutsideFolders() {
	outcome := "is not frozen"
	if s.contained() {
		outcome = "is left out"
	}
	for _, word := range s.Launch.Run {
		_, value := s.splitOption(word)
		for _, part := range filepath.SplitList(value) {
			if info, err := os.Stat(within(s.origin, part)); err == nil && info.IsDir() && part != "" && !filepath.IsLocal(part) {
				s.note("the folder %s %s; to take it, name a file in it, or give its path from a working folder that holds it", part, outcome)
			}
		}
	}
}

// arguments returns what the command names that exists, or that did when its run began. Installed programs
// and folders outside the working folder are left where they are.
func (s *Source) arguments() (args []argument) {
	assignments, _ := cutAssignments(s.Launch.Run)
	for i, word := range s.Launch.Run {
		if s.pinned != nil && !slices.Contains(s.pinned.Args, i) {
			continue
		}
		option, value := s.splitOption(word)
		switch file := within(s.origin, value); {
		case value == "", fileset.InEnvironment(filepath.ToSlash(value)), i == len(assignments) && isBare(value) && onPath(value):
		case fileio.IsFile(file):
			if !s.isInstalled(file) {
				args = append(args, argument{word: i, option: option, path: value, file: file})
			}
		default:
			for _, part := range filepath.SplitList(value) {
				if part = strings.TrimSuffix(part, "*"); filepath.IsLocal(part) && fileio.Exists(within(s.origin, part)) {
					args = append(args, argument{word: i, file: within(s.origin, part), fixed: true})
				}
			}
		}
	}
	return args
}

// isInstalled recognises a tool that is named by its path. It needs its place, and is not the bot.
func (s *Source) isInstalled(file string) bool {
	dir := filepath.Dir(file)
	beside := func(names ...string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return fileio.Exists(filepath.Join(dir, "..", name)) })
	}
	switch {
	case beside("pyvenv.cfg", "conda-meta"):
		return true
	case !onPath(file), isAtOrAbove(s.origin, dir) && !isHome(s.origin):
		return false
	}
	return slices.Contains(filepath.SplitList(os.Getenv("PATH")), dir) ||
		slices.Contains([]string{"bin", "Scripts", "shims"}, filepath.Base(dir)) && beside("lib", "libexec", "versions")
}

// isAtOrAbove reports whether dir is, or holds, an absolute path. It follows no link.
func isAtOrAbove(dir, file string) bool {
	relative, err := filepath.Rel(dir, file)
	return err == nil && filepath.IsLocal(relative)
}

// placeCommand returns the words and the working folder of a listed command whose files were copied to dir.
func (s *Source) placeCommand(argv []string, dir string) (words []string, runIn string) {
	words = slices.Clone(argv)
	for i, word := range words {
		if option, name, marked := strings.Cut(word, copyMark); marked {
			words[i] = option + filepath.Join(dir, name)
		} else if option, value := s.splitOption(word); s.inCopy && !s.contained() && s.isLeftBehind(value) {
			words[i] = option + within(s.origin, value)
		}
	}
	if !s.inCopy && !s.contained() {
		return words, ""
	}
	return words, dir
}

// isLeftBehind reports whether a word is a relative path that does not lead into the bot's copy.
func (s *Source) isLeftBehind(value string) bool {
	name := path.Clean(filepath.ToSlash(value))
	if filepath.IsAbs(value) || s.files.Has(name) || s.files.HasFolder(name) {
		return false
	}
	return strings.HasPrefix(name+"/", "../") || !isBare(value) && s.files.InOmitted(name, fileset.Environment)
}

// splitOption splits --weights=w.json after the equals sign, unless it names a file as it is.
func (s *Source) splitOption(word string) (option, value string) {
	if before, after, found := strings.Cut(word, "="); found && !fileio.Exists(within(s.origin, word)) {
		return before + "=", after
	}
	return "", word
}
