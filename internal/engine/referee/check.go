package referee

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/bout-arena/bout/internal/engine/codec"
)

// misfit is the failure of a referee whose reply is well formed, but says what cannot be.
func (f *folder) misfit(answer *reply, err error) error {
	return f.bug(answer.Type, "sent a reply in which "+err.Error(), "")
}

// check refuses a status that does not fit the match.
func (s *state) check(answer *reply) error {
	seats := len(s.seats)
	noSeat := func(seat int) bool { return seat < 0 || seat >= seats }
	if answer.ToAct == nil {
		return errors.New("toAct is missing (it is [] once the match is over)")
	}
	for i, seat := range answer.ToAct {
		if noSeat(seat) || i > 0 && seat <= answer.ToAct[i-1] {
			return fmt.Errorf("toAct must list seats from 0 to %d in rising order, not %.60s", seats-1, fmt.Sprint(answer.ToAct))
		}
	}
	if len(answer.Views) != len(answer.ToAct) {
		return fmt.Errorf("views must have %d items, one for each seat in toAct, not %d", len(answer.ToAct), len(answer.Views))
	}
	for i, view := range answer.Views {
		if err := s.rules.checkView(answer.ToAct[i], view); err != nil {
			return err
		}
	}
	for i, r := range answer.Rejections {
		if noSeat(r.Seat) {
			return fmt.Errorf("rejections[%d].seat must be from 0 to %d, not %d", i, seats-1, r.Seat)
		}
	}
	for i, e := range answer.Events {
		if seat := valueOr(e.Seat, -1); seat != -1 && noSeat(seat) {
			return fmt.Errorf("events[%d].seat must be from 0 to %d, or be left out, not %d", i, seats-1, seat)
		}
	}
	if answer.Position != nil {
		if err := checkPosition(answer.Position); err != nil {
			return err
		}
	}
	return s.checkResult(answer)
}

func (s *state) checkResult(answer *reply) error {
	seats := len(s.seats)
	bySeat := func(key string, items int) error {
		return fmt.Errorf("%s must have %d items, one for each seat, not %d", key, seats, items)
	}
	switch {
	case len(answer.Scores) != seats:
		return bySeat("scores", len(answer.Scores))
	case answer.Achievements != nil && len(answer.Achievements) != seats:
		return bySeat("achievements", len(answer.Achievements))
	case answer.Ranks != nil && len(answer.Ranks) != seats:
		return bySeat("ranks", len(answer.Ranks))
	case answer.Ranks != nil && (slices.Min(answer.Ranks) != 1 || slices.Max(answer.Ranks) > seats):
		return fmt.Errorf("ranks must start at 1 and be at most %d, not %v", seats, answer.Ranks)
	}
	for _, earned := range answer.Achievements {
		for _, id := range earned {
			if _, declared := s.rules.game.Achievements[id]; !declared {
				return fmt.Errorf("achievements has %.40q, which game.toml lacks", id)
			}
		}
	}
	return nil
}

func checkPosition(position []byte) error {
	if !bytes.HasPrefix(position, []byte("{")) {
		return errors.New("position must be an object")
	}
	return nil
}

func (f *folder) checkView(seat int, view []byte) error {
	if view == nil {
		return errors.New("view is missing")
	}
	if err := f.model.View.Check(view); err != nil {
		return fmt.Errorf("the view of seat %d does not fit %s: %w", seat, ViewSchema, codec.Within("view", err))
	}
	return nil
}

// readView takes a view that comes from a bot or a script.
func (f *folder) readView(data []byte) (view json.RawMessage, err error) {
	if err = codec.Decode(data, &view, codec.Options{}); err == nil {
		err = codec.Within("view", f.model.View.Check(view))
	}
	return view, err
}
