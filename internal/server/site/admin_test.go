package site

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"fmt"
	"html"
	"io/fs"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/backup"
	"github.com/bout-arena/bout/internal/contest/datadir"
)

var hiddenField = regexp.MustCompile(`<input type="hidden" name="([^"]+)"(?: value="([^"]*)")?>`)

// filled returns a page's hidden fields as a browser would send them, with some more.
func filled(page *httptest.ResponseRecorder, more string) form {
	values := must(url.ParseQuery(more))
	for _, field := range hiddenField.FindAllStringSubmatch(page.Body.String(), -1) {
		values.Add(field[1], strings.ReplaceAll(html.UnescapeString(field[2]), "\n", "\r\n"))
	}
	return fields(values.Encode())
}

func rosterForm(csv string, checked ...string) form {
	var body strings.Builder
	w := multipart.NewWriter(&body)
	_, _ = must(w.CreateFormFile("file", "teams.csv")).Write([]byte(csv))
	for _, name := range checked {
		_ = w.WriteField(name, "on")
	}
	_ = w.Close()
	return form{w.FormDataContentType(), body.String()}
}

// confirm sends one of the organiser's forms, and says yes to its question.
func (f *fixture) confirm(path, sent, more string) *httptest.ResponseRecorder {
	f.t.Helper()
	question := f.ask("admin", "POST "+path, fields(sent))
	f.expect(question, 200, `id="confirm"`)
	return f.ask("admin", "POST "+path, filled(question, more))
}

// acts lists what the organiser has done.
func (f *fixture) acts() (acts []string) {
	for _, e := range must(f.Auth.Audit(bg, f.caller("admin"), api.Page{Limit: api.MaxPage})).Entries {
		if e.Actor == api.ActorOrganiser {
			acts = append(acts, e.Act)
		}
	}
	return acts
}

