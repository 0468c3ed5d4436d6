package match

import (
	"context"

	"github.com/bout-arena/bout/game"
)

// Script is a player that plays what it is handed: a line of a scenario, or a recorded decision.
type Script struct {
	// Next is the JSON of its next action. Nothing passes.
	Next []byte
	// Fault, if set, is how it fails instead.
	Fault *Fault
	seat  Seat
}

// Inline implements Player.
func (*Script) Inline() bool { return true }

// Start implements Player.
func (s *Script) Start(_ context.Context, seat Seat, _ *Turn) error {
	s.seat = seat
	return s.failure()
}

// Act implements Player.
func (s *Script) Act(*Turn) error {
	s.seat.Decode(s.Next)
	return s.failure()
}

func (s *Script) failure() error {
	if s.Fault != nil {
		return s.Fault
	}
	return nil
}

// End implements Player.
func (*Script) End(*Turn, game.Result) {}

// Close implements Player.
func (*Script) Close() {}
