package server_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/server"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
)

func TestTournamentsAreNamedInCommandsRoutesAndPages(t *testing.T) {
	const cup = "<b>Cup</b> & co"
	t.Setenv("BOUT_CONFIG_DIR", t.TempDir())
	r := serve(t, "[ladder]\nmatches = 2\n[[tournament]]\nname = '"+cup+"'\nexclude = ['pro']\n[[tournament]]\nname = 'open'\ndeadline = 2099-01-01T00:00:00Z\n", server.Config{Workers: 2})
	t.Setenv("BOUT_SERVER", r.URL)
	tokens := map[string]string{"admin": r.admin, "worker": r.worker, "visitor": ""}
	for _, team := range []string{"ann", "bob", "cat"} {
		tokens[team] = r.register(team)
		r.pushAndWait(team, tokens[team])
	}
	run := func(who string, status int, says string, args ...string) (stdout string) {
		t.Helper()
		t.Setenv("BOUT_TOKEN", tokens[who])
		got := bouttest.Run(t, toyGame, args...)
		if got.Status != status || !strings.Contains(got.Stdout+got.Stderr, says) {
			t.Errorf("%q should exit %d and say %q: %v", args, status, says, got)
		}
		return got.Stdout
	}
	run("admin", 0, "pro", "admin", "tag", "cat", "pro")
	run("admin", 1, `"<b>Cup</b> & co", "open"`, "admin", "finals", "start")
	run("ann", 1, "--tournament", "leaderboard", "--finals")
	run("admin", 0, "paused", "admin", "pause", "--tournament", "open")
	started := run("admin", 0, "reveal --tournament", "admin", "finals", "start", "--tournament", cup, "--now", "--wait")
	if hall := r.URL + "/ceremony/hall?tournament=" + url.QueryEscape(cup); !strings.Contains(started, hall) {
		t.Errorf("start does not give the ceremony's address, %s:\n%s", hall, started)
	}
	run("admin", 0, "all teams, except those tagged pro", "admin", "finals", "list")
	run("admin", 0, " played", "admin", "finals", "list")
	run("ann", 0, "version 1, and its entries have frozen", "status")
	run("admin", 0, `wins the finals of "`+cup, "admin", "finals", "show", "--tournament", cup)

	if !strings.Contains(r.must("", "GET /", ""), "Deadline for <bdi>open</bdi>") {
		t.Error("the start page lacks the next deadline")
	}

	named := "?tournament=" + url.QueryEscape(cup)
	for who, token := range tokens {
		for _, action := range []string{"finals/start", "finals/reveal", "finals/cancel", "freeze", "unfreeze", "pause", "resume"} {
			if who == "admin" {
				break
			}
			if got := r.call(token, "POST /api/v1/admin/"+action+named, "").status; got != http.StatusUnauthorized && got != http.StatusForbidden {
				t.Errorf("%s gets %d from %s", who, got, action)
			}
		}
		for path, secret := range map[string]string{
			"/api/v1/finals" + named: `"winner"`, "/api/v1/matches" + named: `"final"`, "/api/v1/contest": `:"played"`,
		} {
			if got := strings.Contains(r.must(token, "GET "+path, ""), secret); got != (who == "admin") {
				t.Errorf("whether %s sees %s at %s is %v", who, secret, path, got)
			}
		}
	}
	for _, champion := range []bool{false, true} {
		for _, path := range []string{"/", "/finals", "/finals" + named, "/finals?tournament=open", "/matches" + named} {
			page := r.must("", "GET "+path, "")
			want := champion && !strings.Contains(path, "open") && !strings.Contains(path, "matches")
			if strings.Contains(page, "Champion") != want || strings.Contains(page, cup) {
				t.Errorf("%s should show a champion: %v, and its name as text:\n%s", path, want, page)
			}
		}
		if !champion {
			run("admin", 0, "Nothing is left", "admin", "finals", "reveal", "--all", "--tournament", cup)
		}
	}
	run("cat", 0, `wins the finals of "`+cup, "leaderboard", "--finals", "--tournament", strings.ToUpper(cup))
	run("ann", 0, "final", "matches", "--tournament", cup)
	if got := r.call("", "GET /finals?tournament=sprint", ""); got.status != http.StatusNotFound || !strings.Contains(got.body, "open") {
		t.Errorf("an unknown tournament gives %d: %s", got.status, got.body)
	}
}
