package site

import (
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/bout-arena/bout/games/dungeon"
	"github.com/bout-arena/bout/internal/contest"
	"github.com/bout-arena/bout/internal/engine"
)

// hidden returns the value of a page's hidden field.
func hidden(page, name string) string {
	return regexp.MustCompile(`name="` + name + `" value="(.*?)"`).FindStringSubmatch(page)[1]
}

// twice does something twice at once, as a double click does.
func twice(do func() string) (first, second string) {
	var both sync.WaitGroup
	both.Go(func() { first = do() })
	both.Go(func() { second = do() })
	both.Wait()
	return first, second
}

func TestARepeatedRegistrationGivesItsTokenToNobodyElse(t *testing.T) {
	t.Parallel()
	f := start(t, "")
	server := httptest.NewServer(f.site)
	t.Cleanup(server.Close)
	text := func(r *http.Response, err error) string {
		defer must(r, err).Body.Close()
		return string(must(io.ReadAll(r.Body)))
	}
	post := func(browser *http.Client, path, body string) string {
		return text(browser.Post(server.URL+path, "application/x-www-form-urlencoded", strings.NewReader(body))) //nolint:bodyclose // text closes it.
	}
	fill := func(browser *http.Client, team string) string {
		return "team=" + team + "&secret=" + hidden(text(browser.Get(server.URL+"/register")), "secret") //nolint:bodyclose // text closes it.
	}
	token := regexp.MustCompile(`bout_\w+`).FindString
	owner, other, cookieless := &http.Client{Jar: must(cookiejar.New(nil))}, &http.Client{Jar: must(cookiejar.New(nil))}, &http.Client{}
	sent := fill(owner, "ann")
	for browser, form := range map[*http.Client]string{owner: sent, cookieless: fill(cookieless, "bob")} {
		if first, second := twice(func() string { return token(post(browser, "/register", form)) }); first == "" || first != second {
			t.Errorf("a double click showed the tokens %q and %q", first, second)
		}
	}
	post(owner, "/logout", "")
	for name, page := range map[string]string{
		"another browser's own form":    post(other, "/register", fill(other, "ann")),
		"another browser with the same": post(other, "/register", sent),
		"the form without its cookie":   post(cookieless, "/register", sent),
		"a form with no secret":         post(cookieless, "/register", "team=bob"),
		"the same browser, logged out":  post(owner, "/register", sent),
	} {
		if token(page) != "" || !strings.Contains(page, "is taken") {
			t.Errorf("%s got:\n%s", name, page)
		}
	}
}

func TestARepeatedFormActsOnceAndAFreshOneAgain(t *testing.T) {
	t.Parallel()
	f := start(t, "[limits]\npushes_per_hour = 3\n[ladder]\nmatches = 2\n")
	f.team("ann", takerBot(1, "ann"))
	f.team("bob", takerBot(1, "bob"))
	upload := func(seen string) form {
		sent := uploadOf(takerBot(2, "ann"))
		_, boundary, _ := strings.Cut(sent.contentType, "boundary=")
		sent.body = "--" + boundary + "\r\nContent-Disposition: form-data; name=\"seen\"\r\n\r\n" + seen + "\r\n" + sent.body
		return sent
	}
	challenge := func(seen string) form { return fields("opponent=bob&seen=" + seen) }
	for _, tc := range []struct {
		page, request string
		fill          func(seen string) form
	}{{"GET /teams/ann", "POST /versions", upload}, {"GET /teams/bob", "POST /challenges", challenge}} {
		earlier := ""
		for range 2 {
			sent := tc.fill(hidden(f.ask("ann", tc.page, form{}).Body.String(), "seen"))
			send := func() string { return f.ask("ann", tc.request, sent).Header().Get("Location") }
			first, second := twice(send)
			if third := send(); first == "" || first == earlier || second != first || third != first {
				t.Errorf("%s led to %q, %q and %q, and the form before to %q", tc.request, first, second, third, earlier)
			}
			earlier = first
		}
	}
	f.until("the pushes are ready", func() bool { return must(f.Submissions.Get(bg, f.caller("ann"), "", 3)).Status.Finished() })
	for _, request := range []string{"POST /versions/1/activate", "POST /versions/3/discard", "POST /logout"} {
		f.until(request+" is possible", func() bool { return f.ask("ann", request, form{}).Code == http.StatusSeeOther })
		f.expect(f.ask("ann", request, form{}), http.StatusSeeOther)
	}
}

func TestAnAnswerIsForgottenInTime(t *testing.T) {
	var r repeats[int]
	calls, began := 0, time.Now()
	for _, after := range []time.Duration{0, repeatWindow, repeatWindow + 1} {
		must(r.do(began.Add(after), []string{"key"}, func() (int, error) { calls++; return calls, nil }))
	}
	if calls != 2 {
		t.Errorf("it acted %d times, want at the start and after the window", calls)
	}
}

func TestARuleThatTheClockOverridesIsMarked(t *testing.T) {
	games := engine.Games{engine.New(dungeon.Def(), nil, nil)}
	for settings, want := range map[string]bool{"[rules]\ntimeout = 1": false, "[clock]\nstep = '100ms'": true} {
		dir := t.TempDir()
		must(0, os.WriteFile(filepath.Join(dir, "contest.toml"), []byte(settings), 0o600))
		f := &fixture{t: t, Contest: must(contest.Open(bg, contest.Options{Dir: dir, Games: games, Game: "dungeon"}))}
		f.site = must(New(Config{Contest: f.Contest, Games: games}))
		marked := regexp.MustCompile(`<code>(\w+)</code>.*overridden`).FindAllStringSubmatch(f.ask("", "GET /rules", form{}).Body.String(), -1)
		if (len(marked) == 1 && marked[0][1] == "timeout") != want || !want && len(marked) > 0 {
			t.Errorf("with %q, the marks are %q", settings, marked)
		}
		f.ok(f.Close())
	}
}
