package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/contest/datadir"
	"github.com/bout-arena/bout/internal/engine/referee"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/server"
	"github.com/bout-arena/bout/internal/text/program"
)

type serveOptions struct {
	server.Config
	logFormat, logLevel string
}

func (a *app) serveCommand() *cobra.Command {
	var o serveOptions
	cmd := &cobra.Command{
		Use:   "serve --game GAME --data DIR",
		Short: "Host a contest",
		Long: `Host a contest: its site, its API, its ladder and its finals, all kept in one folder.
The first start writes contest.toml, admin.token and worker.token there. Later starts need only --data.
The server's address goes to standard output, and its log to standard error.`,
		Example:           examples("serve --game "+a.games[0].Name+" --data contest/", "serve --data contest/ --listen :8080"),
		Args:              argCount(0, 0),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			o.FitMemory = !cmd.Flags().Changed("workers")
			return a.serve(cmd.Context(), &o)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&o.Game, "game", "", "the `GAME` of a new contest, by its name or its folder; a folder is copied in")
	flags.BoolVar(&o.Compatible, "compatible", false, "confirm that the changed code of the folder in --game plays as before, and keep the ratings")
	flags.StringVar(&o.Dir, "data", "", "the `DIR` that holds the contest")
	flags.StringVar(&o.Settings, "config", "", "the settings' `FILE` (default contest.toml in the data folder)")
	flags.BoolVar(&o.ResetRatings, "reset-ratings", false, "confirm a change of the rules that resets the ratings after the entries have frozen")
	flags.BoolVar(&o.KeepRatings, "keep-ratings", false, "keep the ratings although the rules or the game's version have changed")
	flags.StringVar(&o.Listen, "listen", "127.0.0.1:8080", "the `ADDR` to serve at; :8080 lets other machines in")
	// One core is left to the site, the database and the ratings, which would otherwise take it from a bot whose clock runs.
	flags.IntVar(&o.Workers, "workers", max(1, runner.Cores()-1), "run `N` jobs at once on this machine; 0 leaves them all to "+program.Command("worker"))
	flags.BoolVar(&o.Unconfined, "unsafe-no-sandbox", false, "run pushed code with all your rights, and admit workers that do")
	flags.StringVar(&o.Certificate, "tls-cert", "", "serve HTTPS with the certificate in this PEM `FILE`")
	flags.StringVar(&o.Key, "tls-key", "", "the PEM `FILE` of the certificate's key")
	flags.BoolVar(&o.BehindProxy, "behind-proxy", false, "trust a proxy in front to serve HTTPS and to set X-Forwarded-For")
	flags.StringVar(&o.logFormat, "log-format", "text", "the log's `FORMAT`: text or json")
	flags.StringVar(&o.logLevel, "log-level", "info", "the least `LEVEL` to log: debug, info, warn or error")
	return cmd
}

// check validates the flags, and expands a bare port to a loopback address.
func (o *serveOptions) check() error {
	if _, err := strconv.ParseUint(o.Listen, 10, 16); err == nil {
		o.Listen = "127.0.0.1:" + o.Listen
	}
	_, port, _ := net.SplitHostPort(o.Listen)
	_, badPort := strconv.ParseUint(port, 10, 16)
	switch {
	case o.Dir == "":
		return errors.New("a contest needs a folder to live in; name one with --data, such as --data contest/")
	case o.KeepRatings && o.ResetRatings:
		return errors.New("give either --keep-ratings or --reset-ratings")
	case badPort != nil:
		return fmt.Errorf("--listen takes a host and a port, such as 127.0.0.1:8080 or :8080, not %q", o.Listen)
	case o.Workers < 0 || o.Workers > maxSlots:
		return fmt.Errorf("--workers must be from 0 to %d, not %d", maxSlots, o.Workers)
	case (o.Certificate == "") != (o.Key == ""):
		return errors.New("--tls-cert and --tls-key go together")
	case o.logFormat != "text" && o.logFormat != "json":
		return fmt.Errorf("--log-format is text or json, not %q", o.logFormat)
	}
	return nil
}

func (a *app) serve(ctx context.Context, o *serveOptions) error {
	if err := o.check(); err != nil {
		return usage(err)
	}
	var level slog.Level
	if level.UnmarshalText([]byte(o.logLevel)) != nil {
		return usage(fmt.Errorf("--log-level is debug, info, warn or error, not %q", o.logLevel))
	}
	// A folder is opened by the contest, in the sandbox, and is later known there by its name.
	if o.Game != "" && !referee.IsPath(o.Game) && !datadir.KeepsGame(o.Dir) {
		if _, err := a.findGame(o.Game); err != nil {
			return err
		}
	}
	o.Games, o.Version, o.Log = a.games, program.Version(), server.NewLog(a.Err, o.logFormat == "json", level)
	s, err := server.Start(ctx, o.Config)
	if err != nil {
		return err
	}
	err = a.report(map[string]string{"url": s.URL}, func() { a.printf("%s\n", s.URL) })
	return errors.Join(err, s.Serve(ctx))
}
