package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/bout-arena/bout/internal/bot/fileset"
	"github.com/bout-arena/bout/internal/bot/language"
	"github.com/bout-arena/bout/internal/bot/toolchain"
	"github.com/bout-arena/bout/internal/sandbox"
	"github.com/bout-arena/bout/internal/text/clip"
)

const (
	buildTimeLimit = 10 * time.Minute
	// buildLogBytes is what is shown of each end of a failed step's output, and maxQueryOutput what is read of it.
	buildLogBytes  = 16 << 10
	maxQueryOutput = 4 << 20
	// maxCommandLength is how many characters of a command an error shows.
	maxCommandLength = 1000
)

// BuildError is a build that ran and failed.
type BuildError struct {
	Command []string
	// Outcome is worded to follow the command.
	Outcome string
	Log     string
	// Limits are those of its sandbox, if it had one.
	Limits *sandbox.Limits

	// stopped means that a limit ended it.
	stopped bool
}

// DiskFull reports whether the build ran out of space on the machine, as opposed to its allowance in a sandbox.
func (e *BuildError) DiskFull() bool { return e.Limits == nil && e.ranOutOfSpace() }

// Rejected implements [language.Failure].
func (e *BuildError) Rejected() bool { return !e.stopped && !e.ranOutOfSpace() }

func (e *BuildError) ranOutOfSpace() bool {
	return strings.Contains(strings.ToLower(e.Log), "no space left on device")
}

func (e *BuildError) Error() string {
	outcome := e.Outcome
	if e.Limits != nil && e.ranOutOfSpace() {
		outcome += fmt.Sprintf(", with its %d MiB of scratch space full", e.Limits.ScratchMiB)
	}
	return strings.TrimSpace(fmt.Sprintf("the build failed: `%.*s` %s\n\n%s", maxCommandLength, strings.Join(e.Command, " "), outcome, e.Log))
}

// stepRunner runs the steps of one build, which share a deadline.
type stepRunner struct {
	source   *Source
	files    *fileset.Set
	deadline time.Time
	// home seeds the home folder of a confined step. It may be "".
	home string
}

// workspace returns the means to build the bot among these files. runner may be nil if it only answers questions.
func (s *Source) workspace(ctx context.Context, files *fileset.Set, runner *stepRunner) *language.Workspace {
	r := stepRunner{source: s, files: files, deadline: time.Now().Add(buildTimeLimit)}
	if runner != nil {
		r.deadline, r.home = runner.deadline, runner.home
	}
	w := &language.Workspace{
		Files: files, Candidates: s.candidates, AmongOthers: s.namedByFile(), Uploaded: s.untrusted, FolderName: s.folderName(), Packages: s.nodeModules(),
		Exec: func(step language.Step) (string, error) { return r.run(ctx, step) },
		Has: func(program string) bool {
			_, err := s.findTool(ctx, program, files.Dir)
			return err == nil
		},
	}
	if s.candidates == nil {
		w.Main = s.main
	}
	return w
}

func (s *Source) folderName() string { return filepath.Base(cmp.Or(s.origin, s.Dir)) }

func (r *stepRunner) run(parent context.Context, step language.Step) (string, error) {
	s, dir := r.source, r.files.Dir
	ctx, cancel := context.WithDeadline(parent, r.deadline)
	defer cancel()
	command, err := s.command(ctx, step.Argv, dir)
	if err != nil {
		return "", err
	}
	command.Env = slices.Concat(toolchain.NoDownloads, command.Env, step.Env)
	seenAt, limits := dir, (*sandbox.Limits)(nil)
	if command = s.confine(command, sandbox.Policy.ForBuild, r.files, dir); command.Confine != nil {
		command.Confine.Home, command.Confine.Keep = r.home, !step.Query
		seenAt, limits = command.Confine.Inside(dir), &command.Confine.Limits
	}
	log, answer := clip.Buffer{Head: buildLogBytes, Tail: buildLogBytes}, clip.Buffer{Head: maxQueryOutput, Tail: buildLogBytes}
	exit, err := sandbox.Run(ctx, command, io.MultiWriter(&log, &answer))
	failure := &BuildError{Command: step.Argv, Outcome: exit.String(), Limits: limits, stopped: exit.OverLimit != ""}
	switch {
	case errors.Is(err, context.DeadlineExceeded) && parent.Err() == nil:
		failure.Outcome, failure.stopped = fmt.Sprintf("took more than %v", buildTimeLimit), true
	case err != nil:
		return "", err
	case exit.Success():
		return string(answer.Append(nil)), nil
	}
	// The user's files are not in the cache, so paths into it would only mislead.
	shown := cmp.Or(s.origin, ".")
	if s.unpacked {
		shown = "."
	}
	failure.Log = strings.ReplaceAll(string(log.Append(nil)), seenAt, shown)
	return string(answer.Append(nil)), failure
}

// expandPatterns replaces each word such as *.cpp with the files in dir that it matches, if any.
func expandPatterns(argv []string, dir string) []string {
	// A root follows no link that a build has made to the outside.
	root, err := os.OpenRoot(dir)
	if err != nil {
		return argv
	}
	defer root.Close()
	var words []string
	for _, word := range argv {
		var matches []string
		if strings.Contains(word, "*") {
			matches, _ = fs.Glob(root.FS(), strings.TrimPrefix(word, "./"))
		}
		if len(matches) == 0 {
			matches = []string{word}
		}
		words = append(words, matches...)
	}
	return words
}
