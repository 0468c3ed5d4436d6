package replay

import (
	"encoding/json"

	jsonv2 "github.com/go-json-experiment/json"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/match"
)

// Event is a [game.Event] as it was recorded.
type Event struct {
	Type     string          `json:"type"`
	Seat     int             `json:"seat"`
	Headline string          `json:"headline,omitempty"`
	Data     json.RawMessage `json:"data,omitempty"`
}

// Events decodes the events of the frame last read. Each has a seat of the match, or game.Nobody.
func (r *Reader) Events(frame *match.Frame) (events []Event, err error) {
	if len(frame.Events) == 0 {
		return nil, nil
	}
	if err := jsonv2.Unmarshal(frame.Events, &events, lenient); err != nil {
		return nil, r.damaged("has events that cannot be read (%.200v)", err)
	}
	for i := range events {
		if e := &events[i]; e.Seat < 0 || e.Seat >= len(r.Header.Players) {
			e.Seat = game.Nobody
		}
	}
	return events, nil
}
