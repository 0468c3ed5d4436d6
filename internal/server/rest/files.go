package rest

import (
	"context"
	"io"
	"mime"
	"net/http"
	"net/url"
	"reflect"
	"strconv"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/datadir"
)

const binary = "application/octet-stream"

func binaryContent(mediaType string) map[string]*huma.MediaType {
	return map[string]*huma.MediaType{mediaType: {Schema: &huma.Schema{Type: huma.TypeString, Format: "binary"}}}
}

// attachment sends its headers with its first byte, so that until then a refusal can take its place.
type attachment struct {
	w               http.ResponseWriter
	mediaType, name string
	size            int64
	begun           bool
}

func (a *attachment) Write(p []byte) (int, error) {
	if !a.begun {
		a.begun = true
		a.w.Header().Set("Content-Type", a.mediaType)
		a.w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": a.name}))
		if a.size > 0 {
			a.w.Header().Set("Content-Length", strconv.FormatInt(a.size, 10))
		}
	}
	return a.w.Write(p)
}

// noteLosses tells the caller what a backup lacks, within the size of headers that a proxy passes on.
func (a *attachment) noteLosses(losses []string) {
	a.w.Header().Set(api.LossCountHeader, strconv.Itoa(len(losses)))
	room := 2 << 10
	for _, loss := range losses {
		loss = url.PathEscape(loss)
		if room -= len(loss); room < 0 {
			return
		}
		a.w.Header().Add(api.LossHeader, loss)
	}
}

// send takes the results of a method that opens a file.
func (a *attachment) send(d *datadir.Download, err error) error {
	if err != nil {
		return err
	}
	defer d.Close()
	a.name, a.size = d.Name, d.Size
	_, err = io.Copy(a, d)
	return err
}

// attach adds a route that answers with a file.
func attach[I any](s *service, op huma.Operation, mediaType string, write func(context.Context, auth.Caller, *I, *attachment) error) {
	op.Responses = map[string]*huma.Response{"200": {Description: "The file", Content: binaryContent(mediaType)}}
	respond(s, op, func(w http.ResponseWriter, c call, in *I) {
		file := &attachment{w: w, mediaType: mediaType}
		switch err := write(c.request.Context(), c.who, in, file); {
		case err == nil:
			_, _ = file.Write(nil)
		case !file.begun:
			s.writeProblem(w, c.request, err)
		default:
			s.Log.Warn("a download was cut short", "route", c.request.Pattern, "error", err)
			// A broken connection keeps a part of a file from passing for the whole.
			panic(http.ErrAbortHandler)
		}
	})
}

// respond adds a route that writes its own answer, which op.Responses has to describe.
func respond[I any](s *service, op huma.Operation, write func(http.ResponseWriter, call, *I)) {
	op.Responses["default"] = &huma.Response{Description: "Error", Content: map[string]*huma.MediaType{"application/problem+json": {Schema: schemaOf[huma.ErrorModel](s)}}}
	huma.Register(s.huma, op, func(ctx context.Context, in *I) (*huma.StreamResponse, error) {
		return &huma.StreamResponse{Body: func(stream huma.Context) {
			_, w := humago.Unwrap(stream)
			write(w, callOf(ctx), in)
		}}, nil
	})
}

func schemaOf[T any](s *service) *huma.Schema {
	return s.huma.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[T](), true, "")
}
