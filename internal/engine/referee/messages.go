package referee

import (
	"bytes"
	"encoding/json"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine/codec"
)

// Protocol is the version of the messages, and of game.toml.
const Protocol = 1

// request has the keys of every type. A pointer is for one whose zero is still sent.
type request struct {
	Type     string          `json:"type"`
	Protocol int             `json:"protocol,omitempty"`
	ID       int64           `json:"id,omitempty"`
	IDs      []int64         `json:"ids,omitempty"`
	From     int64           `json:"from,omitempty"`
	Name     string          `json:"name,omitempty"`
	Seat     *int            `json:"seat,omitempty"`
	Players  []string        `json:"players,omitempty"`
	Rules    json.RawMessage `json:"rules,omitempty"`
	Seats    int             `json:"seats,omitempty"`
	Seed     *int64          `json:"seed,omitempty"`
	Step     *int            `json:"step,omitempty"`
	Actions  json.RawMessage `json:"actions,omitempty"`
	Watch    *bool           `json:"watch,omitempty"`
	Position json.RawMessage `json:"position,omitempty"`
	View     json.RawMessage `json:"view,omitempty"`
	Errors   *[]string       `json:"errors,omitempty"`
	Action   json.RawMessage `json:"action,omitempty"`
	Choices  []int           `json:"choices,omitempty"`

	refusable bool
}

func dropRequest(ids []int64) *request { return &request{Type: "drop", IDs: ids} }

func (r *request) appendLine(line []byte) ([]byte, error) {
	line, err := codec.Append(line, r)
	// Some languages' readers end a line at these, and a bot can put them in a string.
	if bytes.Contains(line, []byte("\xe2\x80")) {
		line = bytes.ReplaceAll(bytes.ReplaceAll(line, []byte("\u2028"), []byte(`\u2028`)), []byte("\u2029"), []byte(`\u2029`))
	}
	return append(line, '\n'), err
}

// reply has the keys of every type.
type reply struct {
	Type    string  `json:"type"`
	Error   *string `json:"error"`
	Refused *string `json:"refused"`

	ToAct        []int             `json:"toAct"`
	Views        []json.RawMessage `json:"views"`
	Scores       []float64         `json:"scores"`
	Ranks        []int             `json:"ranks"`
	Achievements [][]string        `json:"achievements"`
	Why          string            `json:"why"`

	Rejections []rejection     `json:"rejections"`
	Events     []event         `json:"events"`
	Position   json.RawMessage `json:"position"`
	View       json.RawMessage `json:"view"`

	// Action is an action, or the heads of an encoder; and Observation its parts, or their numbers.
	Action      json.RawMessage `json:"action"`
	Observation json.RawMessage `json:"observation"`
	Mask        []bool          `json:"mask"`
	Choices     []int           `json:"choices"`
	Log         string          `json:"log"`
}

type rejection struct {
	Seat   int    `json:"seat" bout:"required"`
	Field  string `json:"field"`
	Index  *int   `json:"index"`
	Reason string `json:"reason" bout:"required"`
}

type event struct {
	Type     string          `json:"type" bout:"required"`
	Seat     *int            `json:"seat"`
	Headline string          `json:"headline"`
	Data     json.RawMessage `json:"data"`
}

func (e *event) convert() game.Event {
	converted := game.Event{Type: e.Type, Seat: valueOr(e.Seat, game.Nobody), Headline: e.Headline}
	if e.Data != nil {
		converted.Data = &e.Data
	}
	return converted
}

func valueOr[T any](pointer *T, fallback T) T {
	if pointer == nil {
		return fallback
	}
	return *pointer
}
