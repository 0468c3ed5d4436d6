package dungeon

import (
	"bytes"
	"slices"
	"strconv"
	"sync"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/bout-arena/bout/game"
)

// longestNote is the number of characters kept of a reason or an error.
const longestNote = 200

// lenient lets through what any JSON library may write.
var lenient = []jsontext.Options{jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true)}

// decodeAction reads an action part by part, so that a bad part spoils no other.
func decodeAction(data []byte, into *Action, reject func(field string, index int, reason string)) {
	r := readers.Get().(*reader)
	defer readers.Put(r)
	var parts [4]jsontext.Value
	if !r.members(data, []string{"moves", "spawn", "error", "state"}, parts[:]) {
		reject("", game.Whole, actionNotObject)
		return
	}
	moves, spawn, note, state := parts[0], parts[1], parts[2], parts[3]
	if moves != nil {
		into.Moves = r.moves(moves, reject)
	}
	if into.Spawn = spawn.Kind() == 't'; spawn != nil && !into.Spawn && spawn.Kind() != 'f' {
		reject("spawn", game.Whole, spawnNotBool)
	}
	into.Error = r.note(note)
	if state != nil {
		into.State = compactState(state)
	}
}

// reader takes JSON apart without interpreting the values.
type reader struct {
	object, list tokenizer
	text         []byte
}

var readers = sync.Pool{New: func() any { return new(reader) }}

type tokenizer struct {
	jsontext.Decoder
	input bytes.Buffer
	data  []byte
}

// open starts on data, and reports whether it begins with the bracket.
func (t *tokenizer) open(data []byte, bracket jsontext.Kind) bool {
	t.data, t.input = data, *bytes.NewBuffer(data)
	t.Reset(&t.input, lenient...)
	token, err := t.ReadToken()
	return err == nil && token.Kind() == bracket
}

// next returns the next key or value as a slice of data, or nil at the closing bracket.
func (t *tokenizer) next() jsontext.Value {
	if kind := t.PeekKind(); kind == '}' || kind == ']' {
		return nil
	}
	value, err := t.ReadValue()
	if err != nil {
		return nil
	}
	end := int(t.InputOffset())
	return t.data[end-len(value) : end]
}

// members finds the values of some keys, and reports whether data is an object. The last of two equal
// keys counts, and null is left as nil.
func (r *reader) members(data []byte, keys []string, values []jsontext.Value) bool {
	if !r.object.open(data, '{') {
		return false
	}
	for key := r.object.next(); key != nil; key = r.object.next() {
		i := slices.Index(keys, string(r.unquote(key)))
		value := r.object.next()
		if value.Kind() == 'n' {
			value = nil
		}
		if i >= 0 {
			values[i] = value
		}
	}
	return true
}

// moves leaves a blank move in the place of each bad one, so that the rest keep their indexes.
func (r *reader) moves(data []byte, reject func(field string, index int, reason string)) []Move {
	if !r.list.open(data, '[') {
		reject("moves", game.Whole, movesNotList)
		return nil
	}
	var moves []Move
	for item := r.list.next(); item != nil; item = r.list.next() {
		if len(moves) == game.MaxOrders {
			reject("moves", game.Whole, tooManyMoves)
			break
		}
		move, fault := r.move(item)
		if fault != "" {
			reject("moves", len(moves), fault)
		}
		moves = append(moves, move)
	}
	return moves
}

func (r *reader) move(data []byte) (move Move, fault string) {
	var parts [3]jsontext.Value
	if !r.members(data, []string{"adventurerId", "direction", "reason"}, parts[:]) {
		return move, moveNotObject
	}
	id, direction := parts[0], parts[1]
	move.Reason = r.note(parts[2])
	if id.Kind() != '0' || bytes.ContainsAny(id, ".eE") {
		return move, idNotInteger
	}
	way := slices.Index(directions[:], Direction(r.unquote(direction)))
	if way < 0 {
		return move, badDirection
	}
	number, err := strconv.Atoi(string(id))
	if err != nil {
		return move, notYours
	}
	move.AdventurerID, move.Direction = number, directions[way]
	return move, ""
}

// unquote returns a string's text, valid until the next call, and nothing for any other value.
func (r *reader) unquote(value jsontext.Value) []byte {
	if value.Kind() != '"' {
		return nil
	}
	// The only error left is bad Unicode, which has then been replaced.
	r.text, _ = jsontext.AppendUnquote(r.text[:0], value)
	return r.text
}

// note returns the start of a reason or an error.
func (r *reader) note(value jsontext.Value) string {
	text, end := r.unquote(value), 0
	for n := 0; n < longestNote && end < len(text); n++ {
		_, size := utf8.DecodeRune(text[end:])
		end += size
	}
	return string(text[:end])
}
