package bot

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	json "github.com/go-json-experiment/json/v1"

	"github.com/bout-arena/bout/internal/bot/cache"
	"github.com/bout-arena/bout/internal/bot/fileset"
	"github.com/bout-arena/bout/internal/bot/language"
)

// recordName is the file of a build's entry that holds its record.
const recordName = "build.json"

// record is a build's metadata, which is cached with it.
type record struct {
	// Run starts the bot in its folder, and Env has variables for it.
	Run, Env []string
	Notes    []string
	// Inputs has a stamp for each file or folder outside the bot that the build read.
	Inputs map[string]string
}

// built is a bot's folder, ready to run.
type built struct {
	record
	Dir string
	// Entry keeps Dir in the cache. It is nil for a bot that runs where it is.
	Entry *cache.Entry
}

var errEdited = errors.New("its files keep changing while they are copied; try again")

// build returns a built copy of the files, from the cache if nothing that it depends on has changed.
// With nil files, it starts a bot that needs no build where it is.
func (s *Source) build(ctx context.Context, files *fileset.Set, progress io.Writer) (b built, err error) {
	if files == nil {
		b = built{record: record{Run: s.Launch.Run}, Dir: s.Dir}
		if builder := s.builder(); builder != nil {
			program, err := builder.Build(s.workspace(ctx, fileset.New(s.Dir), nil))
			b.Run, b.Env = program.Run, program.Env
			return b, err
		}
		return b, nil
	}
	const maxTries = 3
	for range maxTries {
		if b, err = s.buildCached(ctx, files, progress); !errors.Is(err, errEdited) {
			break
		}
	}
	for _, note := range b.Notes {
		fmt.Fprintf(progress, "%s: %s\n", s.Name, note)
	}
	return b, err
}

func (s *Source) buildCached(ctx context.Context, files *fileset.Set, progress io.Writer) (built, error) {
	sums, err := files.Sums()
	if err != nil {
		return built{}, err
	}
	job := &buildJob{source: s, files: files, sums: sums, tools: s.toolIdentity(ctx), progress: progress}
	for key := cache.Key("build", files.Digest(sums), files.Home(), s.recipeIdentity(), job.tools); ; {
		isNew := false
		entry, err := cache.Open(ctx, key, job.waiting, func(entry string) error {
			isNew = true
			return job.fill(ctx, entry)
		})
		if err != nil {
			return built{}, err
		}
		b := built{Dir: filepath.Join(entry.Dir, filepath.FromSlash(files.Home())), Entry: entry}
		text, err := os.ReadFile(filepath.Join(entry.Dir, recordName))
		if err == nil {
			err = json.Unmarshal(text, &b.record)
		}
		changed := s.changedInputs(b.Inputs)
		switch {
		case err == nil && (isNew || len(changed) == 0):
			return b, nil
		case err != nil && isNew:
			entry.Discard()
			return built{}, err
		}
		// What a build reads is known only once it has run, so the first build's entry leads to the later ones.
		entry.Close()
		key = cache.Key("build", key, changed)
	}
}

// buildJob is one build of a bot.
type buildJob struct {
	source   *Source
	files    *fileset.Set
	sums     []fileset.Sum
	tools    []any
	progress io.Writer
	runner   stepRunner
}

func (j *buildJob) waiting() {
	fmt.Fprintf(j.progress, "waiting for another build of %s\n", j.source.Name)
}

// fill copies the bot into a cache entry, builds it and writes its record.
func (j *buildJob) fill(ctx context.Context, entry string) error {
	s, dir := j.source, filepath.Join(entry, filepath.FromSlash(j.files.Home()))
	copied, err := j.files.Copy(dir)
	if err != nil {
		return err
	}
	if !slices.Equal(copied, j.sums) {
		return errEdited
	}
	if packages := s.nodeModules(); packages != "" {
		// Node looks in each folder above the bot's; a link in that one would lead npm to the user's files.
		if err := os.Symlink(packages, filepath.Join(entry, "node_modules")); err != nil {
			fmt.Fprintf(j.progress, "the copy of %s cannot use %s: %v\n", s.Name, packages, err)
		}
	}
	if len(s.Launch.Build) > 0 || s.builder() != nil && s.builder().Compiled {
		home, err := s.goHome(ctx, j.files, j.progress)
		if err != nil {
			return err
		}
		defer home.Close()
		if home != nil {
			j.runner.home = filepath.Join(home.Dir, "home")
		}
		fmt.Fprintf(j.progress, "building %s\n", s.Name)
	}
	j.runner.deadline = time.Now().Add(buildTimeLimit)
	w := s.workspace(ctx, j.files.At(dir), &j.runner)
	program, err := j.run(ctx, w)
	if err != nil {
		if program, err = s.startScript(w, err); err != nil {
			return err
		}
	}
	if w.Packages != "" && (len(s.ownSteps()) > 0 || s.builder() == language.TypeScript) {
		w.Inputs = slices.Insert(w.Inputs, 0, w.Packages)
	}
	text, err := json.Marshal(record{Run: program.Run, Env: program.Env, Notes: w.Notes, Inputs: s.stampInputs(w.Inputs, filepath.Dir(entry))})
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(entry, recordName), text, 0o644)
}

// run runs the bot's own commands, then its language's.
func (j *buildJob) run(ctx context.Context, w *language.Workspace) (program language.Program, err error) {
	s, steps := j.source, j.source.ownSteps()
	for _, argv := range steps {
		output, err := w.Exec(language.Step{Argv: expandPatterns(argv, w.Files.Dir)})
		if err != nil {
			return program, err
		}
		// make prints each command that it runs.
		w.Inputs = append(w.Inputs, namedInputs(strings.Join(argv, " ")+" "+output)...)
	}
	if len(steps) > 0 {
		w.ReadDepFiles(".")
		for _, variable := range s.buildVariables() {
			if name, value, _ := strings.Cut(variable, "="); strings.HasSuffix(name, "FLAGS") {
				w.Inputs = append(w.Inputs, namedInputs(value)...)
			}
		}
	}
	builder := s.builder()
	switch {
	case builder == nil && s.Launch.Run[0] == makeOutput:
		program.Run, err = findMakeOutput(w, steps[len(steps)-1])
		return program, err
	case builder == nil:
		return language.Program{Run: s.Launch.Run}, nil
	// State is kept only for the user's own bots, so that no untrusted build can leave anything for another's.
	case builder.Incremental && len(steps) == 0 && s.usesEnvironments() && !s.unpacked:
		if program, err = j.runIncrementally(ctx, w); err != nil || !program.Pinned {
			return program, err
		}
	}
	if program, err = builder.Build(w); err != nil || program.Product == "" {
		return program, err
	}
	if program.Pinned {
		program.Run = []string{"./" + program.Product}
		return program, nil
	}
	program.Run = []string{"./" + language.Executable}
	root, err := os.OpenRoot(w.Files.Dir)
	if err != nil {
		return program, err
	}
	defer root.Close()
	if err := root.Rename(program.Product, language.Executable); err != nil {
		return program, fmt.Errorf("its build left no program %s", program.Product)
	}
	return program, root.RemoveAll(language.StateDir)
}
