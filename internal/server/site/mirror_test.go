package site

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"html"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/match/replay"
	"github.com/bout-arena/bout/internal/server/mirror"
	"github.com/bout-arena/bout/internal/testutil/chromium"
)

func (f *fixture) mirror(replays int) fs.FS {
	f.t.Helper()
	var packed bytes.Buffer
	f.ok(mirror.Exporter{Contest: f.Contest, Site: f.site}.Write(bg, f.caller("admin"), replays, &packed))
	return must(zip.NewReader(bytes.NewReader(packed.Bytes()), int64(packed.Len())))
}

// finishedEvent has revealed the tournament "open", and played "secret" without revealing it.
func finishedEvent(t *testing.T) *fixture {
	f := start(t, "[ladder]\nmatches = 2\n[[finals]]\ngames = 2\n[[tournament]]\nname = 'open'\n[[tournament]]\nname = 'secret'\n")
	f.put("pages/1-Prizes.md", "[Rules](/rules) ![cup](cup.svg) [away](https://example.org/x) [in](/login)")
	f.put("pages/cup.svg", `<svg xmlns="http://www.w3.org/2000/svg"/>`)
	f.team("con", takerBot(1, "con"), brokenBot())
	f.team("bob", takerBot(2, "bob"))
	admin := f.caller("admin")
	must(f.Teams.Register(bg, admin, api.Signup{Team: "O'Brien & Co", Person: api.Person{Member: "Private Person", Email: "private@example.org"}}))
	f.firstMatch(api.MatchQuery{Kind: api.LadderMatch})
	for _, name := range []string{"open", "secret"} {
		f.ok(f.Finals.Start(bg, admin, name, api.FinalsStart{Now: true}))
		f.until(name+" is played", func() bool { return must(f.Finals.Get(bg, admin, name)).Phase == api.FinalsPlayed })
	}
	must(f.Finals.Reveal(bg, admin, "open", true))
	return f
}

func TestAStaticCopyIsWholeAndPublic(t *testing.T) {
	t.Parallel()
	f := finishedEvent(t)
	site, links := f.mirror(api.DefaultSiteReplays), regexp.MustCompile(`(?:href|src)="([^"#]+)`)
	private := []string{"Private Person", "private@", "own-note", "build-log", "log-of-", "note-of-", "<form", "/login", f.Dir()}
	for _, token := range f.tokens {
		private = append(private, token)
	}
	for _, m := range must(f.Matches.List(bg, f.caller("admin"), api.MatchQuery{Kind: api.FinalMatch})).Matches {
		_, err := fs.Stat(site, "matches/"+m.ID.String()+".html")
		if m.Hidden != (err != nil) {
			t.Errorf("match %d is hidden: %v, and its page gives %v", m.ID, m.Hidden, err)
		} else if m.Hidden {
			private = append(private, "matches/"+m.ID.String()+".", "#"+m.ID.String()+"<")
		}
	}
	f.ok(fs.WalkDir(site, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || path.Dir(name) == "assets" {
			return err
		}
		content := must(fs.ReadFile(site, name))
		if path.Ext(name) == replay.Extension {
			var frames bytes.Buffer
			f.ok(must(replay.NewReader(name, bytes.NewReader(content))).ExportJSONL(&frames))
			content = frames.Bytes()
		}
		for _, secret := range private {
			if bytes.Contains(content, []byte(secret)) {
				t.Errorf("%s has %q", name, secret)
			}
		}
		for _, link := range links.FindAllStringSubmatch(string(content), -1) {
			if to := html.UnescapeString(link[1]); !strings.Contains(to, ":") {
				if _, err := fs.Stat(site, path.Join(path.Dir(name), to)); err != nil || path.IsAbs(to) {
					t.Errorf("%s links to %s, which is not in the copy", name, to)
				}
			}
		}
		return nil
	}))
	// Windows has no file con.html.
	for pattern, want := range map[string]int{"teams/bob.html": 1, "teams/con--*.html": 1, "finals*.html": 3, "pages/*": 2, "leaderboard.html": 1, "rules.html": 1} {
		if got := must(fs.Glob(site, pattern)); len(got) != want {
			t.Errorf("the copy has %v, want %d like %s", got, want, pattern)
		}
	}
	only := must(fs.Glob(f.mirror(1), "matches/*"+replay.Extension))
	if final := f.firstMatch(api.MatchQuery{Kind: api.FinalMatch, RevealedOnly: true}); len(only) != 1 || path.Base(only[0]) != final+replay.Extension {
		t.Errorf("with room for one replay, the copy has %v, want match %s of the finals", only, final)
	}
}

