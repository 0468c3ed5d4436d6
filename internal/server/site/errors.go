package site

import (
	"errors"
	"net/http"

	"github.com/bout-arena/bout/internal/api"
)

var errNoPage = refusal(api.ErrNotFound, "there is no such page")

func refusal(kind error, message string) error { return &api.Error{Kind: kind, Message: message} }

// explain words an error for the visitor. Our own failures go to the log instead.
func (s *site) explain(v *visit, err error) (status int, message string) {
	status, message = api.HTTPStatus(err, v.w.Header())
	// 401 would have to name a scheme of HTTP's own, and a cookie is none.
	if status == http.StatusUnauthorized {
		status = http.StatusForbidden
	}
	if status != 0 {
		return status, message
	}
	if v.Context().Err() != nil {
		return http.StatusServiceUnavailable, "the request was cut short; try again shortly"
	}
	s.Log.Error("page failed", "route", v.Pattern, "error", err)
	return http.StatusInternalServerError, api.InternalError
}

func (s *site) fail(v *visit, err error) {
	p := page{Template: "error", Title: "That did not work", Next: v.wanted()}
	switch {
	case errors.Is(err, api.ErrNotLoggedIn):
		p = loginPage(v.wanted())
	case errors.Is(err, api.ErrNotFound):
		p.Title = "Not found"
	}
	s.refuse(v, p, err)
}

// refuse shows a page with an error on it.
func (s *site) refuse(v *visit, p page, err error) {
	p.Status, p.Problem = s.explain(v, err)
	if err := s.render(v, p); err != nil {
		s.Log.Error("page failed", "route", v.Pattern, "error", err)
		http.Error(v.w, p.Problem, p.Status)
	}
}

// unreadable blames a failure to read a form on its sender.
func unreadable(err error) error {
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return refusal(api.ErrTooLarge, "the form is too large, so nothing was saved")
	}
	return refusal(api.ErrInvalid, "the form came damaged, cut short or too slowly, so nothing was saved; try again")
}
