package bot

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/bout-arena/bout/internal/bot/fileset"
	"github.com/bout-arena/bout/internal/bot/language"
)

// makeOutput stands in a command for the program that its build turns out to make.
const makeOutput = "\x01program"

var runScripts = []string{"run", "run.sh"}

func readMakefile(s *Source, files *fileset.Set, name string) error {
	script := slices.IndexFunc(runScripts, files.Has)
	switch {
	case script >= 0:
		s.Launch.Run = []string{"./" + runScripts[script]}
	case files.Has(cmakeFile) && files.Has("CMakeCache.txt"):
		return nil // CMake wrote it, with the paths of the user's own folder.
	case len(files.Names(cSources...)) == 0 && slices.ContainsFunc(language.Entries(files), func(name string) bool { return !needsProject(files, name) }):
		return nil // In other languages a Makefile is for other tasks, such as tests.
	default:
		s.Launch.Run = []string{makeOutput}
	}
	s.Launch.Build = [][]string{{"make", "-f", name}}
	return nil
}

// findMakeOutput returns the command for the program that make has left in the workspace.
func findMakeOutput(w *language.Workspace, build []string) ([]string, error) {
	files, dir := w.Files, w.Files.Dir
	makefile, statErr := os.Lstat(files.Path(build[len(build)-1]))
	var made, remade []string
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || !isProgramFile(filepath.Join(dir, name)) {
			return err
		}
		if !files.Has(name) {
			made = append(made, name)
		} else if info, err := entry.Info(); err == nil && statErr == nil && info.ModTime().After(makefile.ModTime()) {
			remade = append(remade, name)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if len(made) == 0 {
		made = remade
	}
	if short := language.Shortlist(made); len(short) == 1 {
		return []string{"./" + short[0]}, nil
	}
	if _, err := w.Exec(language.Step{Argv: slices.Concat(build, []string{"--dry-run", "run"}), Query: true}); err == nil {
		return slices.Concat(build, []string{"--silent", "run"}), nil
	}
	return nil, fmt.Errorf("it is not clear which program is the bot: make made %s.\nSay so in a file %s beside the Makefile, such as:\n\n    build = \"make\"\n    run = %q",
		language.JoinNames(made), manifestName, "./"+append(made, "bot")[0])
}
