// Package sim plays a script of positions and actions, answering each line as it comes, so that a
// program in any language can use the real engine as a forward model.
package sim

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/codec"
	"github.com/bout-arena/bout/internal/match"
)

// outOfTurn is the error for an action of a seat that is not to act.
const outOfTurn = "it is not this seat's turn"

// Seater turns a bot argument in a reset line into a player.
type Seater func(ctx context.Context, g *engine.Game, arg string) (match.Player, error)

// NameError is an unknown or unusable game, preset or rule in a script's first line.
type NameError struct{ error }

func (e NameError) Unwrap() error { return e.error }

// Run plays the script in r, and writes one line to w for each after the first.
func Run(ctx context.Context, games engine.Finder, seat Seater, r io.Reader, w io.Writer) error {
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
		return errors.New(`the script is empty; its first line names the game, as in {"game":"NAME"}`)
	}
	return err
}

// Simulator plays a script line by line.
type Simulator struct {
	Games engine.Finder
	Seat  Seater

	rules *engine.Rules
	names []string
	match *match.Match
	// scripts holds the players of the seats that have no bot.
	scripts []match.Script
	now     history
	slots   map[int]history
	// scratch is where playouts are played.
	scratch engine.State
	// want is for lines that have none of their own.
	want   []Key
	answer answer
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
	if line.isIdle() {
		return nil, errors.New(`nothing to do; a line needs "actions", "state", "view", "reset", "save", "load", "playouts", "want" or "observe"`)
	}
	if line.Want == nil {
		line.Want = s.want
	}
	s.answer.begin(line.Want, len(s.names))
	if err := s.goTo(ctx, &line); err != nil {
		return nil, err
	}
	if line.Actions != nil {
		if err := s.play(ctx, line.Actions); err != nil {
			return nil, err
		}
	}
	if line.Save != nil {
		if err := s.save(*line.Save); err != nil {
			return nil, fmt.Errorf("save: %w", err)
		}
	}
	if line.Playouts != nil {
		if s.answer.playouts, err = s.playOut(ctx, line.Playouts, s.answer.playouts); err != nil {
			return nil, fmt.Errorf("playouts: %w", err)
		}
	}
	return s.answer.encode(s.match)
}

// Close ends the bots, if there are any, and frees the position.
func (s *Simulator) Close() {
	if s.match != nil {
		s.match.Close()
		s.match.State().Close()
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
	seats := g.DefaultSeats()
	if setup.Players != nil {
		seats = *setup.Players
	}
	if err := g.CheckSeats(seats); err != nil {
		return fmt.Errorf("players: %w", err)
	}
	s.now.seed, s.scripts, s.slots = 1, make([]match.Script, seats), map[int]history{}
	for seat := range seats {
		s.names = append(s.names, fmt.Sprint("seat", seat))
	}
	if s.want = setup.Want; s.want == nil {
		s.want = usualKeys
	}
	return s.reset(ctx, &Reset{Seed: setup.Seed})
}

// goTo carries out the keys of a line that replace the position.
func (s *Simulator) goTo(ctx context.Context, line *Line) error {
	if line.Reset != nil {
		if err := s.reset(ctx, line.Reset); err != nil {
			return err
		}
	}
	if line.Load != nil {
		if err := s.load(ctx, *line.Load); err != nil {
			return fmt.Errorf("load: %w", err)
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
	if line.State != nil || line.View != nil {
		// What the bots remember is of another position.
		return s.begin(ctx, s.match.State())
	}
	return nil
}

func (s *Simulator) reset(ctx context.Context, reset *Reset) error {
	if reset.Seed != nil {
		if err := engine.CheckSeed(*reset.Seed); err != nil {
			return err
		}
		s.now.seed = *reset.Seed
	}
	if s.now.bots = nil; reset.Bots != nil {
		if err := s.checkBySeat("reset.bots", len(reset.Bots)); err != nil {
			return err
		}
		if slices.ContainsFunc(reset.Bots, func(arg *string) bool { return arg != nil }) {
			s.now.bots = reset.Bots
		}
	}
	return s.begin(ctx, nil)
}

func (s *Simulator) checkBySeat(key string, items int) error {
	if items != len(s.names) {
		return fmt.Errorf("%s must have %d items, one for each seat, not %d", key, len(s.names), items)
	}
	return nil
}

// begin starts a match with new bots, from a position or else from the opening.
func (s *Simulator) begin(ctx context.Context, from engine.State) (err error) {
	if s.match != nil {
		s.match.Close()
	}
	if from == nil {
		s.Close()
		if from, err = s.rules.NewState(len(s.names), s.now.seed); err != nil {
			return err
		}
	}
	config := match.Config{Rules: s.rules, Seed: s.now.seed, Clock: s.rules.Clock(), Names: s.names, From: from}
	for seat := range s.scripts {
		var player match.Player = &s.scripts[seat]
		if s.now.hasBot(seat) {
			if s.Seat == nil {
				return errors.New("no bot can be seated here")
			}
			if player, err = s.Seat(ctx, s.rules.Game, *s.now.bots[seat]); err != nil {
				return err
			}
		}
		config.Players = append(config.Players, player)
	}
	started, err := match.Start(ctx, config)
	if err == nil {
		s.match = started
		s.now.begin(started.State(), config.Players)
	}
	return err
}

// play takes the step in a line's actions, and tells the answer of it.
func (s *Simulator) play(ctx context.Context, actions []json.RawMessage) error {
	if err := s.checkBySeat("actions", len(actions)); err != nil {
		return fmt.Errorf("%w; null passes", err)
	}
	if s.match.Over() {
		return errors.New(`the match is over; go on with "state", "view", "load" or "reset"`)
	}
	toAct := slices.Clone(s.match.State().ToAct())
	s.match.KeepEvents = s.answer.wants(keyEvents)
	if err := s.step(ctx, actions); err != nil {
		return err
	}
	for seat, action := range actions {
		switch asked := slices.Contains(toAct, seat); {
		case asked:
			if err := s.answer.noteTurn(s.match, seat, s.now.hasBot(seat)); err != nil {
				return err
			}
		case string(action) != "null":
			s.answer.errors[seat] = append(s.answer.errors[seat], outOfTurn)
		}
	}
	return s.answer.noteEvents(s.match.Events())
}

func (s *Simulator) step(ctx context.Context, actions []json.RawMessage) error {
	for seat, action := range actions {
		s.scripts[seat].Next = action
	}
	s.now.add(actions)
	return s.match.Step(ctx)
}
