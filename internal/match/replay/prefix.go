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
	// Actions holds, for each step, an action for each seat. An empty one passes, as does a seat that had forfeited.
	Actions [][][]byte
}

var errPrefixComplete = errors.New("the prefix is complete")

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
			return errPrefixComplete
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
	if errors.Is(err, errPrefixComplete) {
		err = r.Check()
	}
	return prefix, err
}
