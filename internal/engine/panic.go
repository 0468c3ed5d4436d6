package engine

import (
	"fmt"
	"runtime/debug"
)

// PanicError is a bug in a game's code, caught so that it fails only its own match.
type PanicError struct {
	Value any
	// Stack is nil for the failure of a folder's referee, whose Value is text that ends in its traceback.
	Stack []byte
}

func (e *PanicError) Error() string {
	return fmt.Sprintf("a bug in the game or one of its house bots, not in your bot: %v", e.Value)
}

type failure struct{ error }

// Fail leaves a method that has no error to return. Recover gives err as it is.
func Fail(err error) { panic(failure{err}) }

// Recover turns a panic into a *PanicError, when it is deferred.
func Recover(err *error) {
	switch value := recover().(type) {
	case nil:
	case failure:
		*err = value.error
	default:
		*err = &PanicError{Value: value, Stack: debug.Stack()}
	}
}
