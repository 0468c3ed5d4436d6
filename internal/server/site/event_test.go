package site

import (
	"archive/zip"
	"bytes"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/backup"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/scaffold/starters"
)

func TestTheFrontPageFollowsTheContest(t *testing.T) {
	t.Parallel()
	f := start(t, "[ladder]\nmatches = 2\n[[finals]]\ngames = 2\n")
	front := f.ask("", "GET /", form{})
	f.expect(front, 200, "Register a team", "mybot "+starters.FirstOpponent(f.Game())+" --view")
	f.lacks(front, `id="featured"`, "Libraries", `class="more"`)
	f.team("alice", takerBot(3, "alice"))
	f.team("bob", takerBot(1, "bob"))
	f.until("alice is rated", func() bool { return f.Ladder.Leaderboard().Standings[0].Played > 0 })
	f.expect(f.ask("", "GET /", form{}), 200, `id="featured"`, "In the lead")
	f.playFinals()
	f.lacks(f.ask("admin", "GET /", form{}), "Champion", "in the finals</span>")
	f.lacks(f.ask("admin", "GET /teams/alice", form{}), "Champion")
	must(f.Finals.Reveal(bg, f.caller("admin"), "", true))
	front = f.ask("", "GET /", form{})
	f.expect(front, 200, `Champion</span><a href="/teams/alice">`, "in the finals</span>")
	f.lacks(front, "/register")
	f.expect(f.ask("", "GET /teams/alice", form{}), 200, ">Champion</a>")
	f.lacks(f.ask("", "GET /teams/bob", form{}), "Champion")
	must(f.Scheduler.SetPaused(bg, f.caller("admin"), api.FinalsActivity, "", true))
	f.lacks(f.ask("", "GET /finals", form{}), "paused")

	f.ok(f.Teams.Disqualify(bg, f.caller("admin"), "bob", ""))
	for _, page := range []string{"/teams/bob", "/teams/bob/versions/1", "/teams/alice", "/teams/house:idle"} {
		f.lacks(f.ask("bob", "GET "+page, form{}), `action="/versions`, `action="/challenges"`)
	}
	f.expect(f.ask("bob", "POST /challenges", fields("opponent=alice")), 403, " bob is disqualified")
}

func TestMedalsGoToTeamsByTheNumberThatIsShown(t *testing.T) {
	rows := boardRows([]api.Standing{
		{Rank: 1, Name: "zoe", Played: 9, Active: 1, Version: 1, Rating: api.Rating{Elo: 1820, Low: 1800, High: 1840}},
		{Rank: 2, Name: "house:champion", House: true, Played: 9, Active: 1, Version: 1, Rating: api.Rating{Elo: 1720, Low: 1700, High: 1740}},
		{Rank: 3, Name: "ann", Played: 9, Active: 1, Version: 1, Rating: api.Rating{Elo: 1694, Low: 1664, High: 1724}},
		{Rank: 3, Name: "bob", Played: 9, Active: 1, Version: 1, Rating: api.Rating{Elo: 1815, Low: 1664, High: 1966}},
		{Rank: 5, Name: "cat", Played: 9, Active: 1, Version: 1, Rating: api.Rating{Elo: 1933, Low: 1600, High: 2266}},
	})
	var got []string
	for _, m := range regexp.MustCompile(`"(rank[^"]*)">(\d).*?(?:rank-(\d">[^<]+).*)?<b>(\d+)`).FindAllStringSubmatch(rows, -1) {
		got = append(got, strings.Join(m[1:], " "))
	}
	if want := []string{"rank rank-1 1  1800", "rank 2  1700", `rank 3 2">2nd team 1664`, `rank 3 2">2nd team 1664`, "rank 5  1600"}; !slices.Equal(got, want) {
		t.Errorf("medals, ranks and ratings = %q, want %q", got, want)
	}
}

func TestOnlyTheLastPlaceIsALoss(t *testing.T) {
	for want, ranks := range map[chip][]int{
		{"won", "won"}: {1, 2}, {"drew", "drew"}: {1, 1}, {"lost", "lost"}: {2, 1},
		{"1st", "won"}: {1, 2, 3, 4}, {"1st", "drew"}: {1, 1, 3, 4}, {"2nd", "drew"}: {2, 1, 3, 4}, {"4th", "lost"}: {4, 1, 2, 3},
		{"3rd", "drew"}: {3, 1, 2, 3},
	} {
		m := api.Match{State: api.Done}
		for seat, rank := range ranks {
			m.Bots, m.Players = append(m.Bots, api.MatchBot{Team: fmt.Sprint(seat)}), append(m.Players, match.PlayerResult{Rank: rank})
		}
		if got := (matchList{Team: "0"}).Chip(m); *got != want {
			t.Errorf("ranks %v give %v, want %v", ranks, *got, want)
		}
	}
}

