// Package protocol writes the messages that a bot is sent, and recognises its replies.
package protocol

import (
	"encoding/json"
	"fmt"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine/codec"
	"github.com/bout-arena/bout/internal/match"
)

// Version is the protocol's.
const Version = 1

type clock struct {
	StepMs      int64 `json:"stepMs"`
	BankMs      int64 `json:"bankMs"`
	IncrementMs int64 `json:"incrementMs"`
}

type start struct {
	Type        string          `json:"type"`
	Protocol    int             `json:"protocol"`
	ID          string          `json:"id"`
	Game        string          `json:"game"`
	GameVersion int             `json:"gameVersion"`
	Seat        int             `json:"seat"`
	Players     []string        `json:"players"`
	Rules       json.RawMessage `json:"rules"`
	Clock       clock           `json:"clock"`
	Seed        int64           `json:"seed"`
	Params      game.Params     `json:"params"`
}

type step struct {
	Type   string   `json:"type"`
	ID     string   `json:"id"`
	Step   int      `json:"step"`
	View   any      `json:"view"`
	Errors []string `json:"errors"`
	TimeMs int64    `json:"timeMs"`
}

type end struct {
	Type   string      `json:"type"`
	ID     string      `json:"id"`
	Result game.Result `json:"result"`
}

// Messages writes the lines for one seat. Each is valid until the next is asked for.
type Messages struct {
	Seat match.Seat

	step step
	line []byte
}

// Start returns the line that opens a match.
func (m *Messages) Start() ([]byte, error) {
	s := &m.Seat
	rules, err := s.Rules.PublicJSON()
	if err != nil {
		return nil, fmt.Errorf("encode the rules: %w", err)
	}
	ms, params := match.InMs(s.Clock), s.Params
	if params == nil {
		params = game.Params{}
	}
	return m.encode("start", &start{
		Type: "start", Protocol: Version, ID: s.ID, Game: s.Rules.Game.Name, GameVersion: s.Rules.Game.Version,
		Seat: s.Number, Players: s.Players, Rules: rules, Clock: clock{ms.StepMs, ms.BankMs, ms.IncrementMs}, Seed: s.Seed, Params: params,
	})
}

// Step returns the line that asks for an action, on the view that the seat has observed.
func (m *Messages) Step(turn *game.Turn) ([]byte, error) {
	m.step = step{Type: "step", ID: m.Seat.ID, Step: turn.Step, View: m.Seat.View(), Errors: turn.Errors, TimeMs: turn.Time.Milliseconds()}
	if turn.Errors == nil {
		m.step.Errors = []string{}
	}
	return m.encode("step", &m.step)
}

// End returns the line that gives the result.
func (m *Messages) End(result game.Result) ([]byte, error) {
	return m.encode("end", &end{Type: "end", ID: m.Seat.ID, Result: result})
}

func (m *Messages) encode(name string, message any) (line []byte, err error) {
	if m.line, err = codec.Append(m.line[:0], message); err != nil {
		return nil, fmt.Errorf("encode the %s message: %w", name, err)
	}
	m.line = append(m.line, '\n')
	return m.line, nil
}
