package main

import (
	"bytes"
	"context"
	"fmt"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/codec"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/player"
	"github.com/bout-arena/bout/internal/match/protocol"
)

// recording is a match between two house bots, as it would have crossed the pipes of two processes.
type recording struct {
	seed         int64
	result       *match.Result
	starts, ends [2][]byte
	// steps holds each step's exchanges, by seat.
	steps [][2]exchange
}

// exchange is empty for a seat that was not asked.
type exchange struct {
	line   []byte
	action string
}

func record(ctx context.Context, rules *engine.Rules, house string, seed int64) (*recording, error) {
	r := &recording{seed: seed}
	var err error
	r.result, err = match.Run(ctx, matchOf(rules, seed, &scribe{Player: player.House(house), into: r}, &scribe{Player: player.House(house), into: r}))
	return r, err
}

// recordSeeds records the matches of seeds 1 to n under the standard rules.
func recordSeeds(ctx context.Context, g *engine.Game, house string, n int) (*engine.Rules, []*recording, error) {
	rules, err := g.Rules("")
	recordings := make([]*recording, n)
	for i := 0; i < n && err == nil; i++ {
		recordings[i], err = record(ctx, rules, house, int64(i+1))
	}
	return rules, recordings, err
}

func matchOf(rules *engine.Rules, seed int64, players ...match.Player) match.Config {
	config := match.Config{Rules: rules, Seed: seed, Clock: rules.Clock(), Players: players}
	for seat := range players {
		config.Names = append(config.Names, fmt.Sprint("bot", seat))
	}
	return config
}

// scribe writes down what a house bot would have been sent, and what it answers.
type scribe struct {
	match.Player
	into     *recording
	messages protocol.Messages
}

func (s *scribe) Start(ctx context.Context, seat match.Seat, turn *match.Turn) error {
	s.messages.Seat = seat
	line, err := s.messages.Start()
	if err != nil {
		return err
	}
	s.into.starts[seat.Number] = bytes.Clone(line)
	return s.Player.Start(ctx, seat, turn)
}

func (s *scribe) Act(turn *match.Turn) error {
	line, err := s.messages.Step(&turn.Turn)
	if err != nil {
		return err
	}
	if err := s.Player.Act(turn); err != nil {
		return err
	}
	action, err := codec.Append(nil, s.messages.Seat.Action())
	if turn.Step == len(s.into.steps) {
		s.into.steps = append(s.into.steps, [2]exchange{})
	}
	s.into.steps[turn.Step][s.messages.Seat.Number] = exchange{bytes.Clone(line), string(action)}
	return err
}

func (s *scribe) End(_ *match.Turn, result game.Result) {
	line, _ := s.messages.End(result) // The match's own result holds the same numbers.
	s.into.ends[s.messages.Seat.Number] = bytes.Clone(line)
}

func (r *recording) exchanges() (n int) {
	for _, step := range r.steps {
		for _, e := range step {
			if e.line != nil {
				n++
			}
		}
	}
	return n
}

// check makes sure that what was timed is the match that was recorded.
func (r *recording) check(result *match.Result) error {
	if result.Checksum != r.result.Checksum || result.Steps != r.result.Steps {
		return fmt.Errorf("seed %d did not play as recorded: %+v", r.seed, result)
	}
	return nil
}
