package contest

import (
	"errors"
	"fmt"
	"time"

	"github.com/bout-arena/bout/internal/contest/store"
)

// The kinds of [Error], for errors.Is.
var (
	// ErrNotFound is also for what the caller may not know to exist.
	ErrNotFound = errors.New("not found")
	// ErrNotLoggedIn is for a token that is missing or wrong.
	ErrNotLoggedIn = errors.New("not logged in")
	ErrForbidden   = errors.New("forbidden")
	// ErrConflict is for a name that is taken, or an act that the state of things rules out.
	ErrConflict = errors.New("conflict")
	ErrInvalid  = errors.New("invalid")
	ErrTooMany  = errors.New("too many")
	ErrTooLarge = errors.New("too large")
	ErrDiskFull = errors.New("disk full")
	// ErrClosed is for what the organiser has closed, such as registration.
	ErrClosed = errors.New("closed")
)

// Error is a refusal, worded for whoever asked.
type Error struct {
	// Kind is one of this package's Err variables.
	Kind    error
	Message string
	// RetryAfter is how long to wait, if that is known and would help.
	RetryAfter time.Duration
}

func (e *Error) Error() string { return e.Message }
func (e *Error) Unwrap() error { return e.Kind }

func refuse(kind error, format string, args ...any) error {
	return &Error{Kind: kind, Message: fmt.Sprintf(format, args...)}
}

func refuseFor(wait time.Duration, format string, args ...any) error {
	wait = wait.Truncate(time.Second) + time.Second
	return &Error{Kind: ErrTooMany, Message: fmt.Sprintf(format, args...) + "; try again in " + wait.String(), RetryAfter: wait}
}

var errDiskFull = refuse(ErrDiskFull, "the server's disk is full, so nothing was saved; tell the organiser, and try again once there is room")

// explain turns a failure for want of space into a refusal.
func explain(err error) error {
	if store.IsFull(err) || isDiskFull(err) {
		return errDiskFull
	}
	return err
}
