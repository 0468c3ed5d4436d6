package cli

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/batch"
	"github.com/bout-arena/bout/internal/batch/runfolder"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/text/suggest"
)

var replayChoices = []string{string(runner.KeepAll), string(runner.KeepFaults), string(runner.KeepNone)}

// runFlags are shared by the commands that play many matches.
type runFlags struct {
	matchFlags
	remote    remoteFlags
	out       string
	jobs      int
	replays   string
	keepGoing bool
}

func (f *runFlags) add(a *app, cmd *cobra.Command) {
	f.matchFlags.add(a, cmd)
	f.remote.add(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.out, "out", "", "keep results and replays in `DIR`; the same command then resumes")
	flags.IntVarP(&f.jobs, "jobs", "j", 0, "play `N` matches at once (default one for each core)")
	flags.StringVar(&f.replays, "replays", "", "`WHICH` replays to keep in --out: all, faults or none (default all)")
	flags.BoolVar(&f.keepGoing, "keep-going", false, "let a bot that does not build lose its matches, instead of stopping")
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
	}
	return nil
}

// manyMatches is a run of many matches that a command has asked for.
type manyMatches struct {
	*app
	flags  *runFlags
	rules  *engine.Rules
	lineup *batch.Lineup
	batch  batch.Batch
}

// planRun checks the command line and freezes the bots. It builds nothing, and leaves --out alone.
func (a *app) planRun(ctx context.Context, f *runFlags, gameName string, seats int, botArgs []string) (*manyMatches, error) {
	g, err := a.findGame(gameName)
	if err != nil {
		return nil, err
	}
	if err := f.check(); err != nil {
		return nil, usage(err)
	}
	r := &manyMatches{app: a, flags: f, batch: batch.Batch{Seed: f.seed.orRandom(), Replays: runner.KeepAll}}
	if f.replays != "" {
		r.batch.Replays = runner.Keep(f.replays)
	}
	if r.rules, err = f.resolve(g, seats); err != nil {
		return nil, err
	}
	clock, err := f.clock(r.rules.Clock())
	if err != nil {
		return nil, err
	}
	if r.batch.Terms, err = runner.NewTerms(r.rules, clock); err != nil {
		return nil, err
	}
	if err := f.confinement(a); err != nil {
		return nil, err
	}
	r.lineup, err = batch.NewLineup(ctx, g, botArgs, f.out)
	return r, err
}

// chooseRunner returns what will play the matches, how many it takes at once, and how to end it.
func (r *manyMatches) chooseRunner(ctx context.Context) (_ runner.Runner, jobs int, end func(), err error) {
	if r.flags.remote.server != "" {
		remote, jobs, err := r.remoteRunner(ctx)
		return remote, jobs, func() {}, err
	}
	if jobs = r.flags.jobs; jobs == 0 {
		jobs = min(runtime.GOMAXPROCS(0), batch.MaxJobs)
	}
	local := runner.NewLocal(runner.LocalConfig{Games: r.games, Source: r.lineup.Source, Slots: jobs, Sandbox: r.flags.policy, Progress: r.Err})
	return local, jobs, local.Close, nil
}

// play opens the folder, builds the bots and calls drive.
func (r *manyMatches) play(ctx context.Context, drive func(*batch.Batch) error) (err error) {
	b := &r.batch
	if r.flags.out != "" {
		if b.Folder, err = runfolder.Open(ctx, r.flags.out); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, b.Folder.Close()) }()
		if seed, stored := b.Folder.Seed(); stored && !r.flags.seed.given {
			b.Seed = seed
		}
	}
	var end func()
	if b.Runner, b.Jobs, end, err = r.chooseRunner(ctx); err != nil {
		return err
	}
	defer end()
	if err := r.build(ctx); err != nil {
		return err
	}
	progress := newProgress(r.Err, b.Seed)
	defer progress.close()
	b.Observer = progress
	defer batch.CollectLessOften()()
	return drive(b)
}

func (r *manyMatches) build(ctx context.Context) error {
	logs, err := r.lineup.Build(ctx, &r.batch)
	if err != nil {
		return err
	}
	if len(logs) > 0 && !r.flags.keepGoing {
		return fmt.Errorf("%s\n\nno match was played; to play on, and let a bot that does not build lose its matches, add --keep-going", strings.Join(logs, "\n\n"))
	}
	for _, log := range logs {
		r.warn("%s\nit will lose every match", log)
	}
	for _, source := range r.lineup.Sources {
		if source != nil {
			r.warnOfPreset(source, r.rules)
		}
	}
	return nil
}

// cutShort adds to the error that ended a run what became of its results.
func (r *manyMatches) cutShort(ctx context.Context, err error) error {
	if err == nil || r.flags.out == "" {
		return err
	}
	kept := fmt.Sprintf("the results so far are in %s", r.flags.out)
	if ctx.Err() == nil {
		return fmt.Errorf("%w\n%s; once that is mended, the same command resumes", err, kept)
	}
	r.warn("%s; the same command resumes", kept)
	return err
}
