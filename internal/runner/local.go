package runner

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"sync/atomic"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/bot/toolchain"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/player"
	"github.com/bout-arena/bout/internal/match/replay"
	"github.com/bout-arena/bout/internal/sandbox"
)

// SourceFunc finds the bot that has a hash. Its error is our own failure, unless it is a [BrokenError].
type SourceFunc func(ctx context.Context, g *engine.Game, hash string) (*bot.Source, error)

// BrokenError marks a failure that is the bot's, such as a bad bout.toml. It fails a build.
type BrokenError struct{ Err error }

func (e BrokenError) Error() string { return e.Err.Error() }
func (e BrokenError) Unwrap() error { return e.Err }

// LocalConfig describes a [Local].
type LocalConfig struct {
	Games engine.Games
	// Source may be nil if only house bots play.
	Source SourceFunc
	// Slots is how many jobs run at once. 0 means one for each core.
	Slots int
	// NoReuse gives every match new processes, even of bots that say they are reusable.
	NoReuse bool
	// Sandbox, unless it is nil, confines every build and match. No process is then reused.
	Sandbox *sandbox.Policy
	// Progress, which may be nil, takes notes on slow builds from several goroutines.
	Progress io.Writer
}

// Local runs each job on this machine, in the goroutine that asks.
type Local struct {
	games  engine.Games
	slots  chan struct{}
	rules  rulesCache
	builds builds
	// idle is nil if bots are not reused.
	idle        *player.Pool
	interrupted atomic.Bool
}

// NewLocal returns a runner that the caller must Close.
func NewLocal(config LocalConfig) *Local {
	if config.Slots <= 0 {
		config.Slots = runtime.GOMAXPROCS(0)
	}
	if config.Progress == nil {
		config.Progress = io.Discard
	}
	l := &Local{games: config.Games, slots: make(chan struct{}, config.Slots)}
	l.builds.source, l.builds.policy, l.builds.progress = config.Source, config.Sandbox, config.Progress
	if !config.NoReuse {
		// A full table for each slot, and enough more that a small field never starts a bot twice.
		l.idle = player.NewPool(4*config.Slots + 16)
	}
	return l
}

// Close ends the bots that were kept for another match. No Run may be under way.
func (l *Local) Close() {
	if l.idle != nil {
		l.idle.Close(l.interrupted.Load())
	}
}

// Run implements [Runner].
func (l *Local) Run(ctx context.Context, job Job) (Result, error) {
	result, err := l.run(ctx, &job)
	if err != nil && ctx.Err() != nil {
		l.interrupted.Store(true)
		return Result{}, ctx.Err()
	}
	if err != nil {
		return Result{Lacks: lacking(err)}, err
	}
	return result, nil
}

func lacking(err error) string {
	if missing, ok := errors.AsType[*toolchain.MissingError](err); ok {
		return missing.Program
	}
	return ""
}

func (l *Local) run(ctx context.Context, job *Job) (Result, error) {
	if err := errors.Join(ctx.Err(), job.check()); err != nil {
		return Result{}, err
	}
	g, err := l.games.Find(job.Game)
	if err != nil {
		return Result{}, err
	}
	if g.Version != job.GameVersion {
		return Result{}, fmt.Errorf("the job is for version %d of %s, and this bout has version %d", job.GameVersion, g.Name, g.Version)
	}
	select {
	case l.slots <- struct{}{}:
		defer func() { <-l.slots }()
	case <-ctx.Done():
		return Result{}, ctx.Err()
	}
	if job.Kind == Build {
		return l.build(ctx, g, job.Bots[0])
	}
	for {
		if result, err := l.play(ctx, g, job); !errors.Is(err, match.ErrSuspended) {
			return result, err
		}
	}
}

func (l *Local) build(ctx context.Context, g *engine.Game, b Bot) (Result, error) {
	var err error
	switch {
	case b.Broken != "":
		return Result{BuildFailed: true, BuildLog: b.Broken}, nil
	case b.House != "":
		err = g.CheckHouse(b.House)
	default:
		_, err = l.builds.get(ctx, g, b.Hash)
	}
	if broken, ok := errors.AsType[BrokenError](err); ok && ctx.Err() == nil {
		return Result{BuildFailed: true, BuildLog: broken.Error(), Lacks: lacking(err)}, nil
	}
	return Result{}, err
}

func (l *Local) play(ctx context.Context, g *engine.Game, job *Job) (Result, error) {
	config, err := l.seat(ctx, g, job)
	if err != nil {
		return Result{}, err
	}
	canForfeit := slices.ContainsFunc(job.Bots, func(b Bot) bool { return b.House == "" || b.Broken != "" })
	if !job.records() || job.Replays == KeepFaults && !canForfeit {
		result, err := match.Run(ctx, config)
		return Result{Match: result}, err
	}
	recorder, err := replay.NewRecorder()
	if err != nil {
		return Result{}, err
	}
	defer recorder.Close()
	config.Watchers = []match.Watcher{recorder.Watch}
	result, err := match.Run(ctx, config)
	if err != nil {
		return Result{}, err
	}
	if !job.Replays.Wants(result) {
		return Result{Match: result}, nil
	}
	if err := recorder.Save(job.ReplayPath, result); err != nil {
		return Result{}, err
	}
	return Result{Match: result, ReplayKept: true}, nil
}

// seat turns a job into a match that is ready to start.
func (l *Local) seat(ctx context.Context, g *engine.Game, job *Job) (config match.Config, err error) {
	config = match.Config{Seed: job.Seed, Clock: job.Clock.Clock(), Names: make([]string, len(job.Bots)), Players: make([]match.Player, len(job.Bots))}
	if config.Rules, err = l.rules.get(g, job.Preset, job.Rules); err != nil {
		return config, err
	}
	for seat, b := range job.Bots {
		config.Names[seat] = b.Name
		switch {
		case b.Broken != "":
			config.Players[seat] = absentee{b.Broken}
		case b.House != "":
			config.Players[seat] = player.House(b.House)
		default:
			built, err := l.builds.get(ctx, g, b.Hash)
			if err != nil {
				return config, fmt.Errorf("bot %s cannot be made ready on this machine: %w", b.Name, err)
			}
			config.Players[seat] = built.Player(l.idle)
		}
	}
	return config, nil
}

// absentee takes the seat of a bot that cannot play, and forfeits it.
type absentee struct{ reason string }

func (a absentee) Start(context.Context, match.Seat, *match.Turn) error { return a.Act(nil) }
func (a absentee) Act(*match.Turn) error {
	return &match.Fault{Status: match.FailedToStart, Reason: a.reason}
}
func (absentee) Inline() bool                 { return true }
func (absentee) End(*match.Turn, game.Result) {}
func (absentee) Close()                       {}
