// Package env steps many matches at once, for machine learning. The caller's seats are rows of arrays
// that may lie in shared memory; all other seats are played by bots, through the usual match loop.
//
// [Serve] puts an [Env] behind a pipe for the Python package, and [Encode] gives a trained bot the same
// arrays in a real match.
package env

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/text/suggest"
)

// Limits on a Config.
const (
	maxRows    = 1 << 16
	maxThreads = 256
	// maxPrograms bounds the seats that are played by processes or servers.
	maxPrograms = 1024
)

// Values of Config.Seat, beside a seat's number.
const (
	// RandomSeat is the match's seed, modulo the number of players.
	RandomSeat = -1
	// AllSeats gives the caller a row for every seat.
	AllSeats = -2
)

// Values of Config.Reward.
const (
	// Outcome is paid at the end: the rivals ranked below the seat less those above it, over their number.
	Outcome = "outcome"
	// Margin is the change in the seat's score less the best of its rivals'.
	Margin = "margin"
)

// Config describes an Env.
type Config struct {
	Rules   *engine.Rules
	Players int
	// Matches are played side by side.
	Matches int
	Seat    int
	// Opponents are bot arguments, for the other seats in order. One alone plays them all.
	Opponents []string
	// Expert, optional, is the house bot that is asked what it would choose.
	Expert  string
	Reward  string
	Threads int
	// Record keeps the last finished episode of each match, for SaveReplay.
	Record bool
	// Notes takes the progress of builds, and warnings.
	Notes io.Writer
}

// ArgumentError is a mistake of the caller's. The call that returns one has changed nothing.
type ArgumentError struct{ error }

func (e ArgumentError) Unwrap() error { return e.error }

func badArgument(format string, args ...any) error { return ArgumentError{fmt.Errorf(format, args...)} }

// Env is a batch of matches. It is used by one goroutine at a time. After an error that is not an
// ArgumentError, it needs a Reset.
type Env struct {
	Arrays
	Layout *engine.Layout
	// Rows is the number of the caller's seats, over all the matches.
	Rows int

	config    Config
	opponents []*bot.Bot
	pool      *bot.Pool
	slots     []*slot
	workers   *workers
	started   bool
	warned    sync.Once
}

// New builds the opponents, and lays the arrays out in the memory that allocate returns, which is zeroed
// and aligned to 8 bytes. The caller must Close the Env, before ctx ends or after.
func New(ctx context.Context, config Config, allocate func(size int) ([]byte, error)) (e *Env, err error) {
	defer engine.Recover(&err)
	config.Expert = strings.TrimPrefix(config.Expert, "house:")
	config.Notes = cmp.Or[io.Writer](config.Notes, io.Discard)
	if err := config.check(); err != nil {
		return nil, ArgumentError{err}
	}
	e = &Env{config: config, Rows: config.Matches * config.rowsPerMatch()}
	state, err := config.Rules.NewState(config.Players, 0)
	if err != nil {
		return nil, ArgumentError{err}
	}
	defer state.Close()
	if e.Layout, err = engine.NewLayout(engine.NewEncoder(state.Seat(0), engine.Setup{Players: make([]string, config.Players)}).Spaces()); err != nil {
		return nil, err
	}
	if err := e.buildOpponents(ctx); err != nil {
		return nil, err
	}
	if err := e.allocate(e.Rows, e.Layout, allocate); err != nil {
		return nil, err
	}
	e.pool = bot.NewPool(config.Matches * config.Players)
	for i := range config.Matches {
		e.slots = append(e.slots, newSlot(e, i*config.rowsPerMatch()))
	}
	e.workers = startWorkers(e.slots, config.Threads)
	return e, nil
}

func (c *Config) rowsPerMatch() int {
	if c.Seat == AllSeats {
		return c.Players
	}
	return 1
}

