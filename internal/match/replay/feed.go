package replay

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/codec"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/protocol"
)

// request is one thing that a seat was asked, as the match is played again.
type request struct {
	frameType string
	seat      match.Seat
	turn      game.Turn
	recorded  *match.Decision
}

// eachRequest plays the match again, stopping wherever the seat was sent a message. The seat has
// then observed the position.
func (r *Reader) eachRequest(ctx context.Context, games engine.Games, number int, visit func(*request) error) (err error) {
	defer engine.Recover(&err)
	if r.Header.Redacted && !slices.Contains(r.Header.RedactedFor, number) {
		return fmt.Errorf("%s is redacted, and lacks part of what seat %d was sent; ask that seat's owner for their copy", r.name, number)
	}
	p, err := r.Play(ctx, games)
	if err != nil {
		return err
	}
	setup := p.Start.Setup
	seat := match.Seat{
		Seat: p.Match.State().Seat(number), Number: number, ID: setup.IDs[number], Rules: p.Rules,
		Setup: engine.Setup{
			Players: setup.Players, Seed: engine.BotSeed(setup.Seed, number), Clock: setup.Clock.Clock(), Params: r.Header.Players[number].Params,
		},
	}
	var lastErrors []string
	ask := func(frame *match.Frame) error {
		i := slices.IndexFunc(frame.Seats, func(d match.Decision) bool { return d.Seat == number })
		if i < 0 {
			return nil
		}
		d := &frame.Seats[i]
		seat.Clear()
		seat.Observe()
		turn := game.Turn{Step: frame.Step, Errors: lastErrors, Time: time.Duration(d.TimeMs) * time.Millisecond}
		lastErrors = d.Errors
		return visit(&request{frameType: frame.Type, seat: seat, turn: turn, recorded: d})
	}
	if err := ask(p.Start); err != nil {
		return err
	}
	return p.Run(ctx, ask)
}

// Feed writes every message that a seat was sent, in the bot protocol.
func (r *Reader) Feed(ctx context.Context, games engine.Games, seat int, w io.Writer) error {
	var messages protocol.Messages
	return r.eachRequest(ctx, games, seat, func(q *request) (err error) {
		var line []byte
		switch messages.Seat = q.seat; q.frameType {
		case match.StartFrame:
			line, err = messages.Start()
		case match.StepFrame:
			line, err = messages.Step(&q.turn)
		default:
			line, err = messages.End(r.Header.Standings())
		}
		if err == nil {
			_, err = w.Write(line)
		}
		return err
	})
}

// FeedConfig names a bot to be fed a seat's recorded input.
type FeedConfig struct {
	Seat   int
	Player match.Player
	// NoClock lifts the recorded time limits.
	NoClock bool
	// Echo, if not nil, is as in match.Config.
	Echo func(seat, step int, text []byte)
}

// Divergence is the first point at which a bot did not do what was recorded.
type Divergence struct {
	// Step is match.BeforeFirstStep for the start.
	Step     int      `json:"step"`
	Recorded Response `json:"recorded"`
	Replied  Response `json:"replied"`
	// Difference names the first place at which two actions differ. It is empty for a forfeit.
	Difference string `json:"difference,omitempty"`
}

func (*Divergence) Error() string { return "the bot departs from the replay" }

// Response is an action, or else a forfeit.
type Response struct {
	Action  json.RawMessage `json:"action"`
	Forfeit *match.Fault    `json:"forfeit,omitempty"`
}

// FeedBot feeds a seat's recorded input to a bot. It returns how many steps the bot answered as
// recorded, and the divergence that followed, if any. A forfeit is always one, even a recorded one.
func (r *Reader) FeedBot(ctx context.Context, games engine.Games, a FeedConfig) (matched int, _ *Divergence, _ error) {
	defer a.Player.Close()
	echo := match.NewEcho(a.Echo, a.Seat)
	err := r.eachRequest(ctx, games, a.Seat, func(q *request) (err error) {
		turn := &match.Turn{Turn: q.turn}
		if turn.Watched = echo != nil; a.NoClock {
			turn.Time = match.NoClock.Step
		}
		echo.At(turn.Step)
		switch q.frameType {
		case match.StartFrame:
			q.seat.Echo = echo
			err = a.Player.Start(ctx, q.seat, turn)
		case match.StepFrame:
			err = a.Player.Act(turn)
		default:
			a.Player.End(turn, r.Header.Standings())
		}
		if a.Player.Inline() {
			echo.Write(turn.Log)
		}
		if err = errors.Join(ctx.Err(), q.judge(err)); err == nil && q.frameType == match.StepFrame {
			matched++
		}
		return err
	})
	if divergence, ok := errors.AsType[*Divergence](err); ok && ctx.Err() == nil {
		return matched, divergence, nil
	}
	return matched, nil, err
}

// judge compares what the player did, which ended in err, with the record.
func (q *request) judge(err error) error {
	fault, isFault := errors.AsType[*match.Fault](err)
	if err != nil && !isFault {
		return err
	}
	replied, err := codec.Append(nil, q.seat.Action())
	if err != nil {
		return err
	}
	// The record is read and written again, so that only meaning is compared.
	q.seat.Decode(q.recorded.Action)
	recorded, err := codec.Append(nil, q.seat.Action())
	if err != nil || !isFault && q.recorded.Forfeit == nil && bytes.Equal(replied, recorded) {
		return err
	}
	d := &Divergence{Step: q.turn.Step, Recorded: Response{recorded, q.recorded.Forfeit}, Replied: Response{replied, fault}}
	if !isFault && q.recorded.Forfeit == nil {
		d.Difference = firstDifference("action", generic(recorded), generic(replied))
	}
	return d
}