func TestEveryScreenAndActionForEveryone(t *testing.T) {
	t.Parallel()
	f := start(t, "registration = 'invite'\ninvite_code = 'sesame'\n[ladder]\nmatches = 2\n[[finals]]\ngames = 2\n")
	f.team("alice", takerBot(3, "alice"))
	f.team("bob", takerBot(1, "bob"))
	admin, text := f.caller("admin"), url.QueryEscape(markup)
	must(f.Teams.Register(bg, admin, api.Signup{Team: "We <3 \"Go\""}))
	f.tokens["member"] = must(f.Teams.Add(bg, admin, "alice", api.Person{Member: "Ada " + markup, Email: "ada@mail.example"})).Token
	member := "/admin/teams/alice/members/" + regexp.MustCompile(`members/(\d+)/token"><button aria-label="New token for Ada`).
		FindStringSubmatch(f.ask("admin", "GET /admin/teams/alice", form{}).Body.String())[1]
	match := "match=%23" + f.firstMatch(api.MatchQuery{Kind: api.LadderMatch, State: api.Done})
	roster := "team,member\nNew,Eve " + strings.ReplaceAll(markup, `"`, "") + "\n"
	const asks, direct = true, false
	// In order, for the organiser. act is what the audit log gains, and text is in the answer.
	table := []struct {
		request   string
		sent      form
		asks      bool
		status    int
		act, text string
	}{
		{"GET /admin", form{}, direct, 200, "", "a worker that has javac"},
		{"GET /admin/teams", form{}, direct, 200, "", "We &lt;3 &#34;Go"},
		{"GET /admin/teams/alice", form{}, direct, 200, "", "Ada &lt;img"},
		{"GET /admin/teams/we-3-go", form{}, direct, 200, "", "The shared token"},
		{"GET /admin/teams/nobody", form{}, direct, 404, "", "no team"},
		{"GET /admin/import", form{}, direct, 200, "", `type="file"`},
		{"GET /admin/queue", form{}, direct, 200, "", "worker-note &lt;img"},
		{"GET /admin/finals", form{}, direct, 200, "", "entries open"},
		{"GET /admin/settings", form{}, direct, 200, "", "Show and edit"},
		{"GET /admin/records", form{}, direct, 200, "", "Hoarder"},
		{"POST /admin/teams", fields("team=Carol's+Crew"), direct, 200, "register", "bout_"},
		{"POST /admin/teams", fields("team=ALICE&member=" + text), direct, 409, "", `value="&lt;img`},
		{"POST /admin/teams/bob/members", fields("member=" + text), direct, 200, "add-member", "bout_"},
		{"POST /admin/teams/bob/rename", fields("name=Bob+%26+Co"), direct, 303, "rename", ""},
		{"POST /admin/teams/bob/tags", fields("add=novice,+remote"), direct, 303, "tag", ""},
		{"POST /admin/teams/bob/tags", fields("remove=remote"), direct, 303, "tag", ""},
		{"POST /admin/teams/bob/extend", fields("duration=soon"), direct, 422, "", `value="soon"`},
		{"POST /admin/teams/carols-crew/extend", fields("duration=1h"), direct, 303, "extend", ""},
		{"POST /admin/teams/we-3-go/disqualify", form{}, asks, 303, "disqualify", ""},
		{"POST /admin/teams/we-3-go/reinstate", form{}, asks, 303, "reinstate", ""},
		{"POST /admin/teams/carols-crew/remove", form{}, asks, 303, "remove", ""},
		{"POST /admin/import/check", rosterForm(roster), direct, 200, "", "Eve &lt;img"},
		{"POST /admin/import/apply", fields("roster=" + base64.RawURLEncoding.EncodeToString([]byte(roster))), direct, 200, "import", "tokens.csv"},
		{"POST /admin/announcements", fields("text=" + text), asks, 303, "announce", ""},
		{"GET /admin/announcements", form{}, direct, 200, "", "&lt;img"},
		{"POST /admin/announcements/1/retract", form{}, asks, 303, "retract", ""},
		{"POST /admin/pause", form{}, direct, 303, "pause", ""},
		{"POST /admin/resume", form{}, direct, 303, "resume", ""},
		{"POST /admin/matches/void", fields(match), asks, 303, "void-match", ""},
		{"POST /admin/matches/replay", fields(match), asks, 303, "replay-match", ""},
		{"POST /admin/matches/void", fields("match=999999"), direct, 404, "", `value="999999"`},
		{"POST /admin/settings/preview", form{}, direct, 200, "", "No setting differs"},
		{"POST /admin/settings/apply", fields("text=title%3D'" + text + "'"), direct, 409, "", "preview them again"},
		{"POST /admin/finals/freeze", fields("tournament=finals"), asks, 303, "freeze", ""},
		{"POST /admin/finals/unfreeze", fields("tournament=finals"), asks, 303, "unfreeze", ""},
		{"POST /admin/finals/reveal", form{}, asks, 409, "", "have not started"},
		{"POST /admin/finals/start", form{}, asks, 303, "start-finals", ""},
		{"POST /admin/finals/cancel", form{}, asks, 303, "cancel-finals", ""},
		{"POST /admin/export/standings", fields("tag=novice"), direct, 200, "", "Bob & Co"},
		{"POST /admin/export/matches", form{}, direct, 200, "", `"kind":"ladder"`},
		{"POST /admin/export/sources", form{}, direct, 200, "fetch-source", "alice-v1.zip"},
		{"POST /admin/export/site", fields("replays=1"), direct, 200, "", "index.html"},
		{"POST /admin/export/site", fields("replays=-1"), direct, 422, "", "a number from 0"},
		{"POST /admin/export/backup", form{}, direct, 200, "backup", "\x1f\x8b"},
		{"GET /admin/audit?details", form{}, direct, 200, "", "&lt;img"},
		{"POST /admin/workers/token", form{}, asks, 200, "reset-worker-token", "bout_"},
		{"POST " + member + "/token", form{}, asks, 200, "reset-token", "bout_"},
		{"POST " + member + "/remove", form{}, asks, 303, "remove-member", ""},
	}
	routes, mux := (&site{Config: f.config}).adminRoutes(), http.NewServeMux()
	for pattern, route := range routes {
		mux.Handle(pattern, route)
	}
	for _, row := range table {
		method, target, _ := strings.Cut(row.request, " ")
		_, pattern := mux.Handler(httptest.NewRequest(method, target, http.NoBody))
		delete(routes, pattern)
		before, sent, pages := len(f.acts()), row.sent, ""
		if row.asks {
			question := f.ask("admin", row.request, sent)
			f.expect(question, 200, `id="confirm"`)
			sent, pages = filled(question, ""), question.Body.String()
		}
		for _, who := range []string{"anonymous", "bob", "alice", "member", "worker"} {
			f.expect(f.ask(who, row.request, sent), http.StatusForbidden, "organiser")
		}
		if method == http.MethodPost {
			for _, header := range [][]string{{"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Site", "same-site"}, {"Origin", "http://other.test"}} {
				f.expect(f.ask("admin", row.request, sent, header...), http.StatusForbidden, "another site")
			}
		}
		if acts := f.acts(); len(acts) != before {
			t.Errorf("%s did %s before the organiser said so", row.request, acts[0])
		}
		answer := f.ask("admin", row.request, sent)
		f.expect(answer, row.status, row.text)
		if acts := f.acts(); row.act != "" && (len(acts) == before || acts[0] != row.act) {
			t.Errorf("%s did %q, want %s", row.request, acts[:len(acts)-before], row.act)
		}
		if answer.Header().Get("Content-Disposition") == "" {
			pages += answer.Body.String()
		}
		for _, secret := range []string{"<img", "ada@mail.example", "sesame", f.tokens["admin"]} {
			if strings.Contains(pages, secret) {
				t.Errorf("%s shows %q", row.request, secret)
			}
		}
	}
	for pattern := range routes {
		t.Errorf("the table lacks the route %s", pattern)
	}
}