func (c *Config) check() error {
	g := c.Rules.Game
	if err := cmp.Or(g.CheckEncoder(), g.CheckSeats(c.Players)); err != nil {
		return err
	}
	switch rivals := c.Players - c.rowsPerMatch(); {
	case c.Seat < AllSeats || c.Seat >= c.Players:
		return fmt.Errorf("seat must be from 0 to %d, not %d", c.Players-1, c.Seat)
	case c.Matches < 1 || c.Matches > maxRows/c.rowsPerMatch():
		return fmt.Errorf("the number of environments must be from %d to %d", c.rowsPerMatch(), maxRows)
	case c.Threads < 1 || c.Threads > maxThreads:
		return fmt.Errorf("threads must be from 1 to %d, not %d", maxThreads, c.Threads)
	case c.Reward != Outcome && c.Reward != Margin:
		return suggest.Unknown("reward", c.Reward, []string{Outcome, Margin})
	case rivals == 0 && len(c.Opponents) > 0 && c.Seat == AllSeats:
		return errors.New("there is no seat for an opponent, since all are the caller's")
	case rivals > 0 && len(c.Opponents) != 1 && len(c.Opponents) != rivals:
		return fmt.Errorf("give one opponent, or one for each of the other seats (%d), not %d", rivals, len(c.Opponents))
	case c.Expert != "":
		return g.CheckHouse(c.Expert)
	}
	return nil
}

func (e *Env) buildOpponents(ctx context.Context) error {
	c := &e.config
	var args []string
	for i := range c.Players - c.rowsPerMatch() {
		args = append(args, c.Opponents[i%len(c.Opponents)])
	}
	sources, err := bot.ResolveAll(c.Rules.Game, args)
	if err != nil {
		return ArgumentError{err}
	}
	programs := 0
	for _, source := range sources {
		built, err := source.Build(ctx, c.Notes)
		if err != nil {
			return err
		}
		if built.House == "" {
			programs += c.Matches
		}
		e.opponents = append(e.opponents, built)
	}
	if programs > maxPrograms {
		return badArgument("these matches would run %d bots at once, and the limit is %d; use fewer environments, or house bots", programs, maxPrograms)
	}
	return nil
}

// Values of Arrays.NextSeeds, beside a seed.
const (
	// NextEpisode starts the match that would have come next, or a random one at first.
	NextEpisode = -1
	// KeepEpisode leaves the match as it is.
	KeepEpisode = -2
)

// Reset starts each match again, as NextSeeds says. Its later episodes follow from that seed.
func (e *Env) Reset(ctx context.Context) error {
	for _, s := range e.slots {
		switch seed := e.NextSeeds[s.firstRow]; {
		case seed == KeepEpisode && !e.started:
			return badArgument("reset every environment before resetting some")
		case seed != KeepEpisode && seed != NextEpisode && engine.CheckSeed(seed) != nil:
			return ArgumentError{engine.CheckSeed(seed)}
		}
	}
	return e.run(ctx, (*slot).reset)
}

// Step plays Actions, and then the opponents, until one of the caller's seats is to act in each match or
// the match is over. A match that was over is started again instead, and its actions are ignored.
func (e *Env) Step(ctx context.Context) error {
	if !e.started {
		return badArgument("call reset before step")
	}
	heads := len(e.Layout.Choices)
	for row := range e.Rows {
		if err := engine.CheckChoices(e.Layout, e.Actions[row*heads:][:heads]); err != nil {
			return badArgument("the action of environment %d is outside the space: %w", row, err)
		}
	}
	return e.run(ctx, (*slot).step)
}

func (e *Env) run(ctx context.Context, job job) error {
	err := e.workers.run(ctx, job)
	e.started = err == nil
	return err
}

// SaveReplay writes the last finished episode of a row.
func (e *Env) SaveReplay(row int, path string) error {
	if !e.config.Record {
		return badArgument("episodes are not being recorded; make the environment with record=True")
	}
	if row < 0 || row >= e.Rows {
		return badArgument("the index must be from 0 to %d, not %d", e.Rows-1, row)
	}
	s := e.slots[row/e.config.rowsPerMatch()]
	if s.recorded == nil {
		return badArgument("environment %d has not finished an episode yet", row)
	}
	if err := s.recorded.Save(path, s.result); err != nil {
		return ArgumentError{err}
	}
	return nil
}

// Close ends the threads and the bots.
func (e *Env) Close() {
	e.workers.stop()
	for _, s := range e.slots {
		s.close()
	}
	e.pool.Close(true)
}
