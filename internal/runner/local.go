package runner

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"sync/atomic"
	"syscall"

	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/bot/toolchain"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/fileio"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/player"
	"github.com/bout-arena/bout/internal/sandbox"
	"github.com/bout-arena/bout/internal/text/program"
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
	// FetchGame finds the game of a job that has a GameHash. It may be nil if none has.
	FetchGame func(ctx context.Context, hash string) (*engine.Game, error)
	// Source may be nil if only house bots play.
	Source SourceFunc
	// Slots is how many cores to use. A job takes one, or more if its sandbox allows more. 0 means all.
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
	games       engine.Games
	fetchGame   func(ctx context.Context, hash string) (*engine.Game, error)
	slots       *slots
	rules       rulesCache
	builds      builds
	idle        *bot.Pool
	interrupted atomic.Bool
}

// NewLocal returns a runner that the caller must Close.
func NewLocal(config LocalConfig) *Local {
	if config.Slots <= 0 {
		config.Slots = Cores()
	}
	if config.Progress == nil {
		config.Progress = io.Discard
	}
	l := &Local{games: config.Games, fetchGame: config.FetchGame, slots: newSlots(config.Slots, config.Sandbox)}
	l.builds.source, l.builds.progress = config.Source, config.Progress
	if config.NoReuse {
		l.idle = bot.NewPool(0)
	} else {
		// Four seats for each slot, and enough more that a small field never starts a bot twice.
		l.idle = bot.NewPool(4*config.Slots + 16)
	}
	return l
}

// Close ends the bots that were kept for another match. No Run may be under way.
func (l *Local) Close() {
	l.idle.Close(l.interrupted.Load())
}

// Run implements [Runner].
func (l *Local) Run(ctx context.Context, job Job) (Result, error) {
	// The job's bots stay in the cache until its context ends.
	jobCtx, release := context.WithCancel(ctx)
	defer release()
	result, err := l.run(jobCtx, &job)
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
	g, err := l.gameOf(ctx, job)
	if err != nil {
		return Result{}, err
	}
	if g.Version != job.GameVersion {
		return Result{}, fmt.Errorf("the job is for version %d of %s, and this %s has version %d", job.GameVersion, g.Name, program.Name(), g.Version)
	}
	policy, release, err := l.slots.acquire(ctx, job.Kind)
	if err != nil {
		return Result{}, err
	}
	defer release()
	if job.Kind == Build {
		return l.build(ctx, g, job.Bots[0], policy)
	}
	spec, err := l.prepare(ctx, g, job, policy)
	if err != nil {
		return Result{}, err
	}
	return Play(ctx, spec)
}

func (l *Local) gameOf(ctx context.Context, job *Job) (*engine.Game, error) {
	if job.GameHash != "" {
		return l.fetchGame(ctx, job.GameHash)
	}
	return l.games.Find(job.Game)
}

func (l *Local) build(ctx context.Context, g *engine.Game, b Bot, policy *sandbox.Policy) (Result, error) {
	var err error
	switch {
	case b.Broken != "":
		return Result{BuildFailed: true, BuildLog: b.Broken}, nil
	case b.House != "":
		err = g.CheckHouse(b.House)
	default:
		_, err = l.builds.get(ctx, g, b.Hash, policy)
	}
	if broken, ok := errors.AsType[BrokenError](err); ok && ctx.Err() == nil {
		return Result{BuildFailed: true, BuildLog: broken.Error(), Lacks: lacking(err)}, nil
	}
	return Result{}, err
}

// prepare turns a job into a match that is ready to be played.
func (l *Local) prepare(ctx context.Context, g *engine.Game, job *Job, policy *sandbox.Policy) (*Spec, error) {
	rules, err := l.rules.get(g, job.Preset, job.Rules)
	if err != nil {
		return nil, err
	}
	spec := &Spec{Rules: rules, Map: job.Map, Seed: job.Seed, Clock: job.Clock.Clock(), Replays: job.Replays, ReplayPath: job.ReplayPath}
	canForfeit := slices.ContainsFunc(job.Bots, func(b Bot) bool { return b.House == "" || b.Broken != "" })
	if job.Replays == KeepFaults && !canForfeit {
		spec.Replays = KeepNone
	}
	for _, b := range job.Bots {
		seat := Seat{Name: b.Name}
		switch {
		case b.Broken != "":
			seat.NewPlayer = func() match.Player {
				return &match.Script{Fault: &match.Fault{Status: match.FailedToStart, Reason: b.Broken}}
			}
		case b.House != "":
			seat.NewPlayer = func() match.Player { return player.House(b.House) }
		default:
			built, err := l.builds.get(ctx, g, b.Hash, policy)
			if err != nil {
				return nil, fmt.Errorf("bot %s cannot be made ready on this machine: %w", b.Name, err)
			}
			seat.NewPlayer = func() match.Player { return built.PlayerWith(l.idle, b.Params) }
		}
		spec.Seats = append(spec.Seats, seat)
	}
	return spec, nil
}

// ResolvePushed resolves a pushed file for a [SourceFunc]: a failure that is the bot's is a [BrokenError].
func ResolvePushed(ctx context.Context, g *engine.Game, path string) (*bot.Source, error) {
	if _, err := os.Stat(path); err != nil {
		return nil, err
	}
	source, err := bot.ResolveUntrusted(ctx, g, path, "upload")
	_, refused := errors.AsType[syscall.Errno](err)
	if err != nil && !fileio.IsPathError(err) && !refused && ctx.Err() == nil {
		return nil, BrokenError{Err: err}
	}
	return source, err
}
