package site

import (
	"net/http"

	"github.com/bout-arena/bout/internal/contest/auth"
)

// beforeOpening names the routes that tell nothing of the game. Any other waits for the contest to open.
var beforeOpening = map[string]bool{
	"GET /{$}": true, "/": true, "GET /announcements": true, "GET /pages/{name}": true, "GET /logo": true,
	"GET /register": true, "POST /register": true, "GET /login": true, "POST /login": true, "POST /logout": true,
	"GET /join/{code}": true, "POST /join/{code}": true, "GET /account": true, "POST /account/link": true, "POST /account/link/revoke": true,
	"POST /account/name": true, "POST /account/members/{id}/remove": true, "POST /account/token": true, "POST /account/sessions/end": true,
	"GET /assets/server/site/static/{name}": true, "GET " + viewerAssets + "theme.js": true,
}

// onceOpen shows the countdown in a route's place, to those who have to wait.
func (s *site) onceOpen(route http.Handler) http.Handler {
	early := s.handle(func(v *visit) error {
		if s.Contest.RequireOpen(v.who) == nil {
			route.ServeHTTP(v.w, v.Request)
			return nil
		}
		return s.countdown(v, page{Status: http.StatusForbidden, Next: v.wanted()})
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// Once it is open, who asks makes no difference here, and need not be looked up.
		if s.Contest.RequireOpen(auth.Caller{}) == nil {
			route.ServeHTTP(w, r)
		} else {
			early.ServeHTTP(w, r)
		}
	})
}

func (s *site) countdown(v *visit, p page) error {
	p.Template, p.Section, p.Title = "opening", "start", "Opening soon"
	return s.render(v, p)
}
