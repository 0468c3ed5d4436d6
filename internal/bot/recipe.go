package bot

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bout-arena/bout/internal/bot/fileset"
	"github.com/bout-arena/bout/internal/bot/language"
)

// recipe is what a build needs beyond a source's language, main file and commands. It follows from the
// bot's files, and so is no part of its hash.
type recipe struct {
	// candidates is set if the user named no main file. The source's main is then only the likeliest by
	// name, and the build asks the language's tools which it is.
	candidates []string
	// scripts are the likeliest main files if the compiled candidates turn out to be only a library.
	scripts []string
	// project, if it is set, builds the bot in place of its language.
	project *language.Language
	// nominal means that project stands in for the last build command, and for the run command. They
	// are kept since the bot's hash covers them.
	nominal bool
}

// builder returns what builds and starts the bot after its own commands, or nil.
func (s *Source) builder() *language.Language {
	if s.project != nil {
		return s.project
	}
	return s.language
}

// ownSteps returns the build commands that the bot's files spell out.
func (s *Source) ownSteps() [][]string {
	if s.nominal {
		return s.Launch.Build[:len(s.Launch.Build)-1]
	}
	return s.Launch.Build
}

// Programs lists what the bot's commands start, those of its language included.
func (s *Source) Programs() (programs []string) {
	for _, argv := range slices.Concat(s.Launch.Build, [][]string{s.Launch.Run}) {
		if len(argv) > 0 {
			programs = append(programs, argv[0])
		}
	}
	if builder := s.builder(); builder != nil {
		programs = append(programs, builder.Programs...)
	}
	return programs
}

// startScript handles the failed build of a folder whose compiled code may be a library for its scripts. It is
// one if its tools find no program, or if it came ready built, as a Python extension does that need not compile
// on a server. An upload then starts from the script, since contests hold such ones. Otherwise the user can say so.
func (s *Source) startScript(w *language.Workspace, failure error) (language.Program, error) {
	lang := scriptLanguage(s.scripts)
	step, ran := errors.AsType[*BuildError](failure)
	prebuilt := ran && step.Rejected() && len(w.Files.Names(".so", ".node")) > 0
	if lang == nil || !errors.Is(failure, language.ErrNoProgram) && !prebuilt {
		return language.Program{}, failure
	}
	if !s.unpacked {
		return language.Program{}, fmt.Errorf("%w\n\nIf the bot is %s, say so in a file %s in its folder:\n\n    main = %[2]q", failure, s.scripts[0], manifestName)
	}
	w.Main, w.Candidates = "", s.scripts
	program, err := lang.Build(w)
	if err != nil {
		return program, failure
	}
	reason, _, _ := strings.Cut(failure.Error(), "\n")
	w.Notes = []string{fmt.Sprintf("started as `%.200s`, since its %s gave no program: %s", strings.Join(program.Run, " "), s.language.Name, reason)}
	return program, nil
}

// addBuildInputs adds the files around the bot's own that its language's tools say it uses. It runs
// those tools unconfined, so it is only for a bot of the user's own that stays on this machine.
func (s *Source) addBuildInputs(ctx context.Context, files *fileset.Set) error {
	builder := s.builder()
	if builder == nil {
		return nil
	}
	paths := builder.Outside(s.workspace(ctx, files, nil))
	if s.namedByFile() && (builder == language.JavaScript || builder == language.TypeScript) {
		// A package.json above may tell Node what kind of module the file is.
		var p struct{ Type string }
		if file := fileset.Nearest(files.Dir, "package.json"); file != "" && readLenient(file, &p) == nil && p.Type != "" {
			paths = append(paths, file)
		}
	}
	// Tools give paths with links resolved, or as they were given.
	resolved, err := filepath.EvalSymlinks(files.Dir)
	if err != nil {
		return err
	}
	add := func(path string) error {
		name, err := filepath.Rel(files.Dir, path)
		if other, otherErr := filepath.Rel(resolved, path); otherErr == nil && (err != nil || len(other) < len(name)) {
			name, err = other, nil
		}
		if err != nil {
			return nil // It is on another drive, and the build will say that it is missing.
		}
		return files.Add(filepath.ToSlash(name))
	}
	for _, path := range paths {
		if (path == files.Dir || path == resolved) && len(files.Names()) > 1 {
			continue
		}
		// A folder is added file by file, since it may hold the bot's own, whose files must keep their names.
		found := fileset.New(path)
		if err := found.Add("."); err != nil {
			return err
		}
		for _, name := range found.Names() {
			if err := add(found.Path(name)); err != nil {
				return err
			}
		}
	}
	return nil
}
