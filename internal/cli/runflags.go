package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/bout-arena/bout/internal/api/client"
	"github.com/bout-arena/bout/internal/batch"
	"github.com/bout-arena/bout/internal/batch/compare"
	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/text/plain"
	"github.com/bout-arena/bout/internal/text/suggest"
)

var replayChoices = []string{string(runner.KeepAll), string(runner.KeepFaults), string(runner.KeepNone)}

// runFlags are shared by the commands that play many matches.
type runFlags struct {
	matchFlags
	// $BOUT_SERVER does not stand in for server, since a team that has set it still tunes at home.
	server, token string
	out           string
	jobs          int
	replays       string
	keepGoing     bool
	sameBots      []string
	sameGame      bool
	likeServer    bool
	given         func(flag string) bool
}

func (f *runFlags) add(a *app, cmd *cobra.Command) {
	f.takesPool = true
	f.matchFlags.add(a, cmd)
	flags := cmd.Flags()
	f.given = flags.Changed
	flags.BoolVar(&f.likeServer, "like-server", false, likeServerUsage)
	flags.StringVar(&f.server, "server", "", "play on the workers of the contest at this `URL`; with --like-server and no --token, only take its rules")
	flags.StringVar(&f.token, "token", "", "with --server: the organiser's `TOKEN` (default $BOUT_TOKEN)")
	flags.StringVar(&f.out, "out", "", "keep results and replays in `DIR`; the same command then resumes")
	flags.IntVarP(&f.jobs, "jobs", "j", 0, "play `N` matches at once (default one for each core)")
	flags.StringVar(&f.replays, "replays", "", "`WHICH` replays to keep in --out: all, faults or none (default all)")
	flags.BoolVar(&f.keepGoing, "keep-going", false, "let a bot that does not build lose its matches, instead of stopping")
	flags.StringArrayVar(&f.sameBots, "same-bot", nil, "when resuming: confirm that the bot `NAME` plays as it did, if bout cannot tell (repeatable)")
	flags.BoolVar(&f.sameGame, "same-game", false, "when resuming: confirm that a game's folder plays as it did, though its files have changed")
	completeFlag(cmd, "replays", cobra.FixedCompletions(replayChoices, cobra.ShellCompDirectiveNoFileComp))
	completeFlag(cmd, "out", cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs))
}

func (f *runFlags) check() error {
	switch {
	case f.jobs < 0 || f.jobs > batch.MaxJobs:
		return fmt.Errorf("-j takes 1 to %d matches at once, not %d", batch.MaxJobs, f.jobs)
	case f.replays != "" && !slices.Contains(replayChoices, f.replays):
		return fmt.Errorf("--replays: %w", suggest.Unknown("choice", f.replays, replayChoices))
	case f.out == "" && f.replays != "" && f.replays != string(runner.KeepNone):
		return errors.New("--replays needs a folder to keep them in; add --out DIR")
	case f.server != "" && !strings.HasPrefix(f.server, "http://") && !strings.HasPrefix(f.server, "https://"):
		return fmt.Errorf("--server takes an address such as http://host:8080, not %q", f.server)
	case f.isRemote() && f.token == "":
		return errors.New("--server needs --token, from admin.token in the server's data folder")
	}
	return nil
}

// isRemote reports whether the matches are played on a server. With --like-server that takes --token
// itself, since $BOUT_TOKEN is more likely a team's.
func (f *runFlags) isRemote() bool { return f.server != "" && (!f.likeServer || f.given("token")) }

// options checks the flags, and returns them as batch takes them.
func (f *runFlags) options(ctx context.Context, a *app, gameName string, seats int) (*batch.Options, error) {
	g, code, err := a.findGameForRun(ctx, gameName, f.out)
	if err != nil {
		return nil, err
	}
	f.token = cmp.Or(f.token, os.Getenv("BOUT_TOKEN"))
	if err := f.check(); err != nil {
		return nil, usage(err)
	}
	o := &batch.Options{Out: f.out, Replays: runner.Keep(f.replays), Jobs: f.jobs, KeepGoing: f.keepGoing, SameBots: f.sameBots, Params: f.params}
	o.GameCode, o.SameGame = code, f.sameGame
	if f.isRemote() {
		o.Server, o.Token = f.server, f.token
	}
	if f.seed.given {
		o.Seed = &f.seed.value
	}
	if err := f.chooseTerms(ctx, a, g, seats, o); err != nil {
		return nil, err
	}
	if o.Clock, err = f.clock(o.Clock); err != nil {
		return nil, err
	}
	if err := f.confinement(); err != nil {
		return nil, err
	}
	o.Sandbox, o.UI = f.policy, runUI{a.Err, a, o.Rules}
	o.Repeat = func(lineup *batch.Lineup, job *runner.Job, varied map[string]float64) string {
		return compare.NewCommands(g, lineup, lineup.Args, f.playCommand(o)).Repeat(lineup, job, varied)
	}
	return o, nil
}

// chooseTerms sets the rules and their clock, from the flags or from a contest.
func (f *runFlags) chooseTerms(ctx context.Context, a *app, g *engine.Game, seats int, o *batch.Options) (err error) {
	if !f.likeServer {
		if o.Rules, o.Maps, err = f.resolvePool(g, seats); err == nil {
			o.Clock = o.Rules.Clock()
		}
		return err
	}
	if err := checkNoOwnRules(f.given); err != nil {
		return err
	}
	spec, pool, err := a.specLikeServer(ctx, g, seats, client.Choice{Server: f.server}, &f.matchFlags)
	if err != nil {
		return err
	}
	if o.Rules, o.Maps, o.Clock = spec.Rules, pool, spec.Clock; len(pool) > 0 {
		// The spec's map goes by its seed, which a resumed run does not know yet.
		o.Rules, err = g.RestoreRules(spec.Rules.Preset, pool[0].Rules)
	}
	return err
}

// runUI is a [batch.UI] on standard error.
type runUI struct {
	io.Writer
	app   *app
	rules *engine.Rules
}

func (u runUI) Warn(format string, args ...any) { u.app.warn(format, args...) }
func (u runUI) Built(source *bot.Source)        { u.app.warnOfPreset(source, u.rules) }

func (u runUI) Confirm(ctx context.Context, question string) bool {
	if !isTerminal(u.app.In) || !isTerminal(u.Writer) {
		return false
	}
	fmt.Fprintf(u.Writer, "%s [y/N] ", plain.Line(question))
	answer, _ := u.app.readLine(ctx)
	return strings.EqualFold(answer, "y") || strings.EqualFold(answer, "yes")
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func (u runUI) Start(seed int64) (batch.Observer, func()) {
	progress := newProgress(u.Writer, seed)
	return progress, progress.close
}
