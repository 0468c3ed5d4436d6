package match

import (
	"encoding/json"
	"fmt"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/codec"
)

// Watcher is shown each frame of a match as it happens. The frame's memory is reused once the call
// returns. An error voids the match.
type Watcher func(*Frame) error

// The types of Frame. A match is one start, its steps, and one end.
const (
	StartFrame = "start"
	StepFrame  = "step"
	EndFrame   = "end"
)

// BeforeFirstStep is the step of the start frame, and of a forfeit in starting.
const BeforeFirstStep = -1

// Frame is one line of the stream that feeds replays and the live viewer.
type Frame struct {
	Type string `json:"type"`
	Step int    `json:"step"`
	// Setup is in the start frame alone.
	Setup *Setup `json:"setup,omitempty"`
	// Seats holds the seats that were asked for something.
	Seats []Decision `json:"seats"`
	// Events is a list of game.Event.
	Events json.RawMessage `json:"events,omitempty"`
	// State is the position after the step, or the opening one, without private fields and with its
	// numbers rounded. The end frame has none, nor has a step that forfeits left unplayed.
	State  json.RawMessage `json:"state,omitempty"`
	Scores []float64       `json:"scores,omitempty"`
}

// Setup is all that fixes a match, beside the actions.
type Setup struct {
	Game        string          `json:"game"`
	GameVersion int             `json:"gameVersion"`
	Preset      string          `json:"preset"`
	Seed        int64           `json:"seed"`
	Players     []string        `json:"players"`
	Rules       json.RawMessage `json:"rules"`
	Clock       ClockMs         `json:"clock"`
	// IDs are what the messages to each seat carried.
	IDs []string `json:"ids"`
}

// Decision is what one seat did in a frame.
type Decision struct {
	Seat int `json:"seat"`
	// Action is as the game read it. It is empty for a pass.
	Action json.RawMessage `json:"action,omitempty"`
	// Errors says why orders of this action were ignored, and Rejected how many.
	Errors   []string `json:"errors,omitempty"`
	Rejected int      `json:"rejected,omitempty"`
	// ThinkMs is the time taken, of the TimeMs allowed.
	ThinkMs float64         `json:"thinkMs"`
	TimeMs  int64           `json:"timeMs"`
	Log     string          `json:"log,omitempty"`
	Draw    json.RawMessage `json:"draw,omitempty"`
	// Metrics are the bot's own numbers, by name.
	Metrics map[string]float64 `json:"metrics,omitempty"`
	Forfeit *Fault             `json:"forfeit,omitempty"`
}

// Snapshot encodes positions and events as frames hold them. Its zero value is ready, and what it
// returns is valid until the same method is called again.
type Snapshot struct {
	state, events []byte
	// list is a field because a pointer to it is encoded without allocating.
	list []game.Event
}

// State returns the State of a frame.
func (s *Snapshot) State(state engine.State) (position json.RawMessage, err error) {
	if s.state, err = codec.AppendBrief(s.state[:0], state.Position()); err != nil {
		return nil, fmt.Errorf("encode the position: %w", err)
	}
	return s.state, nil
}

// Events returns the Events of a frame.
func (s *Snapshot) Events(events []game.Event) (list json.RawMessage, err error) {
	if len(events) == 0 {
		return nil, nil
	}
	s.list = events
	if s.events, err = codec.AppendBrief(s.events[:0], &s.list); err != nil {
		return nil, fmt.Errorf("encode the events: %w", err)
	}
	return s.events, nil
}
