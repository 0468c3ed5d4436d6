package codec

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// Error is a value that does not fit its place.
type Error struct {
	// Path leads to the value, as in "plant[0].x". It is empty for the whole.
	Path string
	// Problem is worded to follow the path, as in "is missing".
	Problem string
	// UnknownKey is true if the path's last key does not exist.
	UnknownKey bool
	// Offset counts the bytes before a key that is given twice. It is 0 for any other problem.
	Offset int
}

func (e *Error) Error() string {
	if e.Path == "" {
		return "the value " + e.Problem
	}
	return e.Path + " " + e.Problem
}

// within puts a key or an [index] in front of the path of err.
func within(step string, err error) error {
	if e, ok := errors.AsType[*Error](err); ok {
		if e.Path != "" && !strings.HasPrefix(e.Path, "[") && step != "" {
			step += "."
		}
		e.Path = step + e.Path
	}
	return err
}

// maxQuoteBytes bounds how much of the input an error repeats.
const maxQuoteBytes = 40

func mismatch(want string, got jsontext.Value) error {
	var shown string
	switch got.Kind() {
	case '{':
		shown = "an object"
	case '[':
		shown = "a list"
	default:
		shown = clip(string(got))
	}
	return &Error{Problem: "must be " + want + ", not " + shown}
}

func clip(text string) string {
	if len(text) > maxQuoteBytes {
		text = text[:maxQuoteBytes] + "…"
	}
	return strings.ToValidUTF8(text, "")
}

// SyntaxError is input that is not JSON.
type SyntaxError struct {
	// Offset counts the bytes before the fault.
	Offset int
	Cause  string
}

func (e *SyntaxError) Error() string {
	return fmt.Sprintf("not valid JSON after %d bytes: %s", e.Offset, e.Cause)
}

// syntaxError turns the tokenizer's errors into this package's, and leaves others alone.
func syntaxError(err error, size int) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return &SyntaxError{Offset: size, Cause: "it ends too soon"}
	}
	if e, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		if errors.Is(err, jsontext.ErrDuplicateName) {
			path := strings.Join(slices.Collect(e.JSONPointer.Tokens()), ".")
			return &Error{Path: clip(path), Problem: "is given twice; keep one of them", Offset: int(e.ByteOffset)}
		}
		return &SyntaxError{Offset: int(e.ByteOffset), Cause: e.Err.Error()}
	}
	return err
}
