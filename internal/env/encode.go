package env

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/codec"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/sim"
)

// message is a bot's start or step message, or its choices.
type message struct {
	Type    string          `json:"type"`
	Game    string          `json:"game"`
	Seat    int             `json:"seat"`
	Players []string        `json:"players"`
	Rules   json.RawMessage `json:"rules"`
	Clock   match.ClockMs   `json:"clock"`
	Seed    int64           `json:"seed"`
	View    json.RawMessage `json:"view"`
	Choices []int           `json:"choices"`
}

// Encode lets a bot use the encoder that it was trained with. It answers each line of r with one: a
// start message with the spaces, a step message with the observation and mask, and choices with the action.
func Encode(games engine.Finder, r io.Reader, w io.Writer) error {
	t := &translator{games: games}
	var line []byte
	return sim.ReadLines(r, func(data []byte) (err error) {
		defer engine.Recover(&err)
		var m message
		if err := codec.Decode(data, &m, codec.Options{}); err != nil {
			return err
		}
		answer, err := t.answer(&m)
		if err != nil {
			return err
		}
		if line, err = codec.Append(line[:0], answer); err != nil {
			return err
		}
		line = append(line, '\n')
		_, err = w.Write(line)
		return err
	})
}

// translator serves one seat of one match at a time.
type translator struct {
	games   engine.Finder
	seat    engine.Seat
	encoder engine.Encoder
	layout  *engine.Layout
	seen    observed
	// asked is true from a view until its choices.
	asked bool
}

type observed struct {
	Observation []float32 `json:"observation"`
	Mask        []bool    `json:"mask"`
}

func (t *translator) answer(m *message) (any, error) {
	switch {
	case m.Type == "start":
		return t.start(m)
	case t.encoder == nil:
		return nil, errors.New(`the first line must be the bot's "start" message`)
	case m.View != nil:
		if err := t.encoder.SetView(m.View); err != nil {
			return nil, err
		}
		t.layout.Observe(t.encoder, t.seen.Observation, t.seen.Mask)
		t.asked = true
		return &t.seen, nil
	case m.Choices == nil:
		return nil, errors.New(`a line must be a "start" or "step" message, or hold "choices"`)
	case !t.asked:
		return nil, errors.New(`"choices" must follow a "step" message`)
	}
	if err := engine.CheckChoices(t.layout, m.Choices); err != nil {
		return nil, fmt.Errorf("choices: %w", err)
	}
	t.layout.Allow(m.Choices, t.seen.Mask)
	t.seat.Clear()
	t.encoder.Act(m.Choices)
	t.asked = false
	return &struct {
		Action any `json:"action"`
	}{t.seat.Action()}, nil
}

func (t *translator) start(m *message) (*game.Spaces, error) {
	g, err := t.games.Find(m.Game)
	if err == nil {
		err = g.CheckEncoder()
	}
	if err == nil {
		t.seat, err = g.RemoteSeat(m.Rules, m.Seat, len(m.Players))
	}
	if err != nil {
		return nil, err
	}
	t.encoder, t.asked = engine.NewEncoder(t.seat, engine.Setup{Players: m.Players, Seed: m.Seed, Clock: m.Clock.Clock()}), false
	if t.layout, err = engine.NewLayout(t.encoder.Spaces()); err != nil {
		return nil, err
	}
	t.seen = observed{make([]float32, t.layout.ObservationSize), make([]bool, t.layout.MaskSize)}
	return &t.layout.Spaces, nil
}