func TestAnAnnouncementThatIsNotMadeIsNotLost(t *testing.T) {
	t.Parallel()
	f := start(t, "")
	question := f.ask("admin", "POST /admin/announcements", fields("text=Pizza+%26%0D%0Acake"))
	back := regexp.MustCompile(`href="([^"]+)">No, go back`).FindStringSubmatch(question.Body.String())[1]
	f.expect(f.ask("admin", "GET "+html.UnescapeString(back), form{}), 200, "Pizza &amp;\ncake</textarea>")
	long := strings.Repeat("x", api.MaxAnnouncement+1)
	f.expect(f.confirm("/admin/announcements", "text="+long, ""), 422, long+"</textarea>")
	for range 2 {
		f.expect(f.ask("admin", "POST /admin/announcements", filled(question, "")), 303)
	}
	if all := f.News.List(); len(all) != 1 || all[0].Text != "Pizza &\ncake" {
		t.Errorf("a double click announced %+v", all)
	}
}

func TestFindingATeam(t *testing.T) {
	t.Parallel()
	f := start(t, "")
	roster := bytes.NewBufferString("team,member,email,tags\nO'Brien's Bots,Sam Ó Sé,sam@example.org,novice\n")
	for i := range teamsPerPage {
		fmt.Fprintf(roster, "Zed %d,Someone,,\n", i)
	}
	if report := must(f.Teams.Import(bg, f.caller("admin"), roster, api.ImportOptions{})); !report.Applied {
		t.Fatal(report.Problems)
	}
	f.ok(f.Teams.Extend(bg, f.caller("admin"), "obriens-bots", "1h"))
	for query, want := range map[string]int{
		"": teamsPerPage, "from=250": 1, "from=-1": teamsPerPage, "from=999": 0, "q=o’brien": 1, "q=SÉ+novice": 1, "q=sam@": 1, "q=sam+zed": 0,
		"show=extended": 1, "show=disqualified": 0, "show=no-bot&q=novice": 1,
	} {
		if got := strings.Count(f.ask("admin", "GET /admin/teams?"+query, form{}).Body.String(), `<th scope="row">`); got != want {
			t.Errorf("?%s lists %d teams, want %d", query, got, want)
		}
	}
	f.expect(f.ask("admin", "GET /admin/teams", form{}), 200, "/admin/teams?from=250")
	f.expect(f.ask("admin", "GET /admin", form{}), 200, "251 teams have no working bot", "1 team has an extension")
	f.expect(f.ask("admin", "GET /admin/teams/obriens-bots?emails", form{}), 200, "sam@example.org")
}

func TestImportingOnTheSite(t *testing.T) {
	t.Parallel()
	f := start(t, opensIn(24*time.Hour))
	check := func(csv string, checked ...string) *httptest.ResponseRecorder {
		return f.ask("admin", "POST /admin/import/check", rosterForm(csv, checked...))
	}
	token := func(sent form) string {
		link := regexp.MustCompile(`base64,([^"]+)`).FindStringSubmatch(f.ask("admin", "POST /admin/import/apply", sent).Body.String())
		return regexp.MustCompile(`A Team,Zoë,(bout_\w+)`).FindStringSubmatch(string(must(base64.StdEncoding.DecodeString(html.UnescapeString(link[1])))))[1]
	}
	bad := check("team,member\nA Team,\nB Team,Bo\n,Cy\n")
	f.expect(bad, 200, `"number">2<`, `"number">4<`)
	f.lacks(bad, `id="confirm"`)
	f.expect(check("nothing\n"), 422, `type="file"`)
	f.expect(check(strings.Repeat("x", api.MaxImportBytes+1)), 413, "4 MiB")

	// UTF-16, which would not survive a form as text.
	encoded := []byte{0xff, 0xfe}
	for _, r := range "Team\tName\r\nA Team\tZoë\r\n" {
		encoded = append(encoded, byte(r), 0)
	}
	roster := string(encoded)
	apply := filled(check(roster), "")
	first := token(apply)
	if again := token(apply); again != first || must(f.Auth.Authenticate(bg, first)).Team() != "a-team" {
		t.Errorf("the form gave %s, and sent again %s", first, again)
	}
	f.lacks(check(roster), `id="confirm"`)
	second := token(filled(check(roster, "new-tokens"), ""))
	if _, err := f.Auth.Authenticate(bg, first); err == nil || must(f.Auth.Authenticate(bg, second)).Team() != "a-team" {
		t.Error("the token was not replaced")
	}
}

