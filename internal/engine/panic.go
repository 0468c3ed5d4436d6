package engine

import (
	"fmt"
	"runtime/debug"
)

// PanicError is a bug in a game's code, caught so that it fails only its own match.
type PanicError struct {
	Value any
	Stack []byte
}

func (e *PanicError) Error() string {
	return fmt.Sprintf("a bug in the game or one of its house bots, not in your bot: %v", e.Value)
}

// Recover turns a panic into a *PanicError, when it is deferred.
func Recover(err *error) {
	if value := recover(); value != nil {
		*err = &PanicError{Value: value, Stack: debug.Stack()}
	}
}
