package sim

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/codec"
	"github.com/bout-arena/bout/internal/match"
)

// Key names a part of an answer.
type Key string

const (
	keyState    Key = "state"
	keyToAct    Key = "toAct"
	keyViews    Key = "views"
	keyErrors   Key = "errors"
	keyScores   Key = "scores"
	keyResult   Key = "result"
	keyEvents   Key = "events"
	keyActions  Key = "actions"
	keyPlayouts Key = "playouts"
)

var (
	usualKeys = []Key{keyState, keyToAct, keyViews, keyErrors, keyScores, keyResult}
	allKeys   = slices.Concat(usualKeys, []Key{keyEvents, keyActions, keyPlayouts})
)

// Choices makes the decoder refuse any other key.
func (Key) Choices() []string { return texts(allKeys) }

func texts(keys []Key) (all []string) {
	for _, key := range keys {
		all = append(all, string(key))
	}
	return all
}

// answer gathers what a line has done. Its memory serves each line in turn.
type answer struct {
	want    []Key
	errors  [][]string
	actions []json.RawMessage
	// events and playouts are JSON lists, or empty.
	events, playouts []byte
	snapshot         match.Snapshot
	line             []byte
}

func (a *answer) begin(want []Key, seats int) {
	if a.errors == nil {
		a.errors, a.actions = slices.Repeat([][]string{{}}, seats), make([]json.RawMessage, seats)
	}
	for seat := range seats {
		a.errors[seat], a.actions[seat] = a.errors[seat][:0], append(a.actions[seat][:0], "null"...)
	}
	a.want, a.events, a.playouts = want, nil, a.playouts[:0]
}

func (a *answer) wants(key Key) bool { return slices.Contains(a.want, key) }

// noteTurn must follow the step at once, as an action may point into a view.
func (a *answer) noteTurn(m *match.Match, seat int, isBot bool) (err error) {
	a.errors[seat] = append(a.errors[seat], m.Errors(seat)...)
	if isBot && a.wants(keyActions) {
		a.actions[seat], err = codec.Append(a.actions[seat][:0], m.State().Seat(seat).Action())
	}
	return err
}

func (a *answer) noteEvents(events []game.Event) (err error) {
	a.events, err = a.snapshot.Events(events)
	return err
}

// encode returns the line. Playouts that were asked for need not be wanted as well.
func (a *answer) encode(m *match.Match) (_ []byte, err error) {
	a.line = append(a.line[:0], '{')
	for _, key := range allKeys {
		if !a.wants(key) && (key != keyPlayouts || len(a.playouts) == 0) {
			continue
		}
		if len(a.line) > 1 {
			a.line = append(a.line, ',')
		}
		a.line = append(append(append(a.line, '"'), key...), `":`...)
		if a.line, err = a.appendValue(a.line, key, m); err != nil {
			return nil, fmt.Errorf("encode the answer's %s: %w", key, err)
		}
	}
	a.line = append(a.line, "}\n"...)
	return a.line, nil
}

func (a *answer) appendValue(line []byte, key Key, m *match.Match) ([]byte, error) {
	var value any
	switch key {
	case keyState:
		value = m.State().Position()
	case keyToAct:
		if value = m.State().ToAct(); m.Over() {
			return appendList(line, nil), nil
		}
	case keyViews:
		value = views(m.State(), len(a.errors))
	case keyErrors:
		for seat := range a.errors {
			if fault := m.Fault(seat); fault != nil {
				a.errors[seat] = append(a.errors[seat][:0], "forfeited: "+fault.Error())
			}
		}
		value = &a.errors
	case keyScores:
		value = m.State().Result().Scores
	case keyResult:
		if m.Over() {
			value = new(m.Standings())
		}
	case keyActions:
		value = &a.actions
	case keyEvents:
		return appendList(line, a.events), nil
	case keyPlayouts:
		return appendList(line, a.playouts), nil
	}
	return codec.Append(line, value)
}

func appendList(line, list []byte) []byte {
	if len(list) == 0 {
		return append(line, "[]"...)
	}
	return append(line, list...)
}

func views(state engine.State, seats int) []any {
	all := make([]any, seats)
	for n := range all {
		seat := state.Seat(n)
		seat.Observe()
		all[n] = seat.View()
	}
	return all
}