func TestEditingTheSettingsOnTheSite(t *testing.T) {
	t.Parallel()
	f := start(t, "[ladder]\nmatches = 2\n")
	f.team("ann", takerBot(1, "ann"))
	f.team("bob", takerBot(2, "bob"))
	f.until("ann is rated", func() bool { return f.Ladder.Leaderboard().Standings[0].Played > 0 })
	f.expect(f.ask("admin", "GET /admin/settings?edit", form{}), 200, "[clock]")
	preview := func(text string) *httptest.ResponseRecorder {
		return f.ask("admin", "POST /admin/settings/preview", fields("text="+url.QueryEscape(text)))
	}
	f.expect(preview("tilte = '</textarea>'"), 422, "tilte = &#39;&lt;/textarea&gt;")
	for turns, want := range []struct {
		ratings string
		epoch   int
	}{{"keep", 1}, {"reset", 2}} {
		text := "title = 'Cup'\r\n[ladder]\r\nmatches = 2\r\n[rules]\r\nturns = " + string(rune('1'+turns)) + "\r\n"
		shown := preview(text)
		f.expect(shown, 200, "rules.turns", `value="keep"`, `value="reset"`)
		f.expect(f.ask("admin", "POST /admin/settings/apply", filled(shown, "")), 409, "keep or reset", "<textarea")
		f.expect(f.ask("admin", "POST /admin/settings/apply", filled(shown, "ratings="+want.ratings)), 303)
		saved := must(f.Reconfiguration.File(f.caller("admin"))).Text
		if info := f.Info(); info.Title != "Cup" || info.Epoch != want.epoch || saved != strings.ReplaceAll(text, "\r", "") {
			t.Errorf("with %s: title %q, epoch %d and the file %q", want.ratings, info.Title, info.Epoch, saved)
		}
	}
}

