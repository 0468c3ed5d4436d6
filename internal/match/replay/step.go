package replay

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/codec"
	"github.com/bout-arena/bout/internal/match"
)

// Step is one step of a replay.
type Step struct {
	*match.Frame
	Players []string `json:"players"`
	// ScoresBefore are those of the position that the step was decided on.
	ScoresBefore []float64 `json:"scoresBefore,omitempty"`
	// EventList is the frame's events, decoded.
	EventList []Event `json:"-"`
}

// NoStepError is a step that a replay does not have.
type NoStepError struct{ error }

// Step reads the whole replay, and returns one step, or the start frame for match.BeforeFirstStep. The
// reader must have read only its header.
func (r *Reader) Step(number int) (step *Step, _ error) {
	var scores []float64
	last := match.BeforeFirstStep
	err := r.Each(func(frame *match.Frame) (err error) {
		if frame.Type == match.EndFrame {
			return nil
		}
		if last = frame.Step; last == number {
			step = &Step{Frame: frame, Players: r.Header.Names(), ScoresBefore: scores}
			step.EventList, err = r.Events(frame)
		}
		scores = frame.Scores
		return err
	})
	switch {
	case err != nil || step != nil:
		return step, err
	case last == match.BeforeFirstStep:
		return nil, NoStepError{fmt.Errorf("the match in %s ended before its first step; step -1 is its start", r.name)}
	}
	return nil, NoStepError{fmt.Errorf("%s has the steps from 0 to %d, not %d", r.name, last, number)}
}

// IsRedacted reports whether a seat's private fields, logs and errors are gone.
func (h *Header) IsRedacted(seat int) bool {
	return h.Redacted && !slices.Contains(h.RedactedFor, seat)
}

// EachDecision plays the match again, and visits every decision with the view that it was made on,
// which is valid during the call. The view of a redacted seat lacks its private fields. The reader must
// have read only its header.
func (r *Reader) EachDecision(ctx context.Context, games engine.Games, visit func(*match.Frame, *match.Decision, json.RawMessage) error) (err error) {
	defer engine.Recover(&err)
	p, err := r.Play(ctx, games)
	if err != nil {
		return err
	}
	var view []byte
	return p.Run(ctx, func(frame *match.Frame) (err error) {
		if frame.Type != match.StepFrame {
			return nil
		}
		for i := range frame.Seats {
			d, encode := &frame.Seats[i], codec.Append
			if r.Header.IsRedacted(d.Seat) {
				encode = codec.AppendPublic
			}
			seat := p.Match.State().Seat(d.Seat)
			seat.Observe()
			if view, err = encode(view[:0], seat.View()); err != nil {
				return err
			}
			if err := visit(frame, d, view); err != nil {
				return err
			}
		}
		return nil
	})
}
