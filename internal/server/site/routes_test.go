package site

import (
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/api"
)

func TestEveryRouteForEveryone(t *testing.T) {
	download := "curl -fo bout http://contest.test/download/bout"
	if runtime.GOOS == "windows" {
		download = `href="/download/bout"`
	}
	t.Parallel()
	f := start(t, "help = \"https://help.example/\"\n[ladder]\nmatches = 2\n[[finals]]\ngames = 2\n")
	f.put("pages/prizes.md", "A *cake* "+markup)
	f.put("downloads/bout-darwin-arm64", "for-a-mac")
	must(f.News.Announce(bg, f.caller("admin"), "news "+markup))
	f.team("alice", takerBot(2, "alice"), brokenBot(), takerBot(3, "alice"))
	f.team("bob", takerBot(1, "bob"))
	must(f.Teams.Add(bg, f.caller("admin"), "alice", api.Person{Member: "member-of-alice " + markup}))
	ladder := "GET /matches/" + f.firstMatch(api.MatchQuery{Kind: api.LadderMatch})
	trial := "GET /matches/" + f.firstMatch(api.MatchQuery{Kind: api.TrialMatch, Team: "alice"})
	f.until("bob is rated", func() bool { return len(must(f.Profiles.Get(bg, f.caller("bob"), "")).HeadToHead) > 0 })
	f.playFinals()
	final := "GET /matches/" + f.firstMatch(api.MatchQuery{Kind: api.FinalMatch})

	// The four are an anonymous caller, another team, the owner and the organiser.
	callers := [4]string{"anonymous", "bob", "alice", "admin"}
	var (
		open, owner, unknown = [4]int{200, 200, 200, 200}, [4]int{403, 403, 200, 200}, [4]int{404, 404, 404, 404}
		teams, locked        = [4]int{403, 303, 303, 403}, [4]int{403, 403, 403, 403}
		all, owners, admin   = [4]bool{true, true, true, true}, [4]bool{2: true, 3: true}, [4]bool{3: true}
	)
	table := []struct {
		request string
		sent    form
		status  [4]int
		// text is in the answer of just those who see it.
		text string
		sees [4]bool
	}{
		{"GET /", form{}, open, download, all},
		{"GET /", form{}, open, `href="https://help.example/"`, all},
		{"HEAD /download/bout", form{}, open, "", all},
		{"GET /", form{}, open, "in the finals</span>", [4]bool{}},
		{"GET /download/starter/python.zip", form{}, open, "mybot/bot.py", all},
		{"GET /download/starter/pyhton.zip", form{}, unknown, "did you mean", all},
		{"GET /download/program/bout-darwin-arm64", form{}, open, "for-a-mac", all},
		{"GET /download/program/..%2Fadmin.token", form{}, unknown, "", all},
		{"GET /pages/prizes", form{}, open, "<em>cake</em>", all},
		{"GET /pages/..%2Fadmin.token", form{}, unknown, "", all},
		{"GET /announcements", form{}, open, "news &lt;img", all},
		{"GET /leaderboard", form{}, open, "news &lt;img", all},
		{"GET /assets/viewer/static/main.js", form{}, open, "import", all},
		{"GET /logo", form{}, unknown, "", all},
		{"GET /rules", form{}, open, "<p>Take up to three coins a turn.</p>", all},
		{"GET /leaderboard", form{}, open, `id="team-alice" class="own"`, [4]bool{2: true}},
		{"GET /teams/ALICE", form{}, open, "own-note &lt;img", owners},
		{"GET /teams/alice", form{}, open, "/versions/1/activate", [4]bool{2: true}},
		{"GET /teams/alice", form{}, open, `name="opponent" value="alice"`, [4]bool{1: true}},
		{"GET /teams/alice", form{}, open, `id="practise"`, [4]bool{2: true}},
		{"GET /teams/bob", form{}, open, "Head to head", all},
		{"GET /teams/house:idle", form{}, open, `action="/challenges"`, [4]bool{1: true, 2: true}},
		{"GET /teams/alice", form{}, open, "Gather many coins.", all},
		{"GET /teams/alicf", form{}, unknown, "did you mean", all},
		{"GET /teams/alice/versions/2", form{}, owner, "build-log &lt;img", owners},
		{"GET /teams/alice/versions/0", form{}, unknown, "", all},
		{"GET /teams/alice/versions/1/source", form{}, owner, "mybot/bout.toml", owners},
		{"GET /matches?hidden", form{}, open, `<td class="wide muted">final`, admin},
		{"GET /matches?team=alice&kind=ladder", form{}, open, `class="chip won"`, all},
		{"GET /matches?team=alice&kind=trial", form{}, owner, "Watch", owners},
		{"GET /matches?team=%3Cimg+src%3Dx%3E", form{}, unknown, "no team is named", all},
		{"GET /matches?cursor=x", form{}, [4]int{422, 422, 422, 422}, "not a cursor", all},
		{ladder, form{}, open, `id="scrubber"`, all},
		{ladder + "?frames", form{}, open, "log-of-alice", owners},
		{ladder + "?download", form{}, open, "", all},
		{ladder + "/result", form{}, open, "Watch it", all},
		{trial + "?frames", form{}, [4]int{404, 404, 200, 200}, "log-of-alice", owners},
		{final, form{}, [4]int{404, 404, 404, 200}, `id="scrubber"`, admin},
		{final + "?download", form{}, [4]int{404, 404, 404, 200}, "", all},
		{final + "/result", form{}, [4]int{404, 404, 404, 200}, "Watch it", admin},
		{"GET /finals?hidden", form{}, open, "side winner", admin},
		{"GET /finals", form{}, open, "side winner", [4]bool{}},
		{"GET /matches", form{}, open, ">hidden</span>", [4]bool{}},
		{"GET /teams/alice", form{}, open, ">hidden</span>", [4]bool{}},
		{"GET /ceremony", form{}, open, `data-mode="follow"`, all},
		{"GET /ceremony?programme&rehearse", form{}, open, `data-mode="follow"`, all},
		{"GET /ceremony?scene=2.0.0.0&move=on", form{}, open, `"kind":"opening"`, all},
		{"GET /ceremony?choices", form{}, [4]int{400, 400, 400, 400}, "scores", [4]bool{}},
		{"GET /ceremony?scene&tournament=nope", form{}, unknown, "there is no tournament", all},
		{"GET /ceremony/watch", form{}, open, `data-mode="watch"`, all},
		{"GET /ceremony/watch?scene=2.0.0.0", form{}, open, `"kind":"opening"`, all},
		{"GET /ceremony/watch?scene=x", form{}, [4]int{400, 400, 400, 400}, "reload the page", all},
		{"GET /ceremony/watch?choices", form{}, [4]int{400, 400, 400, 400}, "scores", [4]bool{}},
		{"GET /ceremony/hall", form{}, [4]int{403, 403, 403, 200}, `data-mode="hall"`, admin},
		{"GET /ceremony/hall?scene=2.0.0.0", form{}, [4]int{403, 403, 403, 200}, `"kind":"podium"`, admin},
		{"GET /ceremony/hall?choices", form{}, [4]int{403, 403, 403, 200}, `"scores"`, admin},
		{"POST /ceremony/hall", form{"application/json", `{"from":"0.0.0.0","by":1}`}, [4]int{403, 403, 403, 200}, `"kind":"draw"`, admin},
		{"POST /ceremony/hall", form{"application/json", `{"by":9}`}, [4]int{403, 403, 403, 409}, "one scene at a time", admin},
		{"GET /workers", form{}, open, "worker-note &lt;img", admin},
		{"GET /workers", form{}, open, "lab-machine", admin},
		{"GET /workers", form{}, open, "<dd>10 min</dd>", admin},
		{"GET /register", form{}, open, `name="team"`, all},
		{"POST /register", fields("team=carol"), [4]int{200, 409, 409, 409}, "shown only once", [4]bool{true}},
		{"GET /login", form{}, open, `name="token"`, all},
		{"POST /login", fields("token=" + f.tokens["alice"]), [4]int{303, 303, 303, 303}, "", all},
		{"POST /login", fields("token=" + f.tokens["worker"]), [4]int{403, 403, 403, 403}, `name="token"`, all},
		{"POST /logout", form{}, [4]int{303, 303, 303, 303}, "", all},
		{"POST /versions/3/activate", form{}, [4]int{403, 404, 303, 403}, "", all},
		{"POST /versions/2/discard", form{}, [4]int{403, 404, 303, 403}, "", all},
		{"POST /challenges", fields("opponent=alice"), teams, "", all},
		{"POST /versions", uploadOf(takerBot(1, "anyone")), teams, "", all},
		{"GET /account", form{}, [4]int{403, 200, 200, 200}, "member-of-alice &lt;img", [4]bool{2: true}},
		{"GET /teams/alice", form{}, open, "member-of-alice", [4]bool{}},
		{"POST /account/sessions/end", form{}, [4]int{403, 303, 303, 303}, "", all},
		{"POST /account/link/revoke", form{}, teams, "", all},
		// The entries have frozen, which locks the rest.
		{"POST /account/link", form{}, locked, "entries have frozen", [4]bool{1: true, 2: true}},
		{"POST /account/name", fields("name=Other"), locked, "entries have frozen", [4]bool{1: true, 2: true}},
		{"POST /account/members/3/remove", form{}, [4]int{403, 404, 403, 403}, "entries have frozen", [4]bool{2: true}},
		{"GET /join/nothing", form{}, unknown, "revoked", all},
		{"POST /join/nothing", fields("member=Eve"), unknown, "revoked", all},
		{"POST /account/token", form{}, [4]int{403, 200, 200, 403}, "shown only once", [4]bool{1: true, 2: true}},
		{"GET /assets/server/site/static/site.css", form{}, open, "--seat-0:", all},
		{"GET /assets/viewer/static/theme.js", form{}, open, "recallTheme", all},
		{"GET /nothing", form{}, unknown, "no such page", all},
	}

	routes, mux := (&site{Config: f.config}).routes(), http.NewServeMux()
	for pattern, route := range routes {
		mux.Handle(pattern, route)
	}
	for _, row := range table {
		method, target, _ := strings.Cut(row.request, " ")
		_, pattern := mux.Handler(httptest.NewRequest(method, target, http.NoBody))
		delete(routes, pattern)
		for i, who := range callers {
			if method == http.MethodPost {
				for _, header := range [][]string{{"Sec-Fetch-Site", "cross-site"}, {"Origin", "http://other.test"}} {
					f.expect(f.ask(who, row.request, row.sent, header...), http.StatusForbidden, "another site")
				}
			}
			answer := f.ask(who, row.request, row.sent)
			body := answer.Body.String()
			if answer.Code != row.status[i] || strings.Contains(body, row.text) != row.sees[i] {
				t.Errorf("%s by %s: status %d; want %d, and %q shown: %t\n%.3000s", row.request, who, answer.Code, row.status[i], row.text, row.sees[i], body)
			}
			if !strings.Contains(answer.Header().Get("Content-Security-Policy"), "default-src 'none'") {
				t.Errorf("%s by %s has no Content-Security-Policy", row.request, who)
			}
			if strings.Contains(body, "<img") {
				t.Errorf("%s by %s turns a team's text into markup", row.request, who)
			}
			for name, token := range f.tokens {
				if strings.Contains(body, token) {
					t.Errorf("%s by %s shows the token of %s", row.request, who, name)
				}
			}
		}
	}
	for pattern := range routes {
		// The organiser's have a table of their own.
		if !strings.Contains(pattern, adminPath) {
			t.Errorf("the table lacks the route %s", pattern)
		}
	}
}
