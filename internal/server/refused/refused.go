// Package refused says in HTTP why a contest refused, alike for the API and the site.
package refused

import (
	"errors"
	"net/http"
	"strconv"

	"github.com/bout-arena/bout/internal/contest"
)

// OurFault is all that a caller is told of the server's own failure.
const OurFault = "the server failed, and its log says why; try again, or tell the organiser"

var statuses = map[error]int{
	contest.ErrNotFound:    http.StatusNotFound,
	contest.ErrNotLoggedIn: http.StatusUnauthorized,
	contest.ErrForbidden:   http.StatusForbidden,
	contest.ErrClosed:      http.StatusForbidden,
	contest.ErrConflict:    http.StatusConflict,
	contest.ErrInvalid:     http.StatusUnprocessableEntity,
	contest.ErrTooMany:     http.StatusTooManyRequests,
	contest.ErrTooLarge:    http.StatusRequestEntityTooLarge,
	contest.ErrDiskFull:    http.StatusInsufficientStorage,
}

// Explain returns a refusal's status and message, and adds Retry-After to header if waiting would help.
// For any other error the status is 0.
func Explain(err error, header http.Header) (status int, message string) {
	refusal, ok := errors.AsType[*contest.Error](err)
	if !ok || statuses[refusal.Kind] == 0 {
		return 0, ""
	}
	if refusal.RetryAfter > 0 {
		header.Set("Retry-After", strconv.Itoa(int(refusal.RetryAfter.Seconds())))
	}
	return statuses[refusal.Kind], refusal.Message
}
