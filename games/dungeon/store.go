package dungeon

import (
	"bytes"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/bout-arena/bout/game"
)

const null = "null"

// store keeps a team's state for its later views.
func (s *State) store(team int, state []byte, log *game.Log) {
	switch {
	case len(state) == 0 || string(state) == null:
	case len(state) > s.rules.MaxStateBytes:
		log.Reject(team, "state", game.Whole, stateTooLarge)
	case !utf8.Valid(state) || !jsontext.Value(state).IsValid(lenient):
		// Only a bot that builds its Action in Go can do this.
		log.Reject(team, "state", game.Whole, stateNotJSON)
	default:
		s.stored[team] = append(s.stored[team][:0], state...)
	}
}

// appendStored adds a team's state, or null, to dst.
func (s *State) appendStored(dst []byte, team int) []byte {
	if len(s.stored[team]) == 0 {
		return append(dst, null...)
	}
	return append(dst, s.stored[team]...)
}

// compactState copies a JSON value without the whitespace outside its strings. A byte that is not
// UTF-8 becomes '?', which keeps the size as sent and lets any language read the view.
func compactState(value []byte) []byte {
	state := jsontext.Value(bytes.Clone(value))
	// The value has been read once already, so this cannot fail.
	_ = state.Compact(lenient)
	if utf8.Valid(state) {
		return state
	}
	for i := 0; i < len(state); {
		r, size := utf8.DecodeRune(state[i:])
		if r == utf8.RuneError && size == 1 {
			state[i] = '?'
		}
		i += size
	}
	return state
}
