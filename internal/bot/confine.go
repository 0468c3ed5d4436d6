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

	"github.com/bout-arena/bout/internal/bot/cache"
	"github.com/bout-arena/bout/internal/bot/fileset"
	"github.com/bout-arena/bout/internal/bot/toolchain"
	"github.com/bout-arena/bout/internal/sandbox"
)

// Confined returns the bot with every build and match of it in a sandbox. With a nil policy, it returns s.
func (s *Source) Confined(policy *sandbox.Policy) *Source {
	if policy == nil {
		return s
	}
	confined := *s
	confined.policy = policy
	return &confined
}

// checkSandbox fails if the bot cannot be confined as it should be.
func (s *Source) checkSandbox() error {
	if s.policy == nil {
		return nil
	}
	if err := s.policy.Check(); err != nil {
		return &sandbox.SetupError{Reason: err.Error()}
	}
	root, err := cache.Root()
	if err != nil {
		return err
	}
	sandbox.Hide(root)
	return sandbox.Probe().Err()
}

// sandboxIdentity is what a build's outcome may owe to its sandbox. Limits decide only whether it succeeds.
func (s *Source) sandboxIdentity() any {
	if s.policy == nil {
		return nil
	}
	return []any{"confined", s.policy.ReadOnly, s.policy.Env}
}

// confine puts a command in the sandbox that kind makes, if the bot has a policy. dir is the copy of files.
func (s *Source) confine(command sandbox.Command, kind func(sandbox.Policy, string) *sandbox.Confinement, files *fileset.Set, dir string) sandbox.Command {
	if s.policy == nil {
		return command
	}
	// The bot's siblings and imports lie around its folder.
	top := dir
	for range strings.Count(files.Home(), "/") {
		top = filepath.Dir(top)
	}
	command.Confine = kind(*s.policy, top)
	// What lies among the bot's own files is its to choose, and so is never a toolchain.
	if program := command.Argv[0]; command.Confine.Inside(program) == program {
		s.showToolchain(command.Confine, program)
	}
	return command
}

func (s *Source) showToolchain(c *sandbox.Confinement, program string) {
	if needs := toolchain.Installation(program); len(needs) > 0 && !s.policy.Shows(program) {
		c.ReadOnly, c.Path = append(c.ReadOnly, needs...), append(c.Path, filepath.Dir(program))
	}
}

// commonGoPackages, with what they import, are most of what a bot takes from any release of Go.
var commonGoPackages = []string{"bufio", "container/heap", "encoding/json", "flag", "fmt", "log", "math/rand", "os/exec", "sort"}

// goHome returns a home folder with a warm Go cache, for a confined build of Go, and otherwise "". No bot
// has a hand in it, so all may read it; a cache that they could write would let one poison another.
func (s *Source) goHome(ctx context.Context, files *fileset.Set, progress io.Writer) (string, error) {
	if s.policy == nil || len(files.Names(".go")) == 0 {
		return "", nil
	}
	program, err := toolchain.FindConfined(ctx, "go", s.policy)
	if err != nil {
		return "", nil // A build that needs Go will say so.
	}
	key := cache.Key("go", toolchain.Stamp(program), commonGoPackages, s.sandboxIdentity())
	entry, err := cache.Folder(ctx, key, nil, func(entry string) error {
		fmt.Fprintln(progress, "compiling Go's standard packages for the sandbox, just this once")
		return s.warmGoCache(ctx, program, filepath.Join(entry, "home"))
	})
	return filepath.Join(entry, "home"), err
}

func (s *Source) warmGoCache(ctx context.Context, program, home string) error {
	if err := os.Mkdir(home, 0o755); err != nil {
		return err
	}
	goCache := filepath.Join(home, ".cache", "go-build")
	command := sandbox.Command{
		Argv: slices.Concat([]string{program, "build", "-trimpath"}, commonGoPackages), Env: []string{"GOCACHE=" + goCache},
		Confine: sandbox.Policy{ReadOnly: s.policy.ReadOnly, Env: s.policy.Env}.ForBuild(home),
	}
	s.showToolchain(command.Confine, program)
	var log strings.Builder
	exit, err := sandbox.Run(ctx, command, &log)
	if err != nil {
		return err
	}
	if !exit.Success() {
		return &sandbox.SetupError{Reason: fmt.Sprintf("compiling Go's standard packages, %s %v: %s", program, exit, &log)}
	}
	// Go rewrites this file once a day, and fails if it cannot.
	if err := os.Remove(filepath.Join(goCache, "trim.txt")); !errors.Is(err, os.ErrNotExist) {
		return err
	}
	return nil
}
