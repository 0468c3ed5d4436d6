package protocol

import (
	"bytes"
	"strconv"

	"github.com/bout-arena/bout/internal/engine/codec"
)

// ReadUsual is ReadAction for the line that nearly every bot sends: the step and then the action,
// with nothing else but a space after a colon or comma. It takes one pass over the action.
func ReadUsual(line []byte, step int) (action []byte, ok bool) {
	var digits [20]byte
	rest, isStep := cutToken(line, `{"step":`)
	rest, isThisStep := bytes.CutPrefix(rest, strconv.AppendInt(digits[:0], int64(step), 10))
	rest, hasComma := cutToken(rest, ",")
	rest, isAction := cutToken(rest, `"action":`)
	action, isClosed := bytes.CutSuffix(rest, []byte("}"))
	switch {
	case !isStep || !isThisStep || !hasComma || !isAction || !isClosed:
		return nil, false
	case string(action) == "null":
		return action, true
	}
	return action, len(action) > 0 && action[0] == '{' && action[len(action)-1] == '}' && isShallow(line) && codec.Valid(action)
}

func cutToken(text []byte, token string) (rest []byte, found bool) {
	if len(text) <= len(token) || string(text[:len(token)]) != token {
		return text, false
	}
	if rest = text[len(token):]; rest[0] == ' ' {
		rest = rest[1:]
	}
	return rest, true
}

// isShallow reports whether a line is within MaxDepth, if it is valid JSON.
func isShallow(line []byte) bool {
	if bytes.Count(line, []byte("{"))+bytes.Count(line, []byte("[")) <= MaxDepth {
		return true
	}
	_, _, depth := lastObject(line)
	return depth <= MaxDepth
}
