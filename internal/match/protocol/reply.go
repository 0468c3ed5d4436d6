package protocol

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/bout-arena/bout/internal/engine/codec"
	"github.com/bout-arena/bout/internal/text/plain"
)

// MaxDepth bounds the nesting of a reply, its own braces included.
const MaxDepth = 64

// Kind says what a line of a bot's output is.
type Kind int

// The kinds of line.
const (
	// LogLine holds no reply.
	LogLine Kind = iota
	// Stale is a reply to an earlier step, and is dropped.
	Stale
	// Invalid is a reply that cannot be used, and passes.
	Invalid
	// Answer is the reply that was awaited.
	Answer
)

// Reply is what a line holds. Its slices are parts of the line.
type Reply struct {
	Kind Kind
	// Log is the part of the line that belongs in the bot's log.
	Log []byte
	// Problem says what is wrong with an Invalid reply.
	Problem string
	// Action is valid JSON, Draw a valid JSON list or empty, and Metrics a valid JSON object or empty.
	Action, Draw, Metrics []byte
	// Reusable is from the reply to start.
	Reusable bool
}

// ReadReady reads a line as a reply to start. It is an Answer or a LogLine.
func ReadReady(line []byte) Reply {
	before, object, depth := lastObject(line)
	var ready, reusable bool
	if object == nil || depth > MaxDepth || codec.Members(object, func(key, value []byte) {
		switch string(key) {
		case "ready":
			ready = string(value) == "true"
		case "reusable":
			reusable = string(value) == "true"
		}
	}) != nil || !ready {
		return Reply{Log: line}
	}
	return Reply{Kind: Answer, Log: before, Reusable: reusable}
}

// ReadAction reads a line as a reply to the given step.
func ReadAction(line []byte, step int) Reply {
	if !bytes.Contains(line, []byte(`"action"`)) {
		return Reply{Log: line}
	}
	before, object, depth := lastObject(line)
	if object == nil {
		return unparsed(line, line, step, "does not end with the } that closes it")
	}
	if depth > MaxDepth {
		return unparsed(line, line, step, fmt.Sprintf("is nested more than %d levels deep", MaxDepth))
	}
	reply := Reply{Kind: Answer, Log: before}
	var stepText []byte
	err := codec.Members(object, func(key, value []byte) {
		switch string(key) {
		case "step":
			stepText = value
		case "action":
			reply.Action = value
		case "draw":
			if value[0] == '[' {
				reply.Draw = value
			}
		case "metrics":
			if value[0] == '{' {
				reply.Metrics = value
			}
		}
	})
	switch {
	case err != nil:
		return unparsed(line, line, step, syntaxProblem(object, err))
	case reply.Action == nil:
		// Such an object is the bot printing its view, or the last part of a reply that lacks a brace.
		return unparsed(line, before, step, "is not valid JSON: its braces do not match")
	}
	switch given, err := strconv.ParseFloat(string(stepText), 64); {
	case stepText == nil || string(stepText) == "null":
		return invalid(before, fmt.Sprintf(`has no "step"; it must repeat the step that it answers, here %d`, step))
	case err == nil && given < float64(step):
		return Reply{Kind: Stale, Log: before}
	case err != nil || given != float64(step):
		return invalid(before, fmt.Sprintf(`has "step":%s, but this is step %d`, plain.Shorten(strings.ToValidUTF8(string(stepText), ""), 20), step))
	}
	return reply
}

func invalid(log []byte, problem string) Reply {
	return Reply{Kind: Invalid, Log: log, Problem: "the action was ignored: the reply " + problem}
}

var (
	stepKey   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"step"\s*:\s*(\d{1,9})?`) })
	actionKey = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"action"\s*:`) })
)

// unparsed judges a line that holds no reply that parses. If suspect has both keys, one was meant,
// and nobody should wait out a clock for it. As keys only: a view may hold "action" as a value.
func unparsed(line, suspect []byte, step int, problem string) Reply {
	found := stepKey().FindSubmatch(suspect)
	if found == nil || !actionKey().Match(suspect) {
		return Reply{Log: line}
	}
	if given, err := strconv.Atoi(string(found[1])); err == nil && given < step {
		return Reply{Kind: Stale, Log: line}
	}
	return invalid(line, problem)
}

func syntaxProblem(object []byte, err error) string {
	syntax, ok := errors.AsType[*codec.SyntaxError](err)
	if !ok {
		return "is not valid JSON"
	}
	near := object[max(0, min(syntax.Offset, len(object))-1):]
	near = near[:min(len(near), 16)]
	for _, word := range []string{"NaN", "Infinity", "nan", "inf"} {
		if bytes.Contains(near, []byte(word)) {
			return "holds " + word + ", which is not valid JSON; send only finite numbers"
		}
	}
	return "is not valid JSON: " + syntax.Cause
}

var byteOrderMark = []byte("\xef\xbb\xbf")

// lastObject splits a line before the braces that end it, and measures their nesting. Reading
// backwards means that nothing in the text before them can mislead.
func lastObject(line []byte) (before, object []byte, deepest int) {
	line = bytes.TrimRight(line, " \t\r\x00")
	if len(line) == 0 || line[len(line)-1] != '}' {
		return nil, nil, 0
	}
	depth, quoted := 0, false
	for i, c := range slices.Backward(line) {
		switch {
		case c == '"':
			if !isEscaped(line, i) {
				quoted = !quoted
			}
		case quoted:
		case c == '}' || c == ']':
			depth++
			deepest = max(deepest, depth)
		case c == '{' || c == '[':
			if depth--; depth == 0 {
				if before = bytes.TrimPrefix(line[:i], byteOrderMark); len(bytes.TrimSpace(before)) == 0 {
					before = nil
				}
				return before, line[i:], deepest
			}
		}
	}
	return nil, nil, 0
}

func isEscaped(line []byte, at int) bool {
	escaped := false
	for i := at - 1; i >= 0 && line[i] == '\\'; i-- {
		escaped = !escaped
	}
	return escaped
}
