package runner

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/hand"
	"github.com/bout-arena/bout/internal/match/player"
	"github.com/bout-arena/bout/internal/match/replay"
)

// SeatPeople gives the spec a Table, if any of its seats is a person's.
func (s *Spec) SeatPeople() (err error) {
	config := hand.Config{Rules: s.Rules, Seed: s.Seed, Clock: s.Clock, Prefix: s.Prefix}
	for n, seat := range s.Seats {
		if config.Names = append(config.Names, seat.Name); seat.Human {
			config.Seats = append(config.Seats, n)
		}
	}
	if config.Seats == nil {
		return nil
	}
	if s.Table, err = hand.NewTable(config); err != nil {
		return err
	}
	for _, person := range s.Table.People {
		s.Seats[person.Seat].NewPlayer = person.Player
	}
	return nil
}

// LeftError is a match by hand that was interrupted, and saved with the people forfeiting.
type LeftError struct {
	// Step is the one from which they can go on.
	Step int
}

func (e *LeftError) Error() string { return fmt.Sprint("it was left at step ", e.Step) }

// playAtTable plays a match by hand. If the context ends when the people have orders to lose and a replay
// is wanted, they leave, the bots play out what remains, and the error is a *LeftError.
func (s *Spec) playAtTable(ctx context.Context) (Result, error) {
	playing, abort := context.WithCancel(context.WithoutCancel(ctx))
	defer abort()
	defer context.AfterFunc(ctx, func() {
		if !s.Replays.records() || !s.Table.Leave() {
			abort()
		}
	})()
	result, err := s.attemptUntilDone(playing)
	if step, left := s.Table.LeftAt(); left && err == nil {
		return Result{}, &LeftError{Step: step}
	}
	return result, err
}

// attemptUntilDone starts each attempt from where the people have got to, so that neither an undo nor a
// suspension costs them more than they asked for.
func (s *Spec) attemptUntilDone(ctx context.Context) (result Result, err error) {
	defer func() { s.Table.Finish(result.Match, err) }()
	spec := *s
	spec.Watchers = append(slices.Clip(s.Watchers), s.Table.Watch)
	for {
		if spec.Prefix, err = s.Table.Begin(); err != nil {
			return Result{}, err
		}
		result, err = spec.attempt(ctx)
		if !errors.Is(err, hand.ErrUndone) && !errors.Is(err, match.ErrSuspended) {
			return result, err
		}
	}
}

// TakeOver goes on with recorded matches, with a person in one seat.
type TakeOver struct {
	Games engine.Games
	// Bots play the seats that bear their names. A replay has no more of a bot than its name.
	Bots []Seat
}

// BuildRivals builds the bots that arguments name, for a TakeOver of matches whose game is not yet known.
func BuildRivals(ctx context.Context, games engine.Games, args []string, progress io.Writer) ([]Seat, error) {
	var seats []Seat
	for _, arg := range args {
		source, err := bot.ResolveInAnyGame(games, arg)
		if err != nil {
			return nil, err
		}
		seat, err := buildSeat(ctx, source, nil, progress)
		if err != nil {
			return nil, err
		}
		seats = append(seats, seat)
	}
	return seats, nil
}

// Prepare readies the match from a step. It returns the table, notes for the person on the bots that
// had to be replaced, and the call that plays the match. The reader must have read only its header.
func (o TakeOver) Prepare(ctx context.Context, reader *replay.Reader, step, seat int) (table *hand.Table, notes []string, play func(context.Context), err error) {
	header := &reader.Header
	switch {
	case seat < 0 || seat >= len(header.Players):
		return nil, nil, nil, fmt.Errorf("the match has no seat %d", seat)
	case step < 0 || step >= header.Steps:
		return nil, nil, nil, errors.New("the match is over at this step; go back to an earlier one")
	}
	prefix, err := reader.Prefix(ctx, o.Games, step)
	if err != nil {
		return nil, nil, nil, err
	}
	spec := &Spec{Rules: prefix.Rules, Map: header.Map, Seed: prefix.Setup.Seed, Clock: prefix.Setup.Clock.Clock(), Prefix: prefix.Actions}
	for n, recorded := range header.Players {
		next, found := Seat{Name: bot.Human, Human: true}, true
		if n != seat {
			next, found = o.botFor(spec.Rules.Game, recorded.Name)
		}
		if !found && next.Name == "" {
			return nil, nil, nil, fmt.Errorf("a replay does not hold the bot %s, and the game has no house bot to stand in; use \"Play on from here\"", recorded.Name)
		}
		for base, i := next.Name, 2; slices.ContainsFunc(spec.Seats, func(s Seat) bool { return s.Name == next.Name }); i++ {
			next.Name = fmt.Sprintf("%s#%d", base, i)
		}
		if spec.Seats = append(spec.Seats, next); !found {
			notes = append(notes, fmt.Sprintf("A replay does not hold the bot %s, so %s plays its seat.", recorded.Name, next.Name))
		}
	}
	if notes != nil {
		notes = append(notes, `To face a bot itself, give it to "view" with --bot.`)
	}
	err = spec.SeatPeople()
	// The table is told the outcome, and nobody else wants it.
	return spec.Table, notes, func(ctx context.Context) { _, _ = Play(ctx, spec) }, err
}

// botFor returns the bot of a name, or else the game's stand-in, if it has one.
func (o TakeOver) botFor(g *engine.Game, name string) (seat Seat, found bool) {
	// In self-play, one bot has the names "ann" and "ann#2".
	base, _, _ := strings.Cut(name, "#")
	for _, wanted := range []string{name, base} {
		if i := slices.IndexFunc(o.Bots, func(s Seat) bool { return s.Name == wanted && !s.Human }); i >= 0 {
			return o.Bots[i], true
		}
	}
	house, prefixed := strings.CutPrefix(base, "house:")
	if found = prefixed && g.CheckHouse(house) == nil; !found {
		house = g.StandIn()
	}
	if house == "" {
		return Seat{}, false
	}
	return Seat{Name: "house:" + house, NewPlayer: func() match.Player { return player.House(house) }}, found
}
