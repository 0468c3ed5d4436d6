// Package site is a contest's web site. It decides nothing: what a visitor may see and do is up to
// package contest. Every page but the viewer works without scripts.
package site

import (
	"cmp"
	"context"
	"html/template"
	"log/slog"
	"maps"
	"net/http"
	"sync"
	"sync/atomic"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/viewer"
)

// Config says what a site shows.
type Config struct {
	Contest *contest.Contest
	Games   engine.Games
	// Workers describes the workers and their queue. It may be nil.
	Workers func(context.Context) (*api.QueueStatus, error)
	// Secure means that browsers reach the site by HTTPS.
	Secure bool
	// Log may be nil.
	Log *slog.Logger
}

type site struct {
	Config
	viewer    *viewer.Viewer
	mux       *http.ServeMux
	templates map[string]*template.Template
	rules     atomic.Pointer[rulesPage]
	feature   atomic.Pointer[feature]
	board     memo[*api.Leaderboard]
	// stages holds a *memo[*api.Stage] by each tournament's name.
	stages sync.Map
	// packedBoard is the leaderboard as all who are not logged in get it.
	packedBoard memo[string]

	registrations repeats[api.Credentials]
	challenges    repeats[api.MatchID]
	actions       repeats[outcome]
	// lastChallenge holds, by team, the match that its challenge form last led to.
	lastChallenge sync.Map
}

// visit is one request, with who makes it.
type visit struct {
	*http.Request
	w   http.ResponseWriter
	who auth.Caller
}

// A handler that returns an error has written nothing.
type handler func(*visit) error

// New returns the site, to be mounted at "/".
func New(config Config) (http.Handler, error) {
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	s := &site{Config: config, viewer: viewer.New(config.Games), mux: http.NewServeMux()}
	var err error
	if s.templates, err = parseTemplates(config.Contest.Teams.DisplayName); err != nil {
		return nil, err
	}
	if _, err = s.currentRules(); err != nil {
		return nil, err
	}
	for pattern, route := range s.routes() {
		if !beforeOpening[pattern] {
			route = s.onceOpen(route)
		}
		s.mux.Handle(pattern, route)
	}
	guard := http.NewCrossOriginProtection()
	guard.SetDenyHandler(s.handle(func(*visit) error {
		return refusal(api.ErrForbidden, "this form was sent from another site, so nothing was done")
	}))
	return guard.Handler(s.mux), nil
}

// The scripts are served as they lie in the source, so that one can import another.
const viewerAssets = "/assets/viewer/static/"

func (s *site) routes() map[string]http.Handler {
	routes := map[string]http.Handler{
		"GET /{$}":                                   s.handle(s.start),
		"GET /download/bout":                         s.handle(s.binary),
		"GET /download/program/{name}":               s.handle(s.otherProgram),
		"GET /download/starter/{name}":               s.handle(s.starter),
		"GET /pages/{name}":                          s.handle(s.ownPage),
		"GET /announcements":                         s.handle(s.announcements),
		"GET /logo":                                  s.handle(s.logo),
		"GET /rules":                                 s.handle(s.rulebook),
		"GET /leaderboard":                           s.handle(s.leaderboard),
		"GET /teams/{name}":                          s.handle(s.team),
		"GET /teams/{name}/versions/{number}":        s.handle(s.version),
		"GET /teams/{name}/versions/{number}/source": s.handle(s.source),
		"GET /matches":                               s.handle(s.matches),
		"GET /matches/{id}":                          s.handle(s.match),
		"GET /matches/{id}/result":                   s.handle(s.result),
		"GET /finals":                                s.handle(s.finals),
		"GET /ceremony":                              s.handle(s.followCeremony),
		"GET /ceremony/watch":                        s.handle(s.watchCeremony),
		"GET /ceremony/hall":                         s.handle(s.ceremonyHall),
		"POST /ceremony/hall":                        s.handle(s.ceremonyHall),
		"GET /workers":                               s.handle(s.show(s.workersScreen)),
		"GET /register":                              s.handle(s.registerForm),
		"POST /register":                             s.handle(s.register),
		"GET /login":                                 s.handle(s.loginForm),
		"POST /login":                                s.handle(s.login),
		"POST /logout":                               s.handle(s.logout),
		"POST /versions":                             s.handle(s.upload),
		"POST /versions/{number}/activate":           s.handle(changeVersion(s.Contest.Submissions.Activate)),
		"POST /versions/{number}/discard":            s.handle(changeVersion(s.Contest.Submissions.Discard)),
		"POST /challenges":                           s.handle(s.challenge),
		"GET /assets/server/site/static/{name}":      assets(),
		"GET " + viewerAssets + "theme.js":           http.StripPrefix(viewerAssets, s.viewer.Assets()),
		"GET " + viewerAssets:                        http.StripPrefix(viewerAssets, s.viewer.Assets()),
		"/":                                          s.handle(func(*visit) error { return errNoPage }),
	}
	maps.Copy(routes, s.memberRoutes())
	maps.Copy(routes, s.adminRoutes())
	return routes
}

const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; form-action 'self'; " +
	"frame-src 'self'; base-uri 'none'; frame-ancestors 'none'"

func protect(header http.Header) {
	header.Set("Content-Security-Policy", policy)
	header.Set("X-Content-Type-Options", "nosniff")
	// With no-referrer a form's Origin is "null", which over plain HTTP would pass for another site.
	header.Set("Referrer-Policy", "same-origin")
	header.Set("Cache-Control", "no-store")
}

func (s *site) handle(serve handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		protect(w.Header())
		v := &visit{Request: r, w: w}
		err := s.identify(v)
		if err == nil {
			err = serve(v)
		}
		if err != nil {
			s.fail(v, err)
		}
	})
}

func (v *visit) redirect(to string) error {
	http.Redirect(v.w, v.Request, to, http.StatusSeeOther)
	return nil
}
