package runner

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/hand"
	"github.com/bout-arena/bout/internal/match/replay"
	"github.com/bout-arena/bout/internal/sandbox"
)

// Spec is a match that is ready to be played on this machine. Unlike a [Job], it can hold what is not
// data, such as a live viewer. A [Local] turns each of its matches into one.
type Spec struct {
	Rules *engine.Rules
	// Map is as in a [Job].
	Map   string
	Seed  int64
	Clock game.Clock
	Seats []Seat
	// Prefix, Watchers and Echo are optional, and as in [match.Config].
	Prefix   [][][]byte
	Watchers []match.Watcher
	Echo     func(seat, step int, text []byte)
	// Replays and ReplayPath are as in a [Job].
	Replays    Keep
	ReplayPath string
	// OnRestart, if not nil, is told why the match is about to be played again from its start.
	OnRestart func(cause error)
	// Table is set by [Spec.SeatPeople].
	Table *hand.Table
}

// Seat is whoever plays one seat of a [Spec].
type Seat struct {
	Name string
	// Human is true of a person, whose NewPlayer is set by [Spec.SeatPeople].
	Human bool
	// NewPlayer is called once for each attempt at the match.
	NewPlayer func() match.Player
}

// BuildSeats builds a seat for each bot argument, and calls built after each. It resolves them all
// first, and applies params, as [bot.SetParams] does, so that a typing mistake is reported at once. policy may be nil.
func BuildSeats(ctx context.Context, g *engine.Game, args, params []string, policy *sandbox.Policy, progress io.Writer, built func(*bot.Source)) ([]Seat, error) {
	sources, err := bot.ResolveSeats(g, args)
	if err == nil {
		err = bot.SetParams(sources, params)
	}
	if err != nil {
		return nil, err
	}
	seats := make([]Seat, len(sources))
	for i, source := range sources {
		if seats[i], err = buildSeat(ctx, source, policy, progress); err != nil {
			return nil, err
		}
		built(source)
	}
	return seats, nil
}

// NewPlayer builds the bot that an argument names, and returns an unconfined player for one match.
func NewPlayer(ctx context.Context, g *engine.Game, arg string, progress io.Writer) (match.Player, error) {
	source, err := bot.Resolve(g, arg)
	if err != nil {
		return nil, err
	}
	seat, err := buildSeat(ctx, source, nil, progress)
	if err != nil {
		return nil, err
	}
	return seat.NewPlayer(), nil
}

// buildSeat builds a bot as its files are now.
func buildSeat(ctx context.Context, source *bot.Source, policy *sandbox.Policy, progress io.Writer) (Seat, error) {
	if source.Human {
		return Seat{Name: source.Name, Human: true}, nil
	}
	built, err := source.Confined(policy).Build(ctx, progress)
	if err != nil {
		return Seat{}, err
	}
	return Seat{Name: built.Name, NewPlayer: func() match.Player { return built.Player(nil) }}, nil
}

// Play plays a match and saves its replay. If only the saving fails, the error comes with the match's result.
func Play(ctx context.Context, spec *Spec) (Result, error) {
	if spec.Table != nil {
		return spec.playAtTable(ctx)
	}
	for {
		result, err := spec.attempt(ctx)
		if !errors.Is(err, match.ErrSuspended) {
			return result, err
		}
		if spec.OnRestart != nil {
			spec.OnRestart(err)
		}
	}
}

func (s *Spec) attempt(ctx context.Context) (result Result, err error) {
	config := match.Config{Rules: s.Rules, Seed: s.Seed, Clock: s.Clock, Prefix: s.Prefix, Watchers: s.Watchers, Echo: s.Echo}
	var recorder *replay.Recorder
	if s.Replays.records() {
		if recorder, err = replay.NewRecorder(); err != nil {
			return result, err
		}
		defer recorder.Close()
		config.Watchers = append(slices.Clip(config.Watchers), recorder.Watch)
	}
	for _, seat := range s.Seats {
		config.Names, config.Players = append(config.Names, seat.Name), append(config.Players, seat.NewPlayer())
	}
	played, err := match.Run(ctx, config)
	if err != nil {
		return result, err
	}
	played.Map = s.Map
	if result.Match = played; s.Replays.Wants(played) {
		err = recorder.Save(s.ReplayPath, played)
		result.ReplayKept = err == nil
	}
	return result, err
}
