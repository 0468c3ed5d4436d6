package batch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/batch/runfolder"
	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/config"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/runner/fleet"
	"github.com/bout-arena/bout/internal/sandbox"
)

// minRemoteJobs keeps workers busy that join after a run has begun.
const minRemoteJobs = 16

// Options are what every run of many matches takes.
type Options struct {
	Rules *engine.Rules
	// Maps is empty unless maps were chosen. Rules are then those of the first.
	Maps  config.Pool
	Clock game.Clock
	// Seed, if nil, is that of the run in Out, or else random.
	Seed *int64
	// Out is the run's folder, or "" to keep nothing.
	Out string
	// Replays defaults to all.
	Replays runner.Keep
	// Jobs is how many matches to play at once. The default is one for each core, as far as the
	// limits of Sandbox fit in memory, or for each slot of Server.
	Jobs int
	// KeepGoing lets a bot that cannot play lose its matches, instead of stopping the run.
	KeepGoing bool
	// SameBots names the bots that the user confirms to be those with which the run in Out began.
	SameBots []string
	// GameCode is as in [bot.FrozenGame], or nil for a game that is built in. SameGame is the user's word
	// that it plays as the code with which the run in Out began.
	GameCode map[string]string
	SameGame bool
	// Params sets bots' parameters, each as NAME.KEY=VALUE.
	Params []string
	// Sandbox is nil unless bots are confined.
	Sandbox *sandbox.Policy
	// Server, if set, is the contest on whose workers to play, and Token its organiser's.
	Server, Token string
	UI            UI
	// Repeat, if not nil, spells the command that plays a job again, for a match in which the game has failed.
	Repeat func(lineup *Lineup, job *runner.Job, varied map[string]float64) string
}

// UI shows a run to its user.
type UI interface {
	// Writer takes notes on slow builds, from several goroutines.
	io.Writer
	Warn(format string, args ...any)
	// Confirm asks a question, and reports whether the user said yes. It is false if there is nobody to ask.
	Confirm(ctx context.Context, question string) bool
	// Built is called for each bot once all are built.
	Built(*bot.Source)
	// Start is called before the first match, and stop after the last.
	Start(seed int64) (_ Observer, stop func())
}

// UsageError is a mistake in a run's options.
type UsageError struct{ Err error }

func (e UsageError) Error() string { return e.Err.Error() }
func (e UsageError) Unwrap() error { return e.Err }

// Run opens the folder, builds the lineup's bots, and calls drive to play the matches.
func (o *Options) Run(ctx context.Context, lineup *Lineup, drive func(*Batch) error) (err error) {
	b := &Batch{Seed: engine.RandomSeed(), Maps: o.Maps, Replays: cmp.Or(o.Replays, runner.KeepAll)}
	if b.Terms, err = runner.NewTerms(o.Rules, o.Clock); err != nil {
		return err
	}
	if o.Repeat != nil {
		b.repeat = func(job *runner.Job, varied map[string]float64) string { return o.Repeat(lineup, job, varied) }
	}
	if o.Out != "" {
		if b.Folder, err = runfolder.Open(ctx, o.Out); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, b.Folder.Close()) }()
		b.Folder.SetBots(lineup.stored())
		if err := o.confirmGame(ctx, b.Folder); err != nil {
			return err
		}
		if seed, stored := b.Folder.Seed(); stored {
			b.Seed = seed
		}
	}
	if o.Seed != nil {
		b.Seed = *o.Seed
	}
	if o.Server == "" {
		seats := min(max(len(lineup.Bots), o.Rules.Game.MinSeats), o.Rules.Game.MaxSeats)
		b.Jobs = cmp.Or(o.Jobs, runner.FitMemory(min(runner.Cores(), MaxJobs), o.Sandbox, seats))
		local := runner.NewLocal(runner.LocalConfig{
			Games: engine.Games{o.Rules.Game}, Source: lineup.Source, Slots: b.Jobs, Sandbox: o.Sandbox, Progress: o.UI,
		})
		defer local.Close()
		b.Runner = local
	} else if b.Runner, b.Jobs, err = o.connect(ctx, lineup); err != nil {
		return err
	}
	if err := o.build(ctx, b, lineup); err != nil {
		return err
	}
	observer, stop := o.UI.Start(b.Seed)
	defer stop()
	b.Observer = observer
	return drive(b)
}

// connect returns the runner for Server, and how many jobs to keep under way there.
func (o *Options) connect(ctx context.Context, lineup *Lineup) (runner.Runner, int, error) {
	remote, err := fleet.NewRemote(o.Server, o.Token, lineup.Sources)
	if err != nil {
		return nil, 0, err
	}
	if err := remote.UseGame(o.Rules.Game); err != nil {
		return nil, 0, err
	}
	slots, err := remote.Slots(ctx)
	if err != nil {
		return nil, 0, err
	}
	if slots == 0 {
		o.UI.Warn("the server has no worker; waiting for one")
	}
	remote.OnOutage = func(err error) { o.UI.Warn("waiting for the server: %v", err) }
	return remote, cmp.Or(o.Jobs, min(max(slots, minRemoteJobs), MaxJobs)), nil
}

func (o *Options) build(ctx context.Context, b *Batch, lineup *Lineup) error {
	logs, err := lineup.Build(ctx, b)
	if err != nil {
		return err
	}
	if len(logs) > 0 && !o.KeepGoing {
		return BotError{fmt.Errorf("%s\n\nno match was played; to play on, and let a bot that does not build lose its matches, add --keep-going", strings.Join(logs, "\n\n"))}
	}
	for _, log := range logs {
		o.UI.Warn("%s\nit will lose every match", log)
	}
	for _, source := range lineup.Sources {
		if source != nil {
			o.UI.Built(source)
		}
	}
	return nil
}

// Interrupted tells the user how to resume a run that err cut short, and returns the error to report.
func (o *Options) Interrupted(ctx context.Context, err error) error {
	if err == nil || o.Out == "" {
		return err
	}
	if ctx.Err() == nil {
		return fmt.Errorf("%w\nthe results so far are in %s; once that is fixed, the same command resumes", err, o.Out)
	}
	o.UI.Warn("the results so far are in %s; the same command resumes", o.Out)
	return err
}

// BotError stops a run because a bot does not build, or cannot play.
type BotError struct{ Err error }

func (e BotError) Error() string { return e.Err.Error() }
func (e BotError) Unwrap() error { return e.Err }
