package bot

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/bout-arena/bout/internal/clip"
	"github.com/bout-arena/bout/internal/sandbox"
)

const (
	buildTimeLimit = 10 * time.Minute
	// buildLogBytes is what is kept of each end of a build's output.
	buildLogBytes = 16 << 10
	// ownFolder is the bot's place in its build, beside any siblings.
	ownFolder = "bot"
)

// BuildError is a build that ran and failed.
type BuildError struct {
	Command []string
	// Outcome reads on from the command.
	Outcome string
	Log     string
}

func (e *BuildError) Error() string {
	return strings.TrimSpace(fmt.Sprintf("the build failed: `%.200s` %s\n\n%s", strings.Join(e.Command, " "), e.Outcome, e.Log))
}

var errEdited = errors.New("its files keep changing while they are copied; try again")

// buildCached returns the folder of a built copy of the bot.
func (s *Source) buildCached(ctx context.Context, progress io.Writer) (dir string, err error) {
	for range 3 {
		if dir, err = s.buildOnce(ctx, progress); !errors.Is(err, errEdited) {
			break
		}
	}
	return filepath.Join(dir, ownFolder), err
}

func (s *Source) buildOnce(ctx context.Context, progress io.Writer) (string, error) {
	files, err := s.files()
	if err != nil {
		return "", err
	}
	digest, err := files.digest("")
	if err != nil {
		return "", err
	}
	key := sha256.Sum256(fmt.Appendf(nil, "%x %q %s/%s", digest, s.Launch.Build, runtime.GOOS, runtime.GOARCH))
	waiting := func() { note(progress, "waiting for another build of %s", s.Name) }
	return cached(ctx, fmt.Sprintf("%x", key[:16]), waiting, func(dir string) error {
		note(progress, "building %s", s.Name)
		copied, err := files.digest(dir)
		if err != nil {
			return err
		}
		if !bytes.Equal(copied, digest) {
			return errEdited
		}
		return s.runBuild(ctx, filepath.Join(dir, ownFolder))
	})
}

func (s *Source) files() (*tree, error) {
	files := new(tree)
	if err := files.add(ownFolder, s.Dir, nil); err != nil {
		return nil, err
	}
	for _, name := range s.Launch.Siblings {
		if sibling := filepath.Join(filepath.Dir(s.Dir), name); name != ownFolder && exists(sibling) {
			if err := files.add(name, sibling, nil); err != nil {
				return nil, err
			}
		}
	}
	return files, nil
}

func (s *Source) runBuild(parent context.Context, dir string) error {
	ctx, cancel := context.WithTimeout(parent, buildTimeLimit)
	defer cancel()
	log := clip.Buffer{Head: buildLogBytes, Tail: buildLogBytes}
	for _, argv := range s.Launch.Build {
		command, err := s.command(ctx, expandPatterns(argv, dir), dir)
		if err != nil {
			return err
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
		text := strings.ReplaceAll(string(log.Append(nil)), dir, s.Dir)
		return &BuildError{Command: argv, Outcome: outcome, Log: text}
	}
	return nil
}

// expandPatterns replaces each word such as *.cpp with the files in dir that it matches, if any.
func expandPatterns(argv []string, dir string) []string {
	var words []string
	for _, word := range argv {
		var matches []string
		if strings.Contains(word, "*") {
			matches, _ = fs.Glob(os.DirFS(dir), strings.TrimPrefix(word, "./"))
		}
		if len(matches) == 0 {
			matches = []string{word}
		}
		words = append(words, matches...)
	}
	return words
}
