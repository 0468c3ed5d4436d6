package rest

import (
	"errors"
	"io"
	"net/http"
	"os"

	"github.com/danielgtaylor/huma/v2"
	json "github.com/go-json-experiment/json/v1"

	"github.com/bout-arena/bout/internal/api"
)

// problem is an RFC 9457 answer with its headers.
type problem struct {
	huma.ErrorModel
	headers http.Header
}

// GetHeaders implements huma.HeadersError.
func (p *problem) GetHeaders() http.Header { return p.headers }

// problemOf formats an error for the caller. Our own failures go to the log instead.
func (s *service) problemOf(r *http.Request, err error) *problem {
	p := &problem{headers: http.Header{}}
	p.Status, p.Detail = api.HTTPStatus(err, p.headers)
	model, modelled := errors.AsType[*huma.ErrorModel](err)
	switch {
	case p.Status != 0:
	case modelled:
		p.ErrorModel = *model
	case errors.Is(err, os.ErrDeadlineExceeded):
		p.Status, p.Detail = http.StatusRequestTimeout, "the request came too slowly, so nothing was saved; try again on a better connection"
	case errors.Is(err, io.ErrUnexpectedEOF):
		p.Status, p.Detail = http.StatusBadRequest, "the request was cut short, so nothing was saved; try again"
	case r.Context().Err() != nil:
		p.Status, p.Detail = http.StatusServiceUnavailable, "the server is stopping; try again shortly"
	default:
		s.Log.Error("request failed", "route", r.Pattern, "error", err)
		p.Status, p.Detail = http.StatusInternalServerError, api.InternalError
	}
	if p.Title = http.StatusText(p.Status); p.Status == http.StatusUnauthorized {
		p.headers.Set("WWW-Authenticate", "Bearer")
	}
	return p
}

func (s *service) writeProblem(w http.ResponseWriter, r *http.Request, err error) {
	p := s.problemOf(r, err)
	for name := range p.headers {
		w.Header().Set(name, p.headers.Get(name))
	}
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(p.Status)
	_ = json.NewEncoder(w).Encode(p)
}
