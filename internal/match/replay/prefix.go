package replay

import (
	"context"
	"errors"
	"fmt"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
)

// maxPrefix bounds the actions that are held in memory.
const maxPrefix = 256 << 20

// Prefix is the first steps of a recorded match.
type Prefix struct {
	Setup *match.Setup
	Rules *engine.Rules
	// Actions holds, for each step, an action for each seat. An empty one passes.
	Actions [][][]byte
}

var errFarEnough = errors.New("the prefix is complete")

// Prefix reads the steps before the given one, and checks that they still play as recorded. The
// reader must have read only its header.
func (r *Reader) Prefix(ctx context.Context, games engine.Games, step int) (*Prefix, error) {
	p, err := r.Play(ctx, games)
	if err != nil {
		return nil, err
	}
	prefix, size := &Prefix{Setup: p.Start.Setup, Rules: p.Rules}, 0
	err = p.Run(ctx, func(frame *match.Frame) error {
		if frame.Step >= step {
			return errFarEnough
		}
		actions := make([][]byte, len(r.Header.Players))
		for _, d := range frame.Seats {
			actions[d.Seat], size = d.Action, size+len(d.Action)
		}
		if prefix.Actions = append(prefix.Actions, actions); size > maxPrefix {
			return r.fail(ErrOversized, fmt.Sprintf("its actions pass the limit of %d MiB", maxPrefix>>20))
		}
		return nil
	})
	if errors.Is(err, errFarEnough) {
		err = r.Check()
	}
	return prefix, err
}

// Then returns a player that repeats its seat's recorded actions, and leaves the rest of the match to
// next. A seat that had forfeited passes until then, and plays again.
func (p *Prefix) Then(next match.Player) match.Player { return &successor{Player: next, prefix: p} }

type successor struct {
	match.Player
	prefix *Prefix
	seat   match.Seat
}

func (s *successor) Start(ctx context.Context, seat match.Seat, turn *match.Turn) error {
	s.seat = seat
	return s.Player.Start(ctx, seat, turn)
}

func (s *successor) Act(turn *match.Turn) error {
	if turn.Step >= len(s.prefix.Actions) {
		return s.Player.Act(turn)
	}
	s.seat.Decode(s.prefix.Actions[turn.Step][s.seat.Number])
	return nil
}
