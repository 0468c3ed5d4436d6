// Package cli is the command line: flags in, text out.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync/atomic"

	json "github.com/go-json-experiment/json/v1"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/text/plain"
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
		a.gamesCommand(), a.rulesCommand(), a.newCommand(), a.playCommand(), a.viewCommand(), a.replayCommand(), a.simCommand(), a.envCommand())
	addSection(root, "Play many matches:", a.compareCommand(), a.tuneCommand(), a.tournamentCommand(), a.statsCommand())
	addSection(root, "Take part in a contest:",
		a.registerCommand(), a.loginCommand(), a.pushCommand(), a.statusCommand(), a.activateCommand(), a.discardCommand(),
		a.leaderboardCommand(), a.matchesCommand(), a.challengeCommand(), a.downloadCommand())
	addSection(root, "Host a contest:", a.serveCommand(), a.adminCommand(), a.workerCommand(), a.newGameCommand())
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

// usageError is a mistake in the command line.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

// usage marks err, if there is one, as a mistake in the command line.
func usage(err error) error {
	if err == nil {
		return nil
	}
	return usageError{err}
}

func flagError(cmd *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var names []string
		cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
		if nearest := suggest.Nearest(unknown.GetSpecifiedName(), names); nearest != "" {
			err = fmt.Errorf("%w; did you mean --%s?", err, nearest)
		}
	}
	return usageError{fmt.Errorf("%w\nsee: %s --help", err, cmd.CommandPath())}
}

// unlimited, as a maximum, accepts any number of arguments.
const unlimited = -1

// argCount checks the number of a command's arguments.
func argCount(minArgs, maxArgs int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		problem := "too few arguments"
		if maxArgs != unlimited && len(args) > maxArgs {
			problem = fmt.Sprintf("unexpected argument %q", args[maxArgs])
		} else if len(args) >= minArgs {
			return nil
		}
		message := problem + "\nusage: " + cmd.UseLine()
		if example, _, _ := strings.Cut(strings.TrimSpace(cmd.Example), "\n"); example != "" {
			message += "\nfor example: " + example
		}
		return usageError{errors.New(message)}
	}
}

func is[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}

// report prints v with --json, and otherwise calls text.
func (a *app) report(v any, text func()) error {
	if !a.json {
		text()
		return nil
	}
	encoder := json.NewEncoder(a.Out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(v)
}

func (a *app) printf(format string, args ...any) { fmt.Fprintf(a.Out, format, args...) }

func (a *app) warn(format string, args ...any) {
	fmt.Fprintln(a.Err, "warning:", plain.Text(fmt.Sprintf(format, args...)))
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
