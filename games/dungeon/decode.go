package dungeon

import (
	"bytes"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/game/wire"
)

// maxNoteLength is the number of characters kept of a reason or an error.
const maxNoteLength = 200

// lenient lets through what any JSON library may write.
var lenient = json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))

// decodeAction reads an action part by part, so that a bad part affects no other.
func decodeAction(data []byte, into *Action, reject func(field string, index int, reason string)) {
	var parts struct {
		Moves jsontext.Value `json:"moves"`
		Spawn jsontext.Value `json:"spawn"`
		Error jsontext.Value `json:"error"`
		State jsontext.Value `json:"state"`
	}
	if json.Unmarshal(data, &parts, lenient) != nil {
		reject("", game.Whole, actionNotObject)
		return
	}
	into.Moves = wire.Orders(parts.Moves, "moves", reject, decodeMove)
	if isGiven(parts.Spawn) && json.Unmarshal(parts.Spawn, &into.Spawn) != nil {
		reject("spawn", game.Whole, spawnNotBool)
	}
	into.Error = note(parts.Error)
	if isGiven(parts.State) {
		into.State = compactState(parts.State)
	}
}

func isGiven(value jsontext.Value) bool { return len(value) > 0 && value.Kind() != 'n' }

// decodeMove returns a blank move for a bad one, with its reason kept for the viewer.
func decodeMove(data []byte) (move Move, err error) {
	var parts struct {
		ID        jsontext.Value `json:"adventurerId"`
		Direction jsontext.Value `json:"direction"`
		Reason    jsontext.Value `json:"reason"`
	}
	if jsontext.Value(data).Kind() != '{' || json.Unmarshal(data, &parts, lenient) != nil {
		return move, errors.New(moveNotObject)
	}
	move.Reason = note(parts.Reason)
	id, idErr := strconv.Atoi(string(parts.ID))
	direction := Direction(stringOf(parts.Direction))
	switch {
	case parts.ID.Kind() != '0' || bytes.ContainsAny(parts.ID, ".eE"):
		return move, errors.New(idNotInteger)
	case !slices.Contains(directions[:], direction):
		return move, errors.New(badDirection)
	case idErr != nil:
		return move, errors.New(notYours)
	}
	move.AdventurerID, move.Direction = id, direction
	return move, nil
}

// stringOf returns the text of a JSON string, and "" for any other value.
func stringOf(value jsontext.Value) string {
	if value.Kind() != '"' {
		return ""
	}
	// The only error left is bad Unicode, which has then been replaced.
	text, _ := jsontext.AppendUnquote(nil, value)
	return string(text)
}

// note returns the start of a reason or an error.
func note(value jsontext.Value) string {
	text, length := stringOf(value), 0
	for offset := range text {
		if length++; length > maxNoteLength {
			return strings.Clone(text[:offset])
		}
	}
	return text
}
