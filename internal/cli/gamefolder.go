package cli

import (
	"context"
	"io"
	"os"
	"sync"

	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/config"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/referee"
	"github.com/bout-arena/bout/internal/fileio"
	"github.com/bout-arena/bout/internal/text/plain"
)

// folders are the games that a command has opened. A command that reads standard input may still be
// opening one when it is interrupted.
type folders struct {
	mu    sync.Mutex
	games []*engine.Game
	// frozen is nil unless the command plays a copy of its game.
	frozen *bot.FrozenGame
}

func (f *folders) add(g *engine.Game) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.games = append(f.games, g)
}

func (f *folders) close() {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, g := range f.games {
		g.Close()
	}
	if f.frozen != nil {
		f.frozen.Entry.Close()
	}
}

// openGame reads a game's folder, which then stands for its name until the command ends.
func (a *app) openGame(dir string, options referee.Options) (*engine.Game, error) {
	g, err := config.OpenGame(dir, options)
	if err != nil {
		return nil, usage(err)
	}
	a.folders.add(g)
	a.games = a.games.With(g)
	return g, nil
}

// openFolder is openGame for the user's own game, whose referee runs unconfined once it is needed.
// It takes processes as in [referee.Options].
func (a *app) openFolder(dir string, processes int) (*engine.Game, error) {
	ctx := a.command.Context()
	options := bot.LocalReferee(ctx, &refereeLog{w: a.Err})
	options.Processes = processes
	g, err := a.openGame(dir, options)
	if err == nil {
		// A referee that hangs must not hold up Ctrl-C.
		context.AfterFunc(ctx, g.Close)
	}
	return g, err
}

// findGameForRun is findGame for a run of many matches, which plays a copy of a folder, less out. It also
// returns the sums of that copy's code.
func (a *app) findGameForRun(ctx context.Context, name, out string) (g *engine.Game, code map[string]string, err error) {
	if !namesFolder(name) {
		g, err = a.findGame(name)
		return g, nil, err
	}
	if g, err = a.openFolder(name, referee.OnePerMatch); err != nil {
		return nil, nil, err
	}
	if a.folders.frozen, err = bot.FreezeGame(ctx, g, out); err != nil {
		return nil, nil, err
	}
	return g, a.folders.frozen.Code, g.Check()
}

func namesFolder(arg string) bool { return referee.IsPath(arg) && !fileio.IsFile(arg) }

// refereeLog escapes what referees print, which may quote a bot.
type refereeLog struct {
	mu sync.Mutex
	w  io.Writer
}

func (l *refereeLog) Write(text []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	_, err := io.WriteString(l.w, plain.Text(string(text)))
	return len(text), err
}

// addGameFlag gives --game to a command that reads replays, and to those under it.
func (a *app) addGameFlag(cmd *cobra.Command) *cobra.Command {
	if cmd.HasSubCommands() {
		for _, child := range cmd.Commands() {
			a.addGameFlag(child)
		}
		return cmd
	}
	var dir string
	cmd.Flags().StringVar(&dir, "game", "", "the `FOLDER` of the game, if it is not built in")
	completeFlag(cmd, "game", cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs))
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if _, unknown := a.games.Find(dir); dir == "" || unknown == nil {
			return nil
		}
		_, err := a.openFolder(dir, referee.Shared)
		return err
	}
	return cmd
}

// scriptGames finds the game that a program names on standard input: by its folder, or by its name. For
// a bot, $BOUT_GAME is the folder of the game that it is playing.
type scriptGames struct{ *app }

func (s scriptGames) Find(name string) (*engine.Game, error) {
	dir := os.Getenv("BOUT_GAME")
	if referee.IsPath(name) {
		dir = name
	}
	if g, err := s.games.Find(name); dir == "" || err == nil && g.Dir != "" {
		return g, err
	}
	if g, err := s.openFolder(dir, referee.Shared); err != nil || dir == name {
		return g, err
	}
	return s.games.Find(name)
}
