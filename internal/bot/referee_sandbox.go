package bot

import (
	"context"
	"path/filepath"

	"github.com/bout-arena/bout/internal/bot/gamepack"
	"github.com/bout-arena/bout/internal/bot/toolchain"
	"github.com/bout-arena/bout/internal/sandbox"
)

// GameVariable tells a bot the folder of its game, if that is one, so that its own `bout sim` finds it by name.
const GameVariable = "BOUT_GAME"

// refereeLimits do not follow the bots', which an organiser may have made tight.
var refereeLimits = sandbox.Limits{MemoryMiB: 2048, Processes: 256, CPUs: 2, ScratchMiB: 256}

// ConfinedReferee returns the command that starts a referee in a sandbox of its own, on a copy of dir.
// Of the policy it has the libraries and variables.
func ConfinedReferee(ctx context.Context, argv []string, dir string, policy sandbox.Policy) (sandbox.Command, error) {
	s := &Source{policy: &policy}
	if err := s.checkSandbox(); err != nil {
		return sandbox.Command{}, err
	}
	command, err := s.command(ctx, argv, dir)
	if err != nil {
		return sandbox.Command{}, err
	}
	command.Confine = policy.ForMatch(dir)
	command.Confine.Limits, command.Confine.AnyCore = refereeLimits, true
	s.showRefereeToolchain(ctx, command.Confine, argv, dir)
	return command, nil
}

// showRefereeToolchain shows as much of it as this machine has.
func (s *Source) showRefereeToolchain(ctx context.Context, c *sandbox.Confinement, argv []string, dir string) {
	command, err := s.command(ctx, argv, dir)
	if err != nil {
		return
	}
	s.showToolchain(c, command.Argv[0])
	// A Node that is too old to run TypeScript has it compiled first.
	if filepath.Base(command.Argv[0]) == "node" {
		if tsc, err := toolchain.FindConfined(ctx, "tsc", s.policy); err == nil {
			s.showToolchain(c, tsc)
		}
	}
}

// offerGame lets a bot start a referee of its own, within its own limits. In a sandbox it sees only the
// files that would ship, and not what else lies in the game's folder.
func (s *Source) offerGame(ctx context.Context, command *sandbox.Command) error {
	if s.game == nil || s.game.Dir == "" {
		return nil
	}
	dir := s.game.RunDir
	if c := command.Confine; c != nil {
		var err error
		if dir, err = gamepack.CachedCopy(ctx, s.game.Dir, s.game.Shipped); err != nil {
			return &sandbox.SetupError{Reason: err.Error()}
		}
		c.ReadOnly = append(c.ReadOnly, dir)
		s.showRefereeToolchain(ctx, c, s.game.Referee, dir)
	}
	command.Env = append(command.Env, GameVariable+"="+dir)
	return nil
}
