// Package rest is a contest's JSON API. It decides nothing: each route hands its caller to one of
// the contest's services, and turns the answer or the refusal into HTTP.
package rest

import (
	"cmp"
	"context"
	"io"
	"log/slog"
	"net/http"
	"path"
	"reflect"
	"strings"
	"sync/atomic"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/text/program"
)

// maxBody bounds every body but a pushed bot.
const maxBody = 16 << 10

// Config describes the API of one contest.
type Config struct {
	Contest *contest.Contest
	Workers func(context.Context) (*api.QueueStatus, error)
	// ExportSite writes a static copy of the site as a zip.
	ExportSite func(ctx context.Context, who auth.Caller, replays int, w io.Writer) error
	// Log may be nil.
	Log *slog.Logger
}

type service struct {
	Config
	huma  huma.API
	board atomic.Pointer[encodedBoard]
}

// Mount adds the routes, and answers in JSON for every other path under /api/.
func Mount(mux *http.ServeMux, config Config) {
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	s := &service{Config: config}
	s.huma = humago.New(mux, huma.Config{
		OpenAPI: &huma.OpenAPI{
			OpenAPI: "3.1.0",
			Info:    &huma.Info{Title: "bout", Version: "1", Description: "The API of a contest that is hosted with " + program.Command("serve") + "."},
			Components: &huma.Components{
				Schemas:         huma.NewMapRegistry("#/components/schemas/", schemaName),
				SecuritySchemes: map[string]*huma.SecurityScheme{"token": {Type: "http", Scheme: "bearer"}},
			},
		},
		OpenAPIPath: api.Prefix + "/openapi", Formats: huma.DefaultFormats, DefaultFormat: "application/json",
	})
	s.addPublicRoutes()
	s.addTeamRoutes()
	s.addMemberRoutes()
	s.addMatchRoutes()
	s.addAdminRoutes()
	s.addSettingsRoutes()
	s.addSiteRoutes()
	s.addRosterRoutes()
	mux.HandleFunc("/api/", func(w http.ResponseWriter, r *http.Request) {
		s.writeProblem(w, r, huma.Error404NotFound("the API has no such route for this method; "+api.Prefix+"/openapi.json lists them"))
	})
}

// schemaName tells apart types of one name by their packages.
func schemaName(t reflect.Type, hint string) string {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	name, pkg := huma.DefaultSchemaNamer(t, hint), path.Base(t.PkgPath())
	if pkg == "api" || t.PkgPath() == "" || strings.Contains(t.PkgPath(), "huma") {
		return name
	}
	return strings.ToUpper(pkg[:1]) + pkg[1:] + name
}

// audience is who a route is for. It tags the route, and has others refused before their body is read.
type audience string

const (
	anyone    audience = "anyone"
	teams     audience = "teams"
	organiser audience = "organiser"
)

func (a audience) admit(who auth.Caller) error {
	switch a {
	case teams:
		return who.RequireTeam()
	case organiser:
		return who.RequireAdmin()
	}
	return nil
}

// beforeOpening names the operations that tell nothing of the game. Any other waits for the contest to open.
var beforeOpening = map[string]bool{
	"get-contest": true, "get-identity": true, "get-capacity": true, "list-announcements": true, "register": true, "get-status": true,
	"join": true, "list-members": true, "make-link": true, "revoke-link": true, "rename": true, "remove-member": true, "reset-member-token": true,
	"end-sessions": true, "list-unread": true, "mark-read": true,
}

// call is a request with its caller.
type call struct {
	who     auth.Caller
	request *http.Request
}

type callKey struct{}

func callOf(ctx context.Context) call { return ctx.Value(callKey{}).(call) }

// Token returns a request's bearer token, or "".
func Token(r *http.Request) string {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(token)
}

// operation describes a route, given as "METHOD /path".
func (s *service) operation(to audience, route, id, summary string) huma.Operation {
	method, path, _ := strings.Cut(route, " ")
	op := huma.Operation{
		Method: method, Path: api.Prefix + path, OperationID: id, Summary: summary, Tags: []string{string(to)},
		MaxBodyBytes: maxBody, Security: []map[string][]string{{"token": {}}},
	}
	if to == anyone {
		op.Security = append(op.Security, map[string][]string{})
	}
	op.Middlewares = huma.Middlewares{func(ctx huma.Context, next func(huma.Context)) {
		r, w := humago.Unwrap(ctx)
		w.Header().Set("Cache-Control", "no-store")
		who, err := s.Contest.Auth.Authenticate(r.Context(), Token(r))
		if err == nil {
			err = to.admit(who)
		}
		if err == nil && !beforeOpening[id] {
			err = s.Contest.RequireOpen(who)
		}
		if err != nil {
			s.writeProblem(w, r, err)
			return
		}
		next(huma.WithValue(ctx, callKey{}, call{who, r}))
	}}
	return op
}

type (
	none         struct{}
	reply[O any] struct{ Body O }
)

// answer adds a route that answers in JSON.
func answer[I, O any](s *service, op huma.Operation, do func(context.Context, auth.Caller, *I) (O, error)) {
	huma.Register(s.huma, op, func(ctx context.Context, in *I) (*reply[O], error) {
		c := callOf(ctx)
		out, err := do(ctx, c.who, in)
		if err != nil {
			return nil, s.problemOf(c.request, err)
		}
		return &reply[O]{out}, nil
	})
}

func created(op huma.Operation) huma.Operation {
	op.DefaultStatus = http.StatusCreated
	return op
}
