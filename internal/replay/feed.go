package replay

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/protocol"
)

// Sent is one message that a seat was sent.
type Sent struct {
	// Line ends in a newline, and is valid only during the call that it is passed to.
	Line []byte
	// Frame is the one that the message belongs to, and Decision the seat's part in it.
	Frame    *match.Frame
	Decision *match.Decision
}

// Feed plays the match again, and calls each with every message that the seat was sent, in the bot protocol.
func (r *Reader) Feed(ctx context.Context, games engine.Games, seat int, each func(Sent) error) error {
	if seat < 0 || seat >= len(r.Header.Players) {
		return fmt.Errorf("%s has seats 0 to %d, not %d", r.name, len(r.Header.Players)-1, seat)
	}
	if r.Header.Redacted && !slices.Contains(r.Header.RedactedFor, seat) {
		return fmt.Errorf("%s is redacted, and lacks part of what seat %d was sent; ask that seat's owner for theirs", r.name, seat)
	}
	p, err := r.Play(ctx, games)
	if err != nil {
		return err
	}
	setup := p.Start.Setup
	messages := protocol.Messages{Seat: match.Seat{
		Seat: p.Match.State().Seat(seat), Number: seat, ID: setup.IDs[seat], Rules: p.Rules,
		Setup: engine.Setup{Players: setup.Players, Seed: engine.BotSeed(setup.Seed, seat), Clock: setup.Clock.Clock()},
	}}
	var errors []string
	send := func(frame *match.Frame) (err error) {
		i := slices.IndexFunc(frame.Seats, func(d match.Decision) bool { return d.Seat == seat })
		if i < 0 {
			return nil
		}
		sent := Sent{Frame: frame, Decision: &frame.Seats[i]}
		switch frame.Type {
		case match.StartFrame:
			sent.Line, err = messages.Start()
		case match.StepFrame:
			messages.Seat.Observe()
			sent.Line, err = messages.Step(&game.Turn{Step: frame.Step, Errors: errors, Time: time.Duration(sent.Decision.TimeMs) * time.Millisecond})
			errors = sent.Decision.Errors
		default:
			sent.Line, err = messages.End(r.Header.Standings())
		}
		if err != nil {
			return err
		}
		return each(sent)
	}
	if err := send(p.Start); err != nil {
		return err
	}
	return p.Run(ctx, send)
}
