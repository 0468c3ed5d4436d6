// Package cli is the command line: flags in, text out.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/text/program"
	"github.com/bout-arena/bout/internal/text/suggest"
)

// Exit statuses. A forfeit is a result, and so a success.
const (
	exitDone = iota
	exitFailed
	exitUsage
)

// Streams are a command's standard input, output and error.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// app is what every command works with.
type app struct {
	Streams
	games engine.Games
	// folders ends the referees of the games that have been opened.
	folders folders
	// json is the --json flag.
	json bool
	// command is the one being run.
	command *cobra.Command
}

// Run carries out a command line and returns the exit status.
func Run(ctx context.Context, games engine.Games, args []string, streams Streams) int {
	out := &checkedWriter{Writer: streams.Out}
	a := &app{Streams: streams, games: games}
	a.Out = out
	root := a.rootCommand()
	root.SetArgs(append([]string{}, args...))
	root.PersistentPreRun = func(cmd *cobra.Command, _ []string) { a.command = cmd }
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		a.json = asksForJSON(args)
		return flagError(cmd, err)
	})
	command, err := root.ExecuteContextC(ctx)
	a.command = command
	a.folders.close()
	if err == nil && out.err != nil {
		err = fmt.Errorf("cannot write the output: %w", out.err)
	}
	if err == nil {
		return exitDone
	}
	return a.explain(err, out.used.Load())
}

// checkedWriter lets commands print freely, and still fail if their output was lost.
type checkedWriter struct {
	io.Writer
	err  error
	used atomic.Bool
}

func (w *checkedWriter) Write(p []byte) (int, error) {
	w.used.Store(true)
	n, err := w.Writer.Write(p)
	if err != nil {
		w.err = err
	}
	return n, err
}

func (a *app) rootCommand() *cobra.Command {
	g := a.games[0]
	root := group(&cobra.Command{
		Use:           program.Name(),
		Short:         "Run bot-programming contests",
		Long:          program.Name() + " runs bot-programming contests: from a first bot and its replays to a server, a ladder and finals.",
		Example:       examples("games", "rules "+g.Name, "play "+g.Name+" mybot.py "+exampleOpponent(g)),
		Version:       program.Version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}, a.doctorCommand(), a.manCommand(), a.versionCommand())
	addSection(root, "Write and debug a bot:",
		a.gamesCommand(), a.rulesCommand(), a.newCommand(), a.playCommand(), a.addGameFlag(a.viewCommand()), a.addGameFlag(a.replayCommand()), a.simCommand(), a.envCommand())
	addSection(root, "Play many matches:", a.compareCommand(), a.tuneCommand(), a.tournamentCommand(), a.addGameFlag(a.ceremonyCommand()), a.addGameFlag(a.statsCommand()))
	addSection(root, "Take part in a contest:",
		a.registerCommand(), a.joinCommand(), a.loginCommand(), a.teamCommand(),
		a.pushCommand(), a.statusCommand(), a.activateCommand(), a.discardCommand(),
		a.leaderboardCommand(), a.matchesCommand(), a.challengeCommand(), a.downloadCommand())
	addSection(root, "Host a contest:", a.serveCommand(), a.adminCommand(), a.workerCommand(), a.newGameCommand(), a.checkGameCommand())
	root.PersistentFlags().BoolVar(&a.json, "json", false, "print the result, or the error, as JSON")
	root.SetIn(a.In)
	root.SetOut(a.Out)
	root.SetErr(a.Err)
	root.InitDefaultCompletionCmd()
	for _, command := range root.Commands() {
		if command.Name() == "completion" {
			group(command)
		}
	}
	return root
}

// addSection adds commands that the help lists under one title.
func addSection(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, command := range commands {
		command.GroupID = title
	}
	root.AddCommand(commands...)
}

// group makes a command that only holds others.
func group(parent *cobra.Command, children ...*cobra.Command) *cobra.Command {
	parent.AddCommand(children...)
	parent.Args = cobra.ArbitraryArgs
	parent.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return cmd.Help()
		}
		var names []string
		for _, child := range cmd.Commands() {
			if child.IsAvailableCommand() {
				names = append(names, child.Name())
			}
		}
		return usageError{fmt.Errorf("%w\nsee: %s --help", suggest.Unknown("command", args[0], names), cmd.CommandPath())}
	}
	return parent
}

func is[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}

// examples formats the Example of a command, from the arguments of each command line.
func examples(lines ...string) string {
	prefix := "  " + program.Name() + " "
	return prefix + strings.Join(lines, "\n"+prefix)
}

func exampleOpponent(g *engine.Game) string {
	if len(g.House) == 0 {
		return "other.py"
	}
	return "house:" + g.House[len(g.House)-1].Name
}

// untilInterrupted runs work that reads standard input. Such a read cannot be interrupted, so on Ctrl-C
// it is left to end with the process.
func untilInterrupted(ctx context.Context, work func() error) error {
	done := make(chan error, 1)
	go func() { done <- work() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
