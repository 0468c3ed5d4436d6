// Package sim plays a script of positions and actions, answering each line as it comes, so that a
// program in any language can use the real engine as a forward model.
package sim

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/codec"
	"github.com/bout-arena/bout/internal/match"
)

// Seater turns a bot argument in a reset line into a player.
type Seater func(ctx context.Context, g *engine.Game, arg string) (match.Player, error)

// NameError is an unknown or unusable game, preset or rule in a script's first line.
type NameError struct{ error }

func (e NameError) Unwrap() error { return e.error }

// Run plays the script in r, and writes one line to w for each after the first.
func Run(ctx context.Context, games engine.Games, seat Seater, r io.Reader, w io.Writer) error {
	s := &Simulator{Games: games, Seat: seat}
	defer s.Close()
	err := ReadLines(r, func(line []byte) error {
		output, err := s.Play(ctx, line)
		if err == nil && output != nil {
			_, err = w.Write(output)
		}
		return err
	})
	if err == nil && s.match == nil {
		return errors.New(`the script is empty; its first line names the game, as in {"game":"` + games[0].Name + `"}`)
	}
	return err
}

// Simulator plays a script line by line.
type Simulator struct {
	Games engine.Games
	Seat  Seater

	rules *engine.Rules
	seed  int64
	match *match.Match
	// scripts holds the players of the seats that have no bot.
	scripts []*match.Script
	output  output
	buffer  []byte
}

type output struct {
	State  any          `json:"state"`
	ToAct  []int        `json:"toAct"`
	Views  []any        `json:"views"`
	Errors [][]string   `json:"errors"`
	Scores []float64    `json:"scores"`
	Result *game.Result `json:"result"`
}

// Play carries out one line. It returns the answer with its newline, valid until the next call, or
// nil for the first line.
func (s *Simulator) Play(ctx context.Context, data []byte) (answer []byte, err error) {
	defer engine.Recover(&err)
	if s.match == nil {
		return nil, s.setUp(ctx, data)
	}
	var line Line
	if err := decodeLine(data, &line); err != nil {
		return nil, err
	}
	if line.Reset == nil && line.State == nil && line.View == nil && line.Actions == nil && !line.Observe {
		return nil, errors.New(`nothing to do; a line needs "actions", "state", "view", "reset" or "observe"`)
	}
	if err := s.load(ctx, &line); err != nil {
		return nil, err
	}
	for seat := range s.output.Errors {
		s.output.Errors[seat] = s.output.Errors[seat][:0]
	}
	if line.Actions != nil {
		if err := s.step(ctx, &line); err != nil {
			return nil, err
		}
	}
	return s.show()
}

// Close ends the bots, if there are any.
func (s *Simulator) Close() {
	if s.match != nil {
		s.match.Close()
	}
}

func decodeLine(data []byte, into any) error {
	err := codec.Decode(data, into, codec.Options{Closed: true})
	if _, ok := errors.AsType[*codec.SyntaxError](err); ok {
		return fmt.Errorf("%w; a script has one whole JSON object on each line", err)
	}
	return err
}

func (s *Simulator) setUp(ctx context.Context, data []byte) error {
	var setup Setup
	if err := decodeLine(data, &setup); err != nil {
		return err
	}
	g, err := s.Games.Find(setup.Game)
	if err == nil {
		s.rules, err = g.Rules(setup.Preset)
	}
	if err == nil && setup.Rules != nil {
		err = s.rules.Merge(setup.Rules)
	}
	if err != nil {
		return NameError{err}
	}
	seats := min(max(2, g.MinSeats), g.MaxSeats)
	if setup.Players != nil {
		seats = *setup.Players
	}
	if err := g.CheckSeats(seats); err != nil {
		return fmt.Errorf("players: %w", err)
	}
	s.seed, s.scripts = 1, make([]*match.Script, seats)
	for range seats {
		s.output.Errors = append(s.output.Errors, []string{})
	}
	return s.reset(ctx, &Reset{Seed: setup.Seed})
}

func (s *Simulator) reset(ctx context.Context, reset *Reset) error {
	if reset.Seed != nil {
		if err := engine.CheckSeed(*reset.Seed); err != nil {
			return err
		}
		s.seed = *reset.Seed
	}
	if reset.Bots != nil && len(reset.Bots) != len(s.scripts) {
		return fmt.Errorf("reset.bots must have %d items, one for each seat, not %d", len(s.scripts), len(reset.Bots))
	}
	s.Close()
	config := match.Config{Rules: s.rules, Seed: s.seed, Clock: s.rules.Clock()}
	for seat := range s.scripts {
		s.scripts[seat] = new(match.Script)
		var player match.Player = s.scripts[seat]
		if reset.Bots != nil && reset.Bots[seat] != nil {
			if s.Seat == nil {
				return errors.New("no bot can be seated here")
			}
			var err error
			if player, err = s.Seat(ctx, s.rules.Game, *reset.Bots[seat]); err != nil {
				return err
			}
		}
		config.Names = append(config.Names, fmt.Sprint("seat", seat))
		config.Players = append(config.Players, player)
	}
	started, err := match.Start(ctx, config)
	if err == nil {
		s.match = started
	}
	return err
}

func (s *Simulator) load(ctx context.Context, line *Line) error {
	if line.Reset != nil {
		if err := s.reset(ctx, line.Reset); err != nil {
			return err
		}
	}
	if line.State != nil {
		if err := s.match.State().Load(line.State); err != nil {
			return fmt.Errorf("state: %w", err)
		}
	}
	if line.View != nil {
		if err := s.match.State().LoadView(line.View); err != nil {
			return fmt.Errorf("view: %w", err)
		}
	}
	return nil
}

func (s *Simulator) step(ctx context.Context, line *Line) error {
	if len(line.Actions) != len(s.scripts) {
		return fmt.Errorf("actions must have %d items, one for each seat, not %d; null passes", len(s.scripts), len(line.Actions))
	}
	if s.match.Over() {
		return errors.New(`the match is over; go on with "state", "view" or "reset"`)
	}
	toAct := slices.Clone(s.match.State().ToAct())
	for seat, action := range line.Actions {
		s.scripts[seat].Next = action
	}
	if err := s.match.Step(ctx); err != nil {
		return err
	}
	for seat, action := range line.Actions {
		if slices.Contains(toAct, seat) {
			s.output.Errors[seat] = append(s.output.Errors[seat], s.match.Errors(seat)...)
		} else if string(action) != "null" {
			s.output.Errors[seat] = append(s.output.Errors[seat], "it is not this seat's turn")
		}
	}
	return nil
}

func (s *Simulator) show() (answer []byte, err error) {
	state, standings, out := s.match.State(), s.match.Standings(), &s.output
	out.ToAct, out.Views, out.Scores, out.Result = []int{}, out.Views[:0], standings.Scores, nil
	if s.match.Over() {
		out.Result = &standings
	} else {
		out.ToAct = state.ToAct()
	}
	for n := range s.scripts {
		seat := state.Seat(n)
		seat.Observe()
		out.Views = append(out.Views, seat.View())
		if fault := s.match.Fault(n); fault != nil {
			out.Errors[n] = append(out.Errors[n][:0], "forfeited: "+fault.Error())
		}
	}
	out.State = state.Position()
	if s.buffer, err = codec.Append(s.buffer[:0], out); err != nil {
		return nil, fmt.Errorf("encode the position: %w", err)
	}
	s.buffer = append(s.buffer, '\n')
	return s.buffer, nil
}