func TestNoCopyBeforeOpeningOrForATeam(t *testing.T) {
	t.Parallel()
	f := start(t, "opens = 2999-01-01T00:00:00Z\n")
	f.team("ann")
	for who, want := range map[auth.Caller]error{f.caller("admin"): api.ErrConflict, f.caller("ann"): api.ErrForbidden, {}: api.ErrNotLoggedIn} {
		if err := (mirror.Exporter{Contest: f.Contest, Site: f.site}).Write(bg, who, 1, io.Discard); !errors.Is(err, want) {
			t.Errorf("%+v got %v, want %v", who, err, want)
		}
	}
}

func TestAStaticCopyInTheBrowser(t *testing.T) {
	t.Parallel()
	browser, root := chromium.ForTest(t), t.TempDir()
	dir := filepath.Join(root, "past events", "2030")
	f := finishedEvent(t)
	f.ok(os.CopyFS(dir, f.mirror(api.DefaultSiteReplays)))
	host := httptest.NewServer(http.FileServer(http.Dir(root)))
	t.Cleanup(host.Close)
	for _, address := range []string{host.URL + "/past%20events/2030/", "file://" + filepath.ToSlash(dir) + "/index.html"} {
		page := browser.Open(t, address, 1000, 800)
		page.Wait(`document.querySelector("#featured iframe") && getComputedStyle(document.querySelector(".top > div")).display !== "block"`)
		page.Click(`nav a[href="leaderboard.html"]`)
		page.WaitText("h1", "Leaderboard")
		if chromium.Value[string](page, `getComputedStyle(document.querySelector('a[href="teams/bob.html"]')).unicodeBidi`) != "plaintext" {
			t.Error("a name can reorder its neighbours")
		}
		page.Click(`a[href="teams/bob.html"]`)
		page.WaitText("h1", "bob")
		page.Click("a.watch")
		page.WaitText("#scoreboard", "bob")
		page.Wait(`document.body.matches(":not(.loading, .failed)") && getComputedStyle(document.querySelector("#top")).display !== "block"`)
	}
}

func TestTheFeaturedReplayIsMadeOnceForVisitors(t *testing.T) {
	t.Parallel()
	f := start(t, "[ladder]\nmatches = 2\n")
	f.team("ann", takerBot(1, "ann"))
	f.team("bob", takerBot(2, "bob"))
	f.firstMatch(api.MatchQuery{Kind: api.LadderMatch})
	featured := regexp.MustCompile(`id="featured"[^>]* href="([^"]+)"`).FindStringSubmatch(f.ask("", "GET /", form{}).Body.String())[1]
	frames := func(who string) string {
		answer := f.ask(who, "GET "+featured+"?frames", form{}, "Accept-Encoding", "gzip")
		return string(must(io.ReadAll(must(gzip.NewReader(answer.Body)))))
	}
	for _, who := range []string{"ann", "", "admin", ""} {
		if got := strings.Contains(frames(who), "log-of-ann"); got != (who != "") {
			t.Errorf("%q sees ann's log: %v", who, got)
		}
	}
	first := frames("")
	f.ok(os.Remove(filepath.Join(f.Dir(), "replays", "0", regexp.MustCompile(`\d+`).FindString(featured)+".bout")))
	if frames("") != first {
		t.Error("the replay was read again for a second visitor")
	}
}
