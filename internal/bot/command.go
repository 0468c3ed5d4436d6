package bot

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/bout-arena/bout/internal/bot/fileset"
	"github.com/bout-arena/bout/internal/bot/toolchain"
	"github.com/bout-arena/bout/internal/fileio"
	"github.com/bout-arena/bout/internal/sandbox"
)

// command is the one place that turns a bot's words, for a build or a match, into something to launch.
func (s *Source) command(ctx context.Context, argv []string, dir string) (sandbox.Command, error) {
	assignments, argv := cutAssignments(argv)
	program, err := s.findProgram(ctx, argv[0], dir)
	if err != nil {
		if s.remedy != "" {
			err = fmt.Errorf("%w, or %s", err, s.remedy)
		}
		return sandbox.Command{}, err
	}
	return sandbox.Command{Argv: append(program, argv[1:]...), Dir: dir, Env: append(environment(), assignments...)}, nil
}

func environment() (env []string) {
	if self, err := os.Executable(); err == nil {
		env = append(env, "BOUT="+self)
	}
	// With no locale, Java cannot open a path that has an accent.
	if runtime.GOOS == "linux" && cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_CTYPE"), os.Getenv("LANG")) == "" {
		env = append(env, "LC_CTYPE=C.UTF-8")
	}
	return env
}

func isBare(name string) bool { return filepath.Base(name) == name }

// within returns the absolute path of a word of a command that runs in dir.
func within(dir, name string) string {
	if !filepath.IsAbs(name) {
		name, _ = filepath.Abs(filepath.Join(dir, name))
	}
	return name
}

// findProgram returns the words that start a program. A path is taken from dir; a bare name is looked
// for on PATH, and then in dir.
func (s *Source) findProgram(ctx context.Context, name, dir string) ([]string, error) {
	local := within(dir, name)
	if isBare(name) {
		found, err := s.findTool(ctx, name, dir)
		if err == nil || !fileio.IsFile(local) && !fileio.IsFile(local+".exe") {
			return []string{found}, err
		}
	}
	// A build may have made it a link. The folder above holds the bot's siblings.
	if s.untrusted && fileio.Exists(local) && !fileset.Within(filepath.Dir(dir), local) {
		return nil, fmt.Errorf("the program %s leads outside the bot's folder", name)
	}
	if fileset.InEnvironment(filepath.ToSlash(name)) && !fileio.Exists(local) && !s.untrusted {
		// An environment is never copied, and is laid out differently on Windows.
		if local = within(s.origin, name); (!fileio.Exists(local) || s.policy != nil) && toolchain.IsPython(stem(name)) {
			return s.findProgram(ctx, "python3", dir)
		}
	}
	if words := interpreterOf(local); len(words) > 0 {
		if !s.usesEnvironments() {
			words[0] = path.Base(words[0])
		}
		interpreter, err := s.findTool(ctx, words[0], dir)
		return slices.Concat([]string{interpreter}, words[1:], []string{local}), err
	}
	found, err := exec.LookPath(local)
	switch {
	case errors.Is(err, fs.ErrPermission):
		return nil, fmt.Errorf("%s is neither a program nor a source file of a language that bout knows; if it is a script, start it with a line such as #!/bin/sh", name)
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, exec.ErrNotFound):
		return nil, fmt.Errorf("the program %s does not exist; build it", name)
	}
	return []string{found}, err
}

func (s *Source) findTool(ctx context.Context, name, dir string) (string, error) {
	if s.usesEnvironments() {
		return toolchain.Find(ctx, name, within(dir, "."), s.origin)
	}
	return s.findSharedTool(ctx, name)
}

// usesEnvironments reports whether the bot has the packages and versions that its user has chosen for it.
func (s *Source) usesEnvironments() bool { return !s.untrusted && s.policy == nil }

func (s *Source) findSharedTool(ctx context.Context, name string) (string, error) {
	if s.policy != nil {
		return toolchain.FindConfined(ctx, name, s.policy)
	}
	return toolchain.Find(ctx, name)
}

// interpreterOf returns what a script must be handed to, if the system should not be left to start it:
// Windows cannot, a mode or a line end may be wrong, and Python has its environment.
func interpreterOf(script string) []string {
	start := fileset.Start(script, 256)
	line, _, _ := bytes.Cut(bytes.TrimPrefix(start, []byte("\xef\xbb\xbf")), []byte("\n"))
	text, isScript := strings.CutPrefix(string(line), "#!")
	words := strings.Fields(text)
	if !isScript || len(words) == 0 {
		if len(start) > 0 && (fileset.Ext(script) == ".sh" || filepath.Base(script) == "run" && bytes.IndexByte(start, 0) < 0) {
			return []string{"sh"}
		}
		return nil
	}
	if path.Base(words[0]) == "env" && len(words) > 1 {
		if words = words[1:]; words[0] == "-S" && len(words) > 1 {
			words = words[1:]
		}
		if strings.HasPrefix(words[0], "-") || strings.Contains(words[0], "=") {
			return append([]string{"env"}, words...)
		}
	} else if !fileio.Exists(words[0]) {
		words[0] = path.Base(words[0])
	}
	return words
}

// needsRepair reports whether a command names a file that works only as a copy would have it: a program
// with no execute bit, or a shell script with Windows' line ends.
func needsRepair(argv []string, dir string) bool {
	for i, word := range argv {
		file := within(dir, word)
		start := fileset.Start(file, 4096)
		line, _, _ := bytes.Cut(start, []byte("\n"))
		isScript := bytes.Contains(line, []byte("#!"))
		if fileset.Ext(word) == ".sh" || isScript && bytes.Contains(line, []byte("sh")) {
			if !bytes.Equal(fileset.Repair(word, start), start) {
				return true
			}
		} else if i == 0 && !isScript && fileset.IsProgram(start) {
			if _, err := exec.LookPath(file); err != nil && runtime.GOOS != "windows" {
				return true
			}
		}
	}
	return false
}

func onPath(name string) bool {
	_, err := exec.LookPath(name)
	return err == nil
}
