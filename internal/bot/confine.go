package bot

import (
	"context"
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

// showToolchain lets a confined command see its program's installation, and those of the programs that it starts.
func (s *Source) showToolchain(c *sandbox.Confinement, program string) {
	programs := []string{program}
	for _, name := range toolchain.Companions(program) {
		if path, err := toolchain.FindConfined(context.Background(), name, s.policy); err == nil {
			programs = append(programs, path)
		}
	}
	for _, program := range programs {
		if needs := toolchain.Installation(program); len(needs) > 0 && !s.policy.Shows(program) {
			c.ReadOnly, c.Path = append(c.ReadOnly, needs...), slices.Insert(c.Path, 0, filepath.Dir(program))
		}
	}
}
