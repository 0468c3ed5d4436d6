package server_test

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/server"
)

var callers = [...]string{"an anonymous caller", "another team", "the owner", "the organiser", "a worker"}

// statuses are in the order of callers.
type statuses [len(callers)]int

var (
	public      = statuses{200, 200, 200, 200, 200}
	forOwner    = statuses{401, 403, 200, 200, 403}
	unknownElse = statuses{404, 404, 200, 200, 404}
	forTeams    = statuses{401, 200, 200, 403, 403}
	teamsCreate = statuses{401, 201, 201, 403, 403}
	forAdmin    = statuses{401, 403, 403, 200, 403}
)

func TestEveryRouteForEveryCaller(t *testing.T) {
	t.Parallel()
	r := serve(t, "", server.Config{Workers: 2})
	r.must(r.admin, "POST /api/v1/admin/pause?only=ladder", "")
	owner := parse[api.Credentials](t, r.must("", "POST /api/v1/teams", `{"team":"ann","member":"member-of-ann","email":"address-of-ann@example.org"}`)).Token
	other := r.register("bob")
	link := parse[api.Membership](t, r.must(other, "POST /api/v1/teams/bob/link", "")).JoinCode
	ownLink := parse[api.Membership](t, r.must(owner, "POST /api/v1/teams/ann/link", "")).JoinCode
	r.register("cat")
	r.pushAndWait("ann", owner)
	r.pushAndWait("bob", other)
	version := r.pushAndWait("ann", owner)
	challenge := parse[api.Match](t, r.must(owner, "POST /api/v1/challenges", `{"opponents":["house:`+toyGame.HouseNames()[0]+`"]}`)).ID
	eventually(t, "the challenge", func() bool {
		return parse[api.Match](t, r.must("", fmt.Sprintf("GET /api/v1/matches/%d?wait=5", challenge), "")).State == api.Done
	})
	r.pushAndWait("bob", other)
	played := func() {
		eventually(t, "the finals", func() bool {
			return parse[api.Finals](t, r.must(r.admin, "GET /api/v1/finals", "")).Phase == api.FinalsPlayed
		})
	}
	var final api.MatchID
	findFinal := func() {
		played()
		final = parse[api.MatchPage](t, r.must(r.admin, "GET /api/v1/matches?kind=final", "")).Matches[0].ID
	}
	hidden := statuses{404, 404, 404, 200, 404}

	// The rows run in order, on one contest. Ann owns {team}, and WHO differs for each caller.
	table := []struct {
		route, query, body string
		id                 *api.MatchID
		team, version      string
		want               statuses
		before             func()
	}{
		{route: "GET /teams/ann", want: public},
		{route: "GET /healthz", want: public},
		{route: "GET /metrics", want: public},
		{route: "GET /api/v1/openapi.json", want: public},
		{route: "GET /api/v1/no-such-route", want: statuses{404, 404, 404, 404, 404}},
		{route: "GET /worker/v1/bots/" + strings.Repeat("0", 64), want: statuses{401, 401, 401, 401, 404}},
		{route: "GET /worker/v1/games/" + strings.Repeat("0", 64), want: statuses{401, 401, 401, 401, 404}},
		{route: "GET /api/v1/game", want: statuses{404, 404, 404, 404, 404}},
		{route: "GET /runner/v1/slots", want: statuses{401, 401, 401, 200, 401}},
		{route: "GET /api/v1/contest", want: public},
		{route: "GET /api/v1/identity", want: public},
		{route: "GET /api/v1/capacity", want: public},
		{route: "GET /api/v1/leaderboard", want: public},
		{route: "GET /api/v1/awards", want: public},
		{route: "POST /api/v1/teams", body: `{"team":"newWHO"}`, want: statuses{201, 201, 201, 201, 201}},
		{route: "GET /api/v1/teams/{team}", want: public},
		{route: "GET /api/v1/teams/{team}/versions/{version}", version: "2", want: forOwner},
		{route: "GET /api/v1/teams/{team}/versions/{version}/source", version: "2", want: forOwner},
		{route: "GET /api/v1/matches", want: public},
		{route: "GET /api/v1/matches", query: "?team=ann&kind=trial", want: forOwner},
		{route: "GET /api/v1/matches/{id}", id: &challenge, want: public},
		{route: "GET /api/v1/matches/{id}", id: &version.Trial, want: unknownElse},
		{route: "GET /api/v1/matches/{id}/replay", id: &challenge, want: public},
		{route: "GET /api/v1/matches/{id}/replay", id: &version.Trial, want: unknownElse},
		{route: "GET /api/v1/me", want: forTeams},
		{route: "POST /api/v1/me/versions/{version}/discard", version: "1", want: forTeams},
		{route: "POST /api/v1/me/versions/{version}/activate", version: "2", want: forTeams},
		{route: "POST /api/v1/me/versions", body: signerBot("both"), want: teamsCreate},
		{route: "POST /api/v1/challenges", body: `{"opponents":["bob"]}`, want: teamsCreate},
		{route: "POST /api/v1/admin/announcements", body: `{"text":"hello"}`, want: statuses{401, 403, 403, 201, 403}},
		{route: "GET /api/v1/announcements", want: public},
		{route: "POST /api/v1/admin/announcements/{id}/retract", id: new(api.MatchID(1)), want: forAdmin},
		{route: "GET /api/v1/me/announcements", want: forTeams},
		{route: "POST /api/v1/me/announcements/read", body: `{"at":"2026-01-01T00:00:00Z"}`, want: forTeams},
		{route: "POST /api/v1/members", body: `{"code":"` + link + `","member":"guestWHO"}`, want: statuses{201, 201, 201, 201, 409}},
		{route: "GET /api/v1/teams/{team}/members", want: forOwner},
		{route: "POST /api/v1/teams/{team}/link/revoke", want: forOwner},
		{route: "POST /api/v1/teams/{team}/link", want: forOwner},
		{route: "POST /api/v1/teams/{team}/rename", body: `{"displayName":"Ann WHO"}`, want: forOwner},
		{route: "POST /api/v1/admin/teams/{team}/members", body: `{"member":"guest"}`, want: statuses{401, 403, 403, 201, 403}},
		{route: "POST /api/v1/teams/{team}/members/{member}/reset-token", want: forAdmin},
		{route: "POST /api/v1/teams/{team}/members/{member}/remove", want: statuses{401, 403, 200, 404, 403}},
		{route: "POST /api/v1/sessions/end", want: statuses{401, 200, 200, 200, 403}},
		{route: "POST /api/v1/admin/teams/{team}/remove", team: "new0", want: forAdmin},
		{route: "GET /api/v1/admin/teams", want: forAdmin},
		{route: "POST /api/v1/admin/import", body: "team,member,email\nann,member-of-ann,address-of-ann@example.org", want: forAdmin},
		{route: "POST /api/v1/admin/teams/{team}/tags", body: `{"add":["novice"]}`, want: forAdmin},
		{route: "GET /api/v1/leaderboard", query: "?tag=novice", want: public},
		{route: "POST /api/v1/admin/teams/{team}/extend", body: `{"duration":"0"}`, want: forAdmin},
		{route: "GET /api/v1/admin/standings", want: forAdmin},
		{route: "GET /api/v1/admin/queue", want: forAdmin},
		{route: "GET /api/v1/admin/workers", want: forAdmin},
		{route: "GET /api/v1/admin/audit", want: forAdmin},
		{route: "GET /api/v1/admin/export", want: forAdmin},
		{route: "GET /api/v1/admin/settings", want: forAdmin},
		{route: "POST /api/v1/admin/settings/preview", body: `{}`, want: forAdmin},
		{route: "POST /api/v1/admin/settings/apply", body: `{"preview":"stale"}`, want: statuses{401, 403, 403, 409, 403}},
		{route: "GET /api/v1/admin/site", query: "?replays=1", want: forAdmin},
		{route: "GET /api/v1/admin/backup", want: forAdmin},
		{route: "POST /api/v1/admin/teams/{team}/reset-token", team: "cat", want: forAdmin},
		{route: "POST /api/v1/admin/teams/{team}/disqualify", body: `{"reason":"grounds-of-ann"}`, want: forAdmin},
		{route: "GET /api/v1/teams/{team}", want: public},
		{route: "POST /api/v1/admin/teams/{team}/reinstate", want: forAdmin},
		{route: "POST /api/v1/admin/matches/{id}/void", id: &challenge, want: forAdmin},
		{route: "POST /api/v1/admin/matches/{id}/replay", id: &challenge, want: forAdmin},
		{route: "POST /api/v1/admin/pause", want: forAdmin},
		{route: "POST /api/v1/admin/resume", query: "?only=finals", want: forAdmin},
		{route: "POST /api/v1/admin/freeze", want: forAdmin},
		{route: "POST /api/v1/admin/unfreeze", want: forAdmin},
		{route: "POST /api/v1/admin/finals/start", query: "?now=true", want: forAdmin},
		{route: "GET /api/v1/finals", before: findFinal, want: public},
		{route: "GET /api/v1/matches/{id}", id: &final, want: hidden},
		{route: "GET /api/v1/matches/{id}/replay", id: &final, want: hidden},
		{route: "POST /api/v1/admin/finals/reveal", query: "?all=true", want: forAdmin},
		{route: "GET /api/v1/matches/{id}/replay", id: &final, want: public},
		{route: "POST /api/v1/admin/finals/cancel", want: forAdmin},
		// By the time that the worker asks, its token is the old one.
		{route: "POST /api/v1/admin/workers/reset-token", want: statuses{401, 403, 403, 200, 401}},
	}

	tokens := [len(callers)]string{"", other, owner, r.admin, r.worker}
	secrets := []string{"log-of-ann", "note-of-ann", "remark-of-ann", "grounds-of-ann", "member-of-ann", "address-of-ann", ownLink, version.Hash}
	seenByOwner, covered := map[string]bool{}, map[string]bool{}
	for _, row := range table {
		if covered[row.route] = true; row.before != nil {
			row.before()
		}
		if row.team == "" {
			row.team = "ann"
		}
		route := strings.NewReplacer("{team}", row.team, "{member}", "guest", "{version}", row.version, "{id}", fmt.Sprint(row.id)).Replace(row.route) + row.query
		for i, token := range tokens {
			got := r.call(token, route, strings.ReplaceAll(row.body, "WHO", fmt.Sprint(i)))
			if got.status != row.want[i] {
				t.Errorf("%s for %s: %d, want %d: %.300s", route, callers[i], got.status, row.want[i], got.body)
			}
			text := unpacked(t, got.body)
			for _, secret := range secrets {
				if !strings.Contains(text, secret) {
					continue
				}
				if seenByOwner[secret] = seenByOwner[secret] || token == owner; token != owner && token != r.admin {
					t.Errorf("%s shows %s to %s", route, secret, callers[i])
				}
			}
		}
		if got := r.call("bout_"+strings.Repeat("a", 26), route, row.body); strings.Contains(row.route, "/api/") && row.want != public && row.want[3] != 404 && got.status != http.StatusUnauthorized {
			t.Errorf("%s with an unknown token: %d, want 401", route, got.status)
		}
	}
	if len(seenByOwner) != len(secrets) || slices.Contains(slices.Collect(maps.Values(seenByOwner)), false) {
		t.Errorf("of %q the owner saw only %v, so the search for leaks proves nothing", secrets, seenByOwner)
	}

	description := parse[struct{ Paths map[string]map[string]any }](t, r.must("", "GET /api/v1/openapi.json", ""))
	if len(description.Paths) == 0 {
		t.Error("the OpenAPI description has no route")
	}
	for path, methods := range description.Paths {
		for method := range methods {
			if route := strings.ToUpper(method) + " " + path; !covered[route] {
				t.Errorf("%s is missing from this test's table", route)
			}
		}
	}

	// A token that is typed in the wrong place stays out of the log too.
	r.call("", "GET /api/v1/teams/"+owner+"?token="+owner, "")
	r.register(other)
	for i, token := range tokens[1:] {
		if log := r.log.String(); strings.Contains(log, token) || !strings.Contains(log, `"route":"POST /api/v1/me/versions"`) {
			t.Errorf("the log holds the token of %s, or no requests", callers[i+1])
		}
	}
}

// unpacked returns the text of a replay, and any other body as it is.
func unpacked(t *testing.T, body string) string {
	if !strings.HasPrefix(body, "\x28\xb5\x2f\xfd") {
		return body
	}
	decoder, _ := zstd.NewReader(nil)
	defer decoder.Close()
	text, err := decoder.DecodeAll([]byte(body), nil)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
