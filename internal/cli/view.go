package cli

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"

	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/batch/runfolder"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/replay"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/text/plain"
	"github.com/bout-arena/bout/internal/text/program"
	"github.com/bout-arena/bout/internal/viewer"
)

// viewFlags say how to serve the viewer.
type viewFlags struct {
	listen string
	noOpen bool
}

func (f *viewFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.listen, "listen", "", "serve the viewer at `ADDR`, such as 127.0.0.1:8000 (default: a free port on loopback)")
	cmd.Flags().BoolVar(&f.noOpen, "no-open", false, "print the viewer's address without opening a browser")
}

func (a *app) viewCommand() *cobra.Command {
	var flags viewFlags
	var projector bool
	var bots []string
	cmd := &cobra.Command{
		Use:   "view REPLAY|DIR",
		Short: "Watch a replay, or browse a folder of them",
		Long: `Watch a replay in a browser, or list the replays under a folder. A tournament's folder opens at its
report. The viewer is served until you press Ctrl-C; press ? in it for its keys.`,
		Example:           examples("view match.bout", "view results/ --no-open", "view finals/ --projector"),
		Args:              argCount(1, 1),
		ValidArgsFunction: completeReplay,
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.view(cmd.Context(), args[0], projector, bots, flags)
		},
	}
	flags.add(cmd)
	cmd.Flags().BoolVar(&projector, "projector", false, "for an audience: show no result before it has been watched, and nothing private")
	cmd.Flags().StringArrayVar(&bots, "bot", nil, "when you take a match over, let `BOT` play the seat that has its name (repeatable)")
	return cmd
}

func (a *app) view(ctx context.Context, path string, projector bool, botArgs []string, flags viewFlags) error {
	var site http.Handler
	v := viewer.New(a.games)
	v.Projector = projector
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		folder, err := v.Folder(path)
		if err != nil {
			return err
		}
		defer folder.Close()
		site = folder
		a.warnIfUndrawn(runfolder.GameOf(path))
	} else if site, err = v.File(path); err != nil {
		return err
	} else if reader, err := replay.Open(path); err == nil {
		a.warnIfUndrawn(reader.Header.Game)
		reader.Close()
	}
	bots, err := runner.BuildRivals(ctx, a.games, botArgs, a.Err)
	if err != nil {
		return err
	}
	seats := v.Seats(site)
	defer seats.Close()
	server, err := a.serveViewer(seats, flags, bots)
	if err != nil {
		return err
	}
	defer server.Close()
	if err := a.report(map[string]string{"url": server.URL}, func() { a.printf("%s\n", server.URL) }); err != nil {
		return err
	}
	return a.keepServing(ctx, server)
}

// viewLine spells the command that shows the replays of a game at path.
func (a *app) viewLine(game, path string) string {
	words := []string{"view", path}
	if g, err := a.games.Find(game); err == nil && g.Dir != "" {
		words = append(words, "--game", g.NameFrom("."))
	}
	return plain.Line(commandLine(words...))
}

// warnIfUndrawn explains why the replays of a game that this binary lacks are shown with no board.
func (a *app) warnIfUndrawn(game string) {
	if _, err := a.games.Find(game); err != nil && game != "" {
		a.warn("this %s does not have the game %.40q, so it shows positions as tables; to see the board, give the game's folder with --game, or use the contest's own program", program.Name(), game)
	}
}

func (a *app) serveViewer(seats *viewer.Seats, flags viewFlags, bots []runner.Seat) (*viewer.Server, error) {
	server, err := a.listenWithSeats(seats, flags.listen, bots)
	if err != nil {
		return nil, err
	}
	if server.Public {
		a.warn("anyone who can reach %s can watch, and read the bots' logs", flags.listen)
	}
	if !flags.noOpen {
		viewer.OpenBrowser(server.URL)
	}
	return server, nil
}

func (a *app) keepServing(ctx context.Context, server *viewer.Server) error {
	fmt.Fprintln(a.Err, "The viewer is running. Press Ctrl-C to stop it.")
	return server.Wait(ctx)
}

// playInView shows a match in a browser as it is played, and serves it afterwards until the context ends.
func (a *app) playInView(ctx context.Context, spec *runner.Spec, botArgs []string, options *playOptions) error {
	live := viewer.NewLive()
	v := viewer.New(a.games)
	seats := v.Seats(v.Live(live, botArgs, options.replay))
	defer seats.Close()
	server, err := a.serveViewer(seats, options.viewFlags, spec.Seats)
	if err != nil {
		return err
	}
	defer server.Close()
	// With --json, standard output holds the result alone.
	if a.json {
		fmt.Fprintln(a.Err, server.URL)
	} else {
		a.printf("%s\n", server.URL)
	}
	spec.Watchers = []match.Watcher{live.Watch}
	result, err := a.playAndReport(ctx, spec, options)
	if result == nil {
		live.Fail(err)
		return err
	}
	live.Finish(result)
	if err != nil {
		a.warn("%v", err)
	}
	return errors.Join(err, a.keepServing(ctx, server))
}
