package bot

import (
	"bytes"
	"context"
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bout-arena/bout/internal/bot/fileset"
	"github.com/bout-arena/bout/internal/bot/language"
)

// withFiles lists the bot's files. For a command it also returns a new source, whose words point into
// the list. What .gitignore names may be needed to play, so it is left out only if asked or if the bot
// is too large with it.
func (s *Source) withFiles(followGitignore bool) (*Source, *fileset.Set, error) {
	switch {
	case s.fixed != nil:
		return s, s.fixed.At(s.Dir), nil
	case s.form == commandLine:
		return s.commandFiles()
	}
	files := fileset.New(s.Dir)
	if followGitignore {
		files.FollowGitignore()
	}
	for _, name := range s.parts() {
		if err := files.Add(name); errors.Is(err, fileset.ErrTooLarge) && !followGitignore && !s.unpacked {
			return s.withFiles(true)
		} else if err != nil {
			return nil, nil, err
		}
	}
	if s.compiles() {
		files.Remove(func(name string) bool { return s.isStaleProduct(files, name) })
	}
	if s.form == loneFile {
		if err := addWithFolder(files, s.main); err != nil {
			return nil, nil, err
		}
	}
	if s.unpacked || s.policy != nil {
		return s, files, nil
	}
	return s, files, s.addBuildInputs(context.Background(), files)
}

// parts names the files and folders that make up the bot, before its imports.
func (s *Source) parts() (names []string) {
	if s.form == loneFile {
		return []string{s.main}
	}
	names = []string{".", s.manifest}
	for _, sibling := range s.Launch.Siblings {
		names = append(names, "../"+sibling)
	}
	// What was built by other means is part of the bot, though it lies among build output.
	for _, word := range slices.Concat(s.Launch.Run, []string{s.main}) {
		for _, name := range filepath.SplitList(word) {
			if len(s.Launch.Build) == 0 && filepath.IsLocal(name) && !fileset.InEnvironment(name) && !looksWritten(name) {
				names = append(names, path.Clean(filepath.ToSlash(name)))
			}
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" })
}

var compilers = []string{"make", "cmake", "cargo", "rustc", "go", "gcc", "g++", "cc", "c++", "clang", "clang++", "javac"}

// compiles reports whether the bot's build makes its program afresh. A game sees to its own contest's entries.
func (s *Source) compiles() bool {
	return !s.detected && (s.language != nil && s.language.Compiled ||
		slices.ContainsFunc(s.Launch.Build, func(argv []string) bool { return slices.Contains(compilers, argv[0]) }))
}

// isStaleProduct recognises what the user's own build has left. It must not count as a change to the bot,
// and make would take it for up to date.
func (s *Source) isStaleProduct(files *fileset.Set, name string) bool {
	switch fileset.Ext(name) {
	case ".class":
		return s.language != nil
	case ".o":
		return strings.Contains("/"+name, "/build/") || strings.Contains("/"+name, "/obj/")
	case "", ".exe", ".out":
		usualPlace := slices.Contains([]string{".", "bin", "build", "out"}, path.Dir(name))
		if usualPlace || len(s.Launch.Run) > 0 && path.Clean(s.Launch.Run[0]) == name {
			return isProgramFile(files.Path(name)) && !bytes.Contains(fileset.Start(files.Path(name), 5), []byte("#!"))
		}
	}
	return false
}

// addWithFolder adds a file with the folder that holds it, or alone if that is too large.
func addWithFolder(files *fileset.Set, name string) error {
	if dir := path.Dir(name); fileset.New(files.Path(dir)).Add(".") == nil {
		if err := files.Add(dir); err != nil {
			return err
		}
	}
	return files.Add(name)
}

func isCode(file string) bool {
	return language.OfFile(file) != nil || fileset.Ext(file) == ".sh" || fileset.Ext(file) == ".exe" || fileset.IsProgram(fileset.Start(file, 8))
}
