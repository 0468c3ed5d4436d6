package server_test

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/server"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

// TestTheAPIGivesOutNothingOfTheGameEarly walks the routes that are registered, so that it covers a new one too.
func TestTheAPIGivesOutNothingOfTheGameEarly(t *testing.T) {
	t.Parallel()
	r := serve(t, "opens = 2200-01-01T09:00:00-06:00\n[ladder]\nhouse = ['idle']\n", server.Config{})
	team := r.register("ann")
	// Nothing may be added to this list that depends on the game.
	public := []string{
		"GET /contest", "GET /identity", "GET /capacity", "GET /announcements", "POST /teams", "GET /me",
		"POST /members", "GET /teams/{team}/members", "POST /teams/{team}/link", "POST /teams/{team}/link/revoke", "POST /teams/{team}/rename",
		"POST /teams/{team}/members/{member}/remove", "POST /teams/{team}/members/{member}/reset-token", "POST /sessions/end",
		"GET /me/announcements", "POST /me/announcements/read",
	}
	secret := regexp.MustCompile(`(?i)\btoy\b|coin|hoarder|house:idle|"standard"`)
	fill := strings.NewReplacer("{team}", "ann", "{version}", "1", "{id}", "1")
	routes := []string{"GET /metrics", "GET /healthz", "GET /api/v1/openapi.json", "GET /api/v1/nothing"}
	others := len(routes)
	for path, methods := range parse[struct{ Paths map[string]map[string]any }](t, r.must("", "GET /api/v1/openapi.json", "")).Paths {
		for method := range methods {
			routes = append(routes, strings.ToUpper(method)+" "+path)
		}
	}
	waited := 0
	for i, route := range routes {
		for _, token := range []string{"", team, r.worker} {
			got := r.call(token, fill.Replace(route), "")
			if found := secret.FindString(got.body); found != "" {
				t.Errorf("%s tells of %q", route, found)
			}
			waits := strings.Contains(got.body, "opens on 1 January 2200 at 09:00 (UTC-06:00)") && got.status == http.StatusForbidden
			if waits {
				waited++
			}
			switch refused := got.status == http.StatusUnauthorized || got.status == http.StatusForbidden; {
			case i < others || slices.Contains(public, strings.Replace(route, api.Prefix, "", 1)):
				if waits {
					t.Errorf("%s has to wait", route)
				}
			case !refused || token == team && !waits && !strings.Contains(route, "/admin/"):
				t.Errorf("%s is not made to wait: %d %.200s", route, got.status, got.body)
			}
		}
	}
	// The first release's client prints this as the game that it lacks, cut to 40 characters.
	if game := parse[api.Info](t, r.must("", "GET /api/v1/contest", "")).Game; !strings.Contains(game, "secret until it opens") || len(game) > 40 {
		t.Errorf("the game is given as %q", game)
	}
	if waited == 0 || !secret.MatchString(r.must(r.admin, "GET /api/v1/contest", "")) || !secret.MatchString(r.must(r.admin, "GET /api/v1/leaderboard", "")) {
		t.Error("no route waited, or the organiser cannot see the game either")
	}
}

func TestTheCommandsTellOfTheOpeningAndTheNews(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("BOUT_CONFIG_DIR", t.TempDir())
	write(t, "bot.zip", signerBot("ann"))
	def := toy.Def()
	def.Version++
	other := engine.New(def, toy.House(), nil)
	var r *running
	var token string
	// run checks the words that a command says, and after a "!", those that it does not.
	run := func(game *engine.Game, status int, args []string, words ...string) {
		t.Helper()
		output := bouttest.Run(t, game, append(args, "--server="+r.URL, "--token="+token)...)
		for _, word := range words {
			word, absent := strings.CutPrefix(word, "!")
			if output.Status != status || strings.Contains(output.Stdout+output.Stderr, word) == absent {
				t.Errorf("bout %s should exit %d, and say %q: %t; %v", args, status, word, !absent, output)
			}
		}
		if slices.Contains(args, "--json") {
			parse[map[string]any](t, output.Stdout)
		}
	}
	status, push := []string{"status"}, []string{"push", "bot.zip"}

	r = serve(t, "opens = 2200-01-01T09:00:00Z\n[sandbox]\nlibraries = ['numpy 2.1', 'scipy']\n", server.Config{})
	token = r.admin
	run(toyGame, 0, []string{"admin", "announce", "Doors at nine.\n\x1b[2JBring a cable."}, "admin retract 1")
	run(toyGame, 0, []string{"admin", "audit"}, "Doors at nine. ", "Bring a cable.", "!\x1b")
	run(toyGame, 0, []string{"admin", "announce", "A typo."}, "admin retract 2")
	run(toyGame, 0, []string{"admin", "retract", "2"}, "is retracted")
	run(toyGame, 1, []string{"admin", "retract", "2"}, "no announcement 2")
	run(toyGame, 1, []string{"admin", "announce", " "}, "needs some text")
	run(toyGame, 1, []string{"admin", "announce", strings.Repeat("é", api.MaxAnnouncement+1)}, "at most 2000")
	token = r.register("ann")
	run(toyGame, 1, push, "  | Doors at nine.\n  | ", "Bring a cable.", "!\x1b", "!typo", "the contest opens on")
	run(toyGame, 0, status, "!Doors", "!download")
	token = r.register("bob")
	run(toyGame, 0, []string{"status", "--json"}, "Doors")
	t.Setenv("BOUT_SERVER", r.URL)
	if said := bouttest.Run(t, toyGame, "doctor", "--server").Stdout; !strings.Contains(said, "libraries: numpy 2.1, scipy") || !strings.Contains(said, "given out at") {
		t.Errorf("doctor says:\n%s", said)
	}

	r = serve(t, "", server.Config{})
	token = r.register("ann")
	run(toyGame, 0, status, "!download the contest's own")
	r.must(r.admin, "POST /api/v1/admin/announcements", `{"text":"Pizza."}`)
	run(other, 0, status, "Pizza.", "download the contest's own")
	run(other, 0, push, "!Pizza.", "download the contest's own")
}
