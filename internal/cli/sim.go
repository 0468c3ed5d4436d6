package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/referee"
	"github.com/bout-arena/bout/internal/fileio"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/sim"
	"github.com/bout-arena/bout/internal/runner"
)

func (a *app) simCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "sim FILE",
		Short: "Play a script of positions and actions, line by line",
		Long: `Play a script, and print one line of JSON for each line after the first, at once.
With - for FILE, a program in any language can drive the real engine through a pipe.

The first line sets the match up:   {"game":"NAME","preset":"standard","rules":{},"seed":1,"players":2}
Each later line is one of:          {"actions":[ACTION,null]}       play a step
                                    {"state":POSITION}              load a position; may come with "actions"
                                    {"view":VIEW}                   load the position that a view implies
                                    {"observe":true}                only show the position
                                    {"reset":{"seed":2,"bots":[null,"house:NAME"]}}   start a new match
                                    {"save":N}  {"load":N}          keep or restore the whole match, in slot N
                                    {"playouts":{"count":200,"steps":20,"bots":["house:random","house:random"],"seed":5}}
                                                                    play on many times, and change nothing
Any line may choose its answer:     "want":["scores","events"]      also state, toAct, views, errors, result, actions`,
		Example: examples("sim scenario.jsonl"),
		Args:    argCount(1, 1),
		RunE:    func(cmd *cobra.Command, args []string) error { return a.sim(cmd.Context(), args[0]) },
	}
}

func (a *app) sim(ctx context.Context, path string) error {
	script, name := a.In, "standard input"
	if path != "-" {
		if game := a.gameCalled(path); game != "" {
			return usage(fmt.Errorf(`this takes a script, or - for standard input, and not a game; the script's first line names that, as {"game":%q}`, game))
		}
		file, err := os.Open(path)
		if err != nil {
			return fileio.Unreadable(path, err)
		}
		defer file.Close()
		script, name = file, path
	}
	return untilInterrupted(ctx, func() error {
		if err := sim.Run(ctx, scriptGames{a}, a.newPlayer, script, a.Out); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		return nil
	})
}

// gameCalled returns how a script would name the game that arg is the name or the folder of, or else "".
func (a *app) gameCalled(arg string) string {
	if _, err := a.games.Find(arg); err == nil && !fileio.IsFile(arg) {
		return arg
	}
	switch {
	case !fileio.IsFile(filepath.Join(arg, referee.Manifest)):
		return ""
	case referee.IsPath(arg):
		return arg
	}
	return "./" + arg
}

func (a *app) newPlayer(ctx context.Context, g *engine.Game, arg string) (match.Player, error) {
	return runner.NewPlayer(ctx, g, arg, a.Err)
}
