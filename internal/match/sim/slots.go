package sim

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
)

// history is all that fixes a match, its bots' memory included. That memory cannot be copied, but a house
// bot is pure, so a new one that plays the same steps comes to remember the same.
type history struct {
	seed int64
	// bots holds each seat's bot argument, or nil. It is nil itself if no seat has one.
	bots []*string
	// origin is the position at which the bots began. It is never changed.
	origin engine.State
	// steps holds the script's actions since then.
	steps [][]json.RawMessage
	// unsaveable says why this match cannot be made again.
	unsaveable error
}

func (h *history) hasBot(seat int) bool { return h.bots != nil && h.bots[seat] != nil }

func (h *history) begin(state engine.State, players []match.Player) {
	h.origin, h.steps, h.unsaveable = nil, nil, nil
	if seat := slices.IndexFunc(players, func(p match.Player) bool { return !p.Inline() }); seat >= 0 {
		h.unsaveable = fmt.Errorf(`seat %d is played by a program, whose memory cannot be saved; seat only house bots, or go back with "state"`, seat)
	} else if h.bots != nil {
		h.origin, h.unsaveable = state.Clone()
	}
}

func (h *history) add(actions []json.RawMessage) {
	if h.origin != nil {
		h.steps = append(h.steps, actions)
	}
}

func (s *Simulator) save(slot int) error {
	saved := s.now
	// The match goes on appending to these.
	saved.steps = slices.Clip(saved.steps)
	if saved.bots == nil {
		saved.origin, saved.unsaveable = s.match.State().Clone()
	}
	if saved.unsaveable == nil {
		s.slots[slot] = saved
	}
	return saved.unsaveable
}

func (s *Simulator) load(ctx context.Context, slot int) error {
	saved, found := s.slots[slot]
	if !found {
		return fmt.Errorf(`slot %d is empty; fill it first with "save":%[1]d`, slot)
	}
	state := s.match.State()
	if err := state.CopyFrom(saved.origin); err != nil {
		return err
	}
	s.now.seed, s.now.bots = saved.seed, saved.bots
	if err := s.begin(ctx, state); err != nil {
		return err
	}
	for _, actions := range saved.steps {
		if err := s.step(ctx, actions); err != nil {
			return err
		}
	}
	return nil
}