func TestLoggingInLeadsBackButNeverAway(t *testing.T) {
	t.Parallel()
	f := start(t, "")
	f.team("alice")
	f.expect(f.ask("", "GET /teams/alice/versions/1?a=b", form{}), 403, `name="next" value="/teams/alice/versions/1?a=b"`)
	f.expect(f.ask("", "GET /matches/7", form{}), 404, `/login?next=%2fmatches%2f7`)
	f.expect(f.ask("", "GET /login?next=%2fmatches%2f7", form{}), 200, `name="next" value="/matches/7"`)
	f.expect(f.ask("", "POST /login", fields("token=wrong&next=/matches/7")), 403, `name="next" value="/matches/7"`)
	const home = "/teams/alice"
	for next, want := range map[string]string{
		"/matches/7?x=1": "/matches/7?x=1", "": home, "//other.test": home, "https://other.test": home, `/\other.test`: home, "/\t/other.test": home, "/a/..//b": "/b",
	} {
		if got := f.ask("", "POST /login", fields("token="+f.tokens["alice"]+"&next="+url.QueryEscape(next))).Header().Get("Location"); got != want {
			t.Errorf("next = %q leads to %q, want %q", next, got, want)
		}
	}
	f.expect(f.ask("admin", "GET /matches?hidden", form{}), 200, `name="hidden"`)
	for _, query := range []string{"team=&version=1", "team=&result=won", "team=&opponent=alice&result=won&version=1"} {
		f.expect(f.ask("", "GET /matches?"+query, form{}), 200, "No matches")
	}
}

func TestDownloads(t *testing.T) {
	t.Parallel()
	f := start(t, "[sandbox]\nlibraries = ['numpy <2>']\n")
	for _, name := range []string{"bout_1.0.0_darwin_arm64.tar.gz", "Bout-Windows-x64.exe", "notes #1.txt", ".DS_Store"} {
		f.put("downloads/"+name, "content of "+name)
	}
	front := f.ask("", "GET /", form{})
	f.expect(front, 200, `darwin_arm64.tar.gz" rel="noreferrer" download>macOS, Apple silicon<`, `x64.exe" rel="noreferrer" download>Windows<`, "/notes%20%231.txt", "numpy &lt;2&gt;")
	f.lacks(front, "DS_Store")
	f.expect(f.ask("", "GET /download/program/notes%20%231.txt", form{}), 200, "content of notes #1.txt")
	for _, language := range starters.Languages() {
		packed := f.ask("", "GET /download/starter/"+language+".zip", form{}).Body.Bytes()
		var names []string
		for _, file := range must(zip.NewReader(bytes.NewReader(packed), int64(len(packed)))).File {
			names = append(names, strings.TrimPrefix(file.Name, "mybot/"))
		}
		if want := must(starters.New(f.Game(), language)).Files(); !slices.Equal(names, want) {
			t.Errorf("%s.zip has %q, want %q", language, names, want)
		}
	}
}

func TestTheOrganisersPagesAndLogo(t *testing.T) {
	t.Parallel()
	f := start(t, "")
	files := map[string]string{
		"pages/2-code-of-conduct.md": "\ufeff# Be kind\r\n\r\n[Prizes](1-prizes.MD) https://chat.test/join <script>x</script> [y](javascript:y)\r\n",
		"pages/1-prizes.MD":          "![A cup](cup.png)", "pages/cup.png": "a cup", "Logo.svg": "<svg/>",
	}
	for name, text := range files {
		f.put(name, text)
	}
	f.put("pages/draft.txt", "secret")
	f.expect(f.ask("", "GET /", form{}), 200, `<a href="/pages/prizes">Prizes</a><a href="/pages/code-of-conduct">Code of conduct</a>`, `<img src="/logo"`)
	conduct := f.ask("", "GET /pages/code-of-conduct", form{})
	f.expect(conduct, 200, ">Be kind</h1>", `<a href="https://chat.test/join">`)
	f.lacks(conduct, "<script>x", "javascript:")
	f.expect(f.ask("", "GET /pages/1-prizes.MD", form{}), 200, `<img src="cup.png"`)
	f.expect(f.ask("", "GET /pages/cup.png", form{}), 200, "a cup")
	f.expect(f.ask("", "GET /pages/draft.txt", form{}), 404)
	if logo := f.ask("", "GET /logo", form{}).Header(); logo.Get("Content-Type") != "image/svg+xml" || !strings.Contains(logo.Get("Content-Security-Policy"), "sandbox") {
		t.Errorf("the logo is sent with %v", logo)
	}

	var packed bytes.Buffer
	f.ok(f.Backup.Write(bg, f.caller("admin"), false, &packed, nil))
	restored := t.TempDir()
	must(backup.Restore(&packed, restored))
	for name, text := range files {
		if got, err := os.ReadFile(filepath.Join(restored, name)); string(got) != text {
			t.Errorf("%s is restored as %q (%v)", name, got, err)
		}
	}
}

func TestAChallengeFormHasTheLaddersSeats(t *testing.T) {
	t.Parallel()
	f := start(t, "seats = 4\n")
	f.team("alice", takerBot(3, "alice"))
	for _, page := range []string{"/teams/alice", "/teams/house:idle"} {
		if n := strings.Count(f.ask("alice", "GET "+page, form{}).Body.String(), `name="opponent"`); n != 3 {
			t.Errorf("%s asks for %d opponents, want 3", page, n)
		}
	}
	f.expect(f.ask("alice", "POST /challenges", fields("opponent=house:idle&opponent=&opponent=house:idle")), 303)
	id := must(api.ParseMatchID(f.firstMatch(api.MatchQuery{Kind: api.ChallengeMatch})))
	if m := must(f.Matches.Get(bg, f.caller("alice"), id)); len(m.Bots) != 3 {
		t.Errorf("a challenge with one seat left empty has %d bots, want 3", len(m.Bots))
	}
}