func TestRunningTheFinalsOnTheSite(t *testing.T) {
	t.Parallel()
	f := start(t, "[ladder]\nmatches = 2\n[[finals]]\ngames = 2\n[[tournament]]\nname = 'open'\n[[tournament]]\nname = 'other'\n")
	const open = "tournament=open"
	f.expect(f.ask("admin", "POST /admin/finals/start", fields(open)), 409, "at least 2 teams")
	names := []string{"alice", "bobby", "carol"}
	for i, name := range names {
		f.team(name, takerBot(3-i, name))
	}
	admin := f.caller("admin")
	f.ok(f.Teams.Extend(bg, admin, "carol", "1h"))
	// Three teams make two pairings, of two games each.
	f.expect(f.ask("admin", "POST /admin/finals/start", fields(open)), 200, "at least 4 matches")
	f.expect(f.confirm("/admin/finals/start", open, "now=on"), 409, "has an extension", `name="now" checked`)
	if tournament := f.Info().Tournaments[0]; !tournament.FrozenAt.IsZero() || tournament.Phase != api.FinalsNotStarted {
		t.Errorf("an estimate and a refusal left %+v", tournament)
	}
	f.expect(f.ask("admin", "POST /admin/pause", fields(open)), 303)
	f.expect(f.confirm("/admin/finals/start", open, "now=on&force=on"), 303)
	f.expect(f.ask("admin", "GET /admin", form{}), 200, "are paused")
	f.expect(f.ask("admin", "POST /admin/resume", fields(open)), 303)
	// The overview reads the state in memory, which follows the database's.
	f.until("the finals are played", func() bool { return f.Finals.Tournaments(admin)[0].Phase == api.FinalsPlayed })
	f.expect(f.ask("admin", "GET /admin", form{}), 200, "wait to be revealed")
	f.expect(f.ask("admin", "GET /admin/records", form{}), 200, "Not all of <bdi>open</bdi> is revealed")
	screen := f.ask("admin", "GET /admin/finals", form{})
	f.lacks(screen, names...)
	for _, link := range regexp.MustCompile(`class="button[^"]*" href="([^"]+)"`).FindAllStringSubmatch(screen.Body.String(), -1) {
		f.expect(f.ask("admin", "GET "+html.UnescapeString(link[1]), form{}), 200)
	}
	f.lacks(f.ask("admin", "POST /admin/matches/replay", fields("match="+f.firstMatch(api.MatchQuery{Kind: api.FinalMatch}))), names...)

	reveal := func(sent form) *httptest.ResponseRecorder { return f.ask("admin", "POST /admin/finals/reveal", sent) }
	yes, otherTab := filled(reveal(fields(open)), ""), filled(reveal(fields(open)), "")
	f.expect(reveal(yes), 303)
	f.expect(reveal(yes), 303)
	f.expect(reveal(otherTab), 200, "Reveal round 2 of", "in the finals of &#34;open&#34;?")
	if got := must(f.Finals.Get(bg, auth.Caller{}, "open")).Stages[0].Revealed; got != 1 {
		t.Errorf("a double click and a stale page revealed %d rounds, want 1", got)
	}
	f.expect(f.confirm("/admin/finals/reveal", open+"&all=", ""), 303)
	if all := f.Info().Tournaments; all[0].Phase != api.FinalsRevealed || all[1].Phase != api.FinalsNotStarted {
		t.Errorf("the tournaments are %+v", all)
	}
	f.lacks(f.ask("admin", "GET /admin/records", form{}), "Not all of")
	f.expect(f.ask("admin", "GET /admin/finals", form{}), 200, "Freeze all entries")
	f.expect(f.confirm("/admin/finals/freeze", "tournament=", ""), 303)
	screen = f.ask("admin", "GET /admin/finals", form{})
	f.expect(screen, 200, "Open all entries")
	f.lacks(screen, "Freeze all entries")
	f.expect(f.ask("admin", "GET /account", form{}), 200, `aria-current="page">Logins`)
}

func TestTheQueueDoesNotSayWhoMeetsInTheFinals(t *testing.T) {
	t.Parallel()
	f := start(t, "[ladder]\nmatches = 2\n[[finals]]\ngames = 2\n")
	f.team("alice", takerBot(3, "alice"))
	f.team("bobby", takerBot(1, "bobby"))
	f.playFinals()
	must(f.Scheduler.SetPaused(bg, f.caller("admin"), "", "", true))
	f.expect(f.confirm("/admin/matches/replay", "match="+f.firstMatch(api.MatchQuery{Kind: api.FinalMatch}), ""), 303)
	named := regexp.MustCompile(`<td>final <a.*\n.*alice`)
	for path, want := range map[string]bool{"/admin/queue": false, "/workers": false, "/admin/queue?hidden": true} {
		page := f.ask("admin", "GET "+path, form{})
		if f.expect(page, 200, "<td>final "); named.MatchString(page.Body.String()) != want {
			t.Errorf("%s names the finalists: %t", path, !want)
		}
	}
}

func TestDownloadsSayWhatTheyLack(t *testing.T) {
	t.Parallel()
	f := start(t, "")
	f.team("ann", takerBot(1, "ann"))
	f.team("idle")
	packed := f.ask("admin", "POST /admin/export/sources", form{}).Body.Bytes()
	sources := must(zip.NewReader(bytes.NewReader(packed), int64(len(packed))))
	if !bytes.Equal(must(fs.ReadFile(sources, "ann-v1.zip")), takerBot(1, "ann")) || !bytes.HasPrefix(must(fs.ReadFile(sources, "MISSING.txt")), []byte("idle: ")) {
		t.Error("sources.zip should have ann's file, and say that idle has none")
	}
	for _, damaged := range []bool{false, true} {
		if damaged {
			f.put(datadir.BotFile(must(f.Submissions.Get(bg, f.caller("ann"), "", 1)).Hash), "damaged")
		}
		answer := f.ask("admin", "POST /admin/export/backup", form{})
		name := answer.Header().Get("Content-Disposition")
		if losses := must(backup.Restore(answer.Body, t.TempDir())); strings.Contains(name, "INCOMPLETE") != damaged || (len(losses) > 0) != damaged {
			t.Errorf("damaged: %t, and the backup is %s, with the losses %q", damaged, name, losses)
		}
	}
}
