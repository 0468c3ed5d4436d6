package bot

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/bout-arena/bout/internal/bot/cache"
	"github.com/bout-arena/bout/internal/bot/fileset"
	"github.com/bout-arena/bout/internal/bot/toolchain"
	"github.com/bout-arena/bout/internal/sandbox"
	"github.com/bout-arena/bout/internal/text/clip"
)

const (
	buildTimeLimit = 10 * time.Minute
	// buildLogBytes is what is kept of each end of a build's output.
	buildLogBytes = 16 << 10
)

// BuildError is a build that ran and failed.
type BuildError struct {
	Command []string
	// Outcome reads on from the command.
	Outcome string
	Log     string
	// Limits are those of its sandbox, if it had one.
	Limits *sandbox.Limits
}

// DiskFull reports whether the build ran out of space on the machine, as opposed to its allowance in a sandbox.
func (e *BuildError) DiskFull() bool { return e.Limits == nil && e.ranOutOfSpace() }

func (e *BuildError) ranOutOfSpace() bool {
	return strings.Contains(strings.ToLower(e.Log), "no space left on device")
}

func (e *BuildError) Error() string {
	outcome := e.Outcome
	if e.Limits != nil && e.ranOutOfSpace() {
		outcome += fmt.Sprintf(", with its %d MiB of scratch space full", e.Limits.ScratchMiB)
	}
	return strings.TrimSpace(fmt.Sprintf("the build failed: `%.200s` %s\n\n%s", strings.Join(e.Command, " "), outcome, e.Log))
}

// buildCached returns the folder of a built copy of the bot.
func (s *Source) buildCached(ctx context.Context, files *fileset.Set, build [][]string, progress io.Writer) (string, error) {
	packages := s.nodeModules()
	identity := []any{build, s.compilers(ctx, build), packages, s.untrusted, s.sandboxIdentity(), runtime.GOOS, runtime.GOARCH}
	waiting := func() { fmt.Fprintf(progress, "waiting for another build of %s\n", s.Name) }
	dir, _, err := copyToCache(ctx, "build", files, identity, waiting, func(entry, dir string) error {
		if packages != "" {
			// Node looks in each folder above the bot's; a link in that one would lead npm to the user's files.
			if err := os.Symlink(packages, filepath.Join(entry, "node_modules")); err != nil {
				fmt.Fprintf(progress, "the copy of %s cannot use %s: %v\n", s.Name, packages, err)
			}
		}
		if len(build) == 0 {
			return nil
		}
		return s.runBuild(ctx, files, build, dir, progress)
	})
	return dir, err
}

// compilers identifies the programs of a build, so that a new toolchain makes a new build.
func (s *Source) compilers(ctx context.Context, build [][]string) (stamps []string) {
	for _, argv := range build {
		if !isBare(argv[0]) {
			continue
		}
		if path, err := s.findSharedTool(ctx, argv[0]); err == nil {
			stamps = append(stamps, toolchain.Stamp(path))
		}
	}
	return stamps
}

// nodeModules returns the packages that Node would find from the user's own folder, or "".
func (s *Source) nodeModules() string {
	if !s.usesEnvironments() {
		return ""
	}
	for dir, last := s.origin, ""; dir != last; dir, last = filepath.Dir(dir), dir {
		if packages := filepath.Join(dir, "node_modules"); exists(packages) {
			return packages
		}
	}
	return ""
}

var errEdited = errors.New("its files keep changing while they are copied; try again")

// copyToCache returns the folder of the cache's copy of some files, and their sums. A new copy is handed
// to finish, with the cache entry that holds it. identity is all else that finish depends on.
func copyToCache(ctx context.Context, kind string, files *fileset.Set, identity []any, waiting func(),
	finish func(entry, dir string) error,
) (dir string, sums []fileset.Sum, err error) {
	home := filepath.FromSlash(files.Home())
	for range 3 {
		if sums, err = files.Sums(); err != nil {
			break
		}
		content := sha256.New()
		for _, sum := range sums {
			fmt.Fprintf(content, "%q %o %s", sum.Name, sum.Mode, sum.Content[:])
		}
		dir, err = cache.Folder(ctx, cache.Key(kind, content.Sum(nil), home, identity), waiting, func(entry string) error {
			copied, err := files.Copy(filepath.Join(entry, home))
			if err != nil {
				return err
			}
			if !slices.Equal(copied, sums) {
				return errEdited
			}
			return finish(entry, filepath.Join(entry, home))
		})
		if !errors.Is(err, errEdited) {
			break
		}
	}
	return filepath.Join(dir, home), sums, err
}

func (s *Source) runBuild(parent context.Context, files *fileset.Set, build [][]string, dir string, progress io.Writer) error {
	home, err := s.goHome(parent, files, progress)
	if err != nil {
		return err
	}
	fmt.Fprintf(progress, "building %s\n", s.Name)
	ctx, cancel := context.WithTimeout(parent, buildTimeLimit)
	defer cancel()
	log := clip.Buffer{Head: buildLogBytes, Tail: buildLogBytes}
	for _, argv := range build {
		command, err := s.command(ctx, expandPatterns(argv, dir), dir)
		if err != nil {
			return err
		}
		if s.language != nil {
			command.Env = append(command.Env, s.language.BuildEnv...)
		}
		seenAt, limits := dir, (*sandbox.Limits)(nil)
		if command = s.confine(command, sandbox.Policy.ForBuild, files, dir); command.Confine != nil {
			command.Confine.Home = home
			seenAt, limits = command.Confine.Inside(dir), &command.Confine.Limits
		}
		exit, err := sandbox.Run(ctx, command, &log)
		outcome := exit.String()
		switch {
		case errors.Is(err, context.DeadlineExceeded) && parent.Err() == nil:
			outcome = fmt.Sprintf("took more than %v", buildTimeLimit)
		case err != nil:
			return err
		case exit.Success():
			continue
		}
		// The user's files are not in the cache, so paths into it would only mislead.
		shown := cmp.Or(s.origin, ".")
		if s.unpacked {
			shown = "."
		}
		text := strings.ReplaceAll(string(log.Append(nil)), seenAt, shown)
		return &BuildError{Command: argv, Outcome: outcome, Log: text, Limits: limits}
	}
	return nil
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
