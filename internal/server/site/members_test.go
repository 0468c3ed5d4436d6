package site

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
)

func shownToken(answer *httptest.ResponseRecorder) string {
	return regexp.MustCompile(`bout_[a-z2-7]{26}`).FindString(answer.Body.String())
}

// visitor is a browser without scripts.
type visitor struct {
	f       *fixture
	cookies map[string]string
}

func (f *fixture) visitor() *visitor { return &visitor{f, map[string]string{}} }

func (b *visitor) ask(request, sent string) *httptest.ResponseRecorder {
	var header []string
	for name, value := range b.cookies {
		header = append(header, name+"="+value)
	}
	answer := b.f.ask("", request, fields(sent), "Cookie", strings.Join(header, "; "))
	for _, line := range answer.Header().Values("Set-Cookie") {
		if c := must(http.ParseSetCookie(line)); c.MaxAge < 0 {
			delete(b.cookies, c.Name)
		} else {
			b.cookies[c.Name] = c.Value
		}
	}
	return answer
}

func (b *visitor) loggedIn(want bool, when string) {
	b.f.t.Helper()
	if got := b.ask("GET /account", "").Code == http.StatusOK; got != want {
		b.f.t.Errorf("%s: logged in = %t, want %t", when, got, want)
	}
}

func TestJoiningInABrowser(t *testing.T) {
	t.Parallel()
	f := start(t, opensIn(time.Hour)+"[limits]\nteam_size = 2\n")
	ada, bob, eve := f.visitor(), f.visitor(), f.visitor()
	f.expect(ada.ask("POST /register", "team=O%27Brien%27s+Bots&member=Ada&email=ada%40example.org"), 200, "O&#39;Brien&#39;s Bots", "your own password")
	f.expect(ada.ask("POST /account/link", ""), 303)
	link := regexp.MustCompile(`/join/\w+`).FindString(ada.ask("GET /account", "").Body.String())

	invitation := bob.ask("GET "+link, "")
	f.expect(invitation, 200, "O&#39;Brien&#39;s Bots")
	f.lacks(invitation, "Ada", "ada@")
	f.expect(bob.ask("POST "+link, "member=Bob&email=nonsense"), 422, "not an e-mail address", `value="Bob"`)
	token := shownToken(bob.ask("POST "+link, "member=Bob"))
	if again := shownToken(bob.ask("POST "+link, "member=Bob")); again != token || token == "" {
		t.Errorf("a second click gave the token %q, and the first %q", again, token)
	}
	f.expect(eve.ask("POST "+link, "member=Bob"), 409, "is full")
	f.expect(bob.ask("GET /account", ""), 200, "ada@example.org", "/account/members/2/remove", "The team is full")
	f.expect(bob.ask("POST /account/members/1/remove", ""), 403, "joined after you")
	f.expect(bob.ask("POST /account/name", "name=%3D1"), 422, "does not start with")

	f.expect(ada.ask("POST /account/members/2/remove", ""), 303)
	bob.loggedIn(false, "once removed")
	f.expect(bob.ask("GET "+link, ""), 404, "revoked")
}

func TestSessions(t *testing.T) {
	t.Parallel()
	f := start(t, "")
	f.team("alice")
	logIn := func(token string) *visitor {
		b := f.visitor()
		f.expect(b.ask("POST /login", "token="+token), 303)
		b.loggedIn(true, "after logging in")
		return b
	}
	for _, token := range []string{f.tokens["alice"], f.tokens["admin"]} {
		home, library, copied := logIn(token), logIn(token), f.visitor()
		secret := home.cookies[sessionCookie]
		if _, err := f.Auth.Authenticate(bg, secret); err == nil || len(home.cookies) != 1 || strings.Contains(strings.ToLower(secret), token[5:]) {
			t.Errorf("the browser holds a token: %v", home.cookies)
		}
		f.expect(home.ask("GET /account", ""), 200, "1 other browser is")
		home.ask("POST /account/sessions/end", "")
		library.loggedIn(false, "after another ended it")
		home.loggedIn(true, "after ending the others")
		home.ask("POST /logout", "")
		copied.cookies[sessionCookie] = secret
		copied.loggedIn(false, "with a copy of the cookie, after logging out")
		copied.cookies[sessionCookie] = token
		copied.loggedIn(false, "with a token for a session")
	}

	home, other, secondClick := logIn(f.tokens["alice"]), logIn(f.tokens["alice"]), f.visitor()
	secondClick.cookies[sessionCookie] = home.cookies[sessionCookie]
	sent := "secret=" + strings.Repeat("s", secretLength)
	token := shownToken(home.ask("POST /account/token", sent))
	f.expect(secondClick.ask("POST /account/token", "secret="+strings.Repeat("t", secretLength)), 403)
	f.expect(secondClick.ask("POST /account/token", sent), 200, "--token "+token)
	home.loggedIn(true, "after resetting its token")
	other.loggedIn(false, "after another reset the token")

	upgraded := f.visitor()
	upgraded.cookies[tokenCookie] = token
	upgraded.loggedIn(true, "with the first release's cookie")
	if upgraded.loggedIn(true, "once that is exchanged"); upgraded.cookies[tokenCookie] != "" {
		t.Error("the browser still holds its token")
	}

	f.ahead.Add(int64(auth.SessionLifetime + time.Minute))
	home.loggedIn(false, "after its lifetime")
}

func TestPagesShowDisplayNames(t *testing.T) {
	t.Parallel()
	f := start(t, "[ladder]\nmatches = 2\n[[finals]]\nformat = 'single-elimination'\ngames = 2\n")
	f.team("alice", takerBot(3, "x"))
	f.team("bob", takerBot(1, "y"))
	match := "/matches/" + f.firstMatch(api.MatchQuery{Kind: api.LadderMatch, Team: "alice", Opponent: "bob"})
	f.until("bob is rated", func() bool { return len(must(f.Profiles.Get(bg, f.caller("bob"), "")).HeadToHead) > 0 })
	f.playFinals()
	must(f.Finals.Reveal(bg, f.caller("admin"), "", true))
	byName := url.QueryEscape(`"><3 & co`)
	pages := []string{"/", "/leaderboard", "/teams/alice", "/teams/bob", "/teams/alice/versions/1", "/matches", match + "/result", "/finals"}
	for _, page := range pages {
		f.ask("admin", "GET "+page, form{})
	}

	must(f.Teams.Rename(bg, f.caller("admin"), "alice", `"><3 & co`))
	f.until("the ladder has it", func() bool { return f.Ladder.Leaderboard().Standings[0].DisplayName != "alice" })
	for _, page := range append(pages, "/teams/"+url.PathEscape(`"><3 & co`)) {
		answer := f.ask("admin", "GET "+page, form{})
		f.expect(answer, 200, "&#34;&gt;&lt;3 &amp; co<")
		f.lacks(answer, "<3", ">alice</a>")
	}
	f.expect(f.ask("", "GET /matches?team="+byName, form{}), 200, `class="chip won"`)
	for _, who := range []string{"", "admin"} {
		f.lacks(f.ask(who, "GET "+match+"?frames", form{}), "alice")
	}
}
