package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"

	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/runner/fleet"
	"github.com/bout-arena/bout/internal/text/program"
)

// maxSlots bounds --workers and -j, above any machine's number of cores.
const maxSlots = 1024

func (a *app) workerCommand() *cobra.Command {
	var config fleet.WorkerConfig
	cmd := &cobra.Command{
		Use:   "worker --server URL --token TOKEN",
		Short: "Run a contest's builds and matches on this machine",
		Long: `Run a contest's builds and matches on this machine, in the sandbox, until it is stopped.
The token is in worker.token in the server's data folder. A worker sees the teams' source.
Ctrl-C or SIGTERM lets the running matches finish; a second one ends them, and they are played elsewhere.`,
		Example:           examples("worker --server http://contest.example:8080 --token TOKEN"),
		Args:              argCount(0, 0),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(cmd *cobra.Command, _ []string) error { return a.work(cmd.Context(), config) },
	}
	flags := cmd.Flags()
	flags.StringVar(&config.Server, "server", "", "the contest's `URL` (default $BOUT_SERVER)")
	flags.StringVar(&config.Token, "token", "", "the workers' `TOKEN` (default $BOUT_TOKEN)")
	flags.IntVarP(&config.Slots, "jobs", "j", 0, "run `N` jobs at once (default one for each core, as far as memory allows)")
	flags.StringVar(&config.Name, "name", "", "the `NAME` that the organiser sees (default this machine's)")
	flags.Int64Var(&config.CacheMiB, "cache-mib", fleet.DefaultCacheMiB, "trim bots and builds to `N` MiB")
	flags.BoolVar(&config.Unconfined, "unsafe-no-sandbox", false, "run pushed code with all your rights; the server must allow it too")
	return cmd
}

func (a *app) work(ctx context.Context, config fleet.WorkerConfig) error {
	config.Server, config.Token = cmp.Or(config.Server, os.Getenv("BOUT_SERVER")), cmp.Or(config.Token, os.Getenv("BOUT_TOKEN"))
	switch {
	case config.Server == "" || config.Token == "":
		return usage(errors.New("a worker needs --server URL and --token TOKEN; the token is in worker.token in the server's data folder"))
	case config.Slots < 0 || config.Slots > maxSlots:
		return usage(fmt.Errorf("-j takes 1 to %d jobs at once, not %d", maxSlots, config.Slots))
	case config.CacheMiB < 1 || config.CacheMiB > 1<<30:
		return usage(fmt.Errorf("--cache-mib must be from 1 to %d, not %d", 1<<30, config.CacheMiB))
	}
	if config.Slots == 0 {
		config.Slots, config.FitMemory = min(runner.Cores(), maxSlots), true
	}
	config.Games, config.Version, config.Log = a.games, program.Version(), slog.New(slog.NewTextHandler(a.Err, nil))
	defer context.AfterFunc(ctx, func() { config.Log.Info("finishing the running jobs; signal again to stop at once") })()
	return fleet.Work(context.WithoutCancel(ctx), ctx, config)
}
