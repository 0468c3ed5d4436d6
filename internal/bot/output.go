package bot

import (
	"bytes"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bout-arena/bout/internal/bot/fileset"
	"github.com/bout-arena/bout/internal/bot/language"
)

var compilers = []string{"make", "cmake", "cargo", "rustc", "go", "gcc", "g++", "cc", "c++", "clang", "clang++", "javac"}

// compiles reports whether the bot's build compiles its program. It is false for an entry that a legacy adapter detected.
func (s *Source) compiles() bool {
	return !s.detected && (s.language != nil && s.language.Compiled ||
		slices.ContainsFunc(s.Launch.Build, func(argv []string) bool { return slices.Contains(compilers, argv[0]) }))
}

// isStaleOutput recognises what the user's own build has left. It must not count as a change to the bot,
// and make would take it for up to date.
func (s *Source) isStaleOutput(files *fileset.Set, name string) bool {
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

func isCode(file string) bool {
	return language.OfFile(file) != nil || fileset.Ext(file) == ".sh" || fileset.Ext(file) == ".exe" || fileset.IsProgram(fileset.Start(file, 8))
}

// isProgramFile tells a program or a script from an object file or a library.
func isProgramFile(file string) bool {
	switch fileset.Ext(file) {
	case ".exe":
		return true
	case ".o", ".so", ".dylib":
		return false
	}
	return !strings.Contains(filepath.Base(file), ".so.") && fileset.IsProgram(fileset.Start(file, 8))
}
