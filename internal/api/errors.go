package api

import (
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"
)

// The kinds of [Error], for errors.Is.
var (
	// ErrNotFound is also for what the caller may not know to exist.
	ErrNotFound = errors.New("not found")
	// ErrNotLoggedIn is for a token that is missing or wrong.
	ErrNotLoggedIn = errors.New("not logged in")
	ErrForbidden   = errors.New("forbidden")
	// ErrConflict is for a name that is taken, or a request that conflicts with the current state.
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

// Errorf returns an [*Error] of a kind.
func Errorf(kind error, format string, args ...any) error {
	return &Error{Kind: kind, Message: fmt.Sprintf(format, args...)}
}

// RetryLater returns an [*Error] of the kind ErrTooMany, which says how long to wait.
func RetryLater(wait time.Duration, format string, args ...any) error {
	wait = wait.Truncate(time.Second) + time.Second
	return &Error{Kind: ErrTooMany, Message: fmt.Sprintf(format, args...) + "; try again in " + wait.String(), RetryAfter: wait}
}

// InternalError is all that a caller is told of the server's own failure.
const InternalError = "the server failed, and its log says why; try again, or tell the organiser"

var statuses = map[error]int{
	ErrNotFound:    http.StatusNotFound,
	ErrNotLoggedIn: http.StatusUnauthorized,
	ErrForbidden:   http.StatusForbidden,
	ErrClosed:      http.StatusForbidden,
	ErrConflict:    http.StatusConflict,
	ErrInvalid:     http.StatusUnprocessableEntity,
	ErrTooMany:     http.StatusTooManyRequests,
	ErrTooLarge:    http.StatusRequestEntityTooLarge,
	ErrDiskFull:    http.StatusInsufficientStorage,
}

// HTTPStatus returns an [*Error]'s status and message, and adds Retry-After to header if waiting
// would help. For any other error the status is 0.
func HTTPStatus(err error, header http.Header) (status int, message string) {
	refusal, ok := errors.AsType[*Error](err)
	if !ok || statuses[refusal.Kind] == 0 {
		return 0, ""
	}
	if refusal.RetryAfter > 0 {
		header.Set("Retry-After", strconv.Itoa(int(refusal.RetryAfter.Seconds())))
	}
	return statuses[refusal.Kind], refusal.Message
}
