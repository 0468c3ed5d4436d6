package site

import (
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/testutil/chromium"
)

func opensIn(wait time.Duration) string {
	return "opens = " + time.Now().Add(wait).Format(time.RFC3339) + "\n"
}

// TestNoRouteGivesOutTheGameEarly walks the routes that are registered, so that it covers a new one too.
func TestNoRouteGivesOutTheGameEarly(t *testing.T) {
	t.Parallel()
	f := start(t, opensIn(time.Hour)+"[ladder]\nhouse = ['idle', 'random']\nmatches = 2\n")
	f.team("alice")
	f.put("downloads/file", "a toy")
	f.put("pages/file.md", "Prizes")
	f.put("logo.png", "a logo")
	played := f.firstMatch(api.MatchQuery{})
	// Nothing may be added to this list that depends on the game.
	public := []string{
		"GET /{$}", "/", "GET /announcements", "GET /pages/{name}", "GET /logo", "GET /register", "POST /register", "GET /login", "POST /login",
		"POST /logout", "GET /assets/server/site/static/{name}", "GET /assets/viewer/static/theme.js",
		"GET /join/{code}", "POST /join/{code}", "GET /account", "POST /account/link", "POST /account/link/revoke", "POST /account/name",
		"POST /account/members/{id}/remove", "POST /account/token", "POST /account/sessions/end",
	}
	secret := regexp.MustCompile(`(?i)\btoy\b|coin|hoarder|house:|standard`)
	fill := strings.NewReplacer("{$}", "", "{id}", played, "{number}", "1", "teams/{name}", "teams/alice", "starter/{name}", "starter/go.zip",
		"static/{name}", "static/site.js", "{name}", "file")
	seenByOrganiser := 0
	for pattern := range (&site{Config: f.config}).routes() {
		request := fill.Replace(pattern)
		switch pattern {
		case "/":
			request = "GET /nothing"
		case "GET " + viewerAssets:
			request += "main.js"
		}
		for _, who := range []string{"anonymous", "alice", "worker"} {
			answer := f.ask(who, request, form{})
			if found := secret.FindString(answer.Body.String()); found != "" {
				t.Errorf("%s tells %s of %q", request, who, found)
			}
			waits := answer.Code == 403 && strings.Contains(answer.Body.String(), "data-opening")
			if waits == slices.Contains(public, pattern) {
				t.Errorf("%s by %s: status %d, and made to wait: %t", request, who, answer.Code, waits)
			}
		}
		if request == "GET /download/bout" {
			request = "HEAD /download/bout"
		}
		answer := f.ask("admin", request, form{}).Body.String()
		if strings.Contains(answer, "data-opening") {
			t.Errorf("%s makes the organiser wait", request)
		}
		if secret.MatchString(answer) {
			seenByOrganiser++
		}
	}
	if seenByOrganiser < 10 {
		t.Errorf("the organiser saw the game on only %d routes, so the search for it proves little", seenByOrganiser)
	}
	f.expect(f.ask("", "POST /register", fields("team=bob")), 200, "shown only once")
	f.ahead.Store(int64(time.Hour))
	f.expect(f.ask("", "GET /rules", form{}), 200, "coins")
	f.expect(f.ask("", "GET /", form{}), 200, "The toy contest")
}

func TestAnAnnouncementHeadsEveryPageForADay(t *testing.T) {
	t.Parallel()
	f := start(t, "")
	admin := f.caller("admin")
	must(f.News.Announce(bg, admin, "first"))
	typo := must(f.News.Announce(bg, admin, "secnod"))
	f.expect(f.ask("", "GET /rules", form{}), 200, "secnod")
	must(f.News.Retract(bg, admin, typo.ID))
	f.lacks(f.ask("", "GET /announcements", form{}), "secnod")
	if again := must(f.News.Announce(bg, admin, "second")); again.ID == typo.ID {
		t.Error("a retracted announcement's number is used again")
	}
	f.ahead.Store(int64(25 * time.Hour))
	f.lacks(f.ask("", "GET /rules", form{}), "</small>second")
	f.expect(f.ask("", "GET /", form{}), 200, "</small>second")
	f.expect(f.ask("", "GET /announcements", form{}), 200, "</small>second", "</small>first")
}

func TestTheCountdownEndsInTheGame(t *testing.T) {
	t.Parallel()
	browser := chromium.ForTest(t)
	f := start(t, opensIn(time.Hour))
	server := httptest.NewServer(f.site)
	t.Cleanup(server.Close)
	page := browser.Open(t, server.URL, 375, 800)
	page.WaitText("#countdown", " min ")
	f.ahead.Store(int64(time.Hour))
	page.Wait(`(() => { const now = Date.now; Date.now = () => now() + 3600e3; return true; })()`)
	page.WaitText("h1", "The toy contest")
}

func TestTheCountdownEndsIfTheContestOpensSooner(t *testing.T) {
	t.Parallel()
	browser := chromium.ForTest(t)
	f := start(t, opensIn(time.Hour))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// The page is to poll without its usual wait.
		r.Header.Del("Accept-Encoding")
		answer := httptest.NewRecorder()
		f.site.ServeHTTP(answer, r)
		maps.Copy(w.Header(), answer.Header())
		w.WriteHeader(answer.Code)
		_, _ = io.WriteString(w, strings.Replace(answer.Body.String(), `data-refresh="15"`, `data-refresh="0.2"`, 1))
	}))
	t.Cleanup(server.Close)
	page := browser.Open(t, server.URL, 375, 800)
	page.WaitText("#countdown", " min ")
	f.ahead.Store(int64(time.Hour))
	page.WaitText("h1", "The toy contest")
}
