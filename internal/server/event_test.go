package server_test

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/bout-arena/bout/internal/server"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
	"github.com/bout-arena/bout/internal/testutil/chromium"
)

// visitor uses the site on a phone.
type visitor struct {
	*chromium.Page
	t *testing.T
}

// arrive waits for a page by its heading, and checks that it fits.
func (v visitor) arrive(heading string) {
	v.t.Helper()
	v.WaitText("h1", heading)
	v.Wait(`!document.querySelector("#theme").hidden`)
	if chromium.Value[bool](v.Page, `document.documentElement.scrollWidth > innerWidth`) {
		v.t.Errorf("the page %q is wider than a phone", heading)
	}
}

// press clicks the button or link that starts with some words.
func (v visitor) press(words string) {
	v.t.Helper()
	v.ClickOn(fmt.Sprintf(`[...document.querySelectorAll("button, a, summary")].find((e) => e.textContent.startsWith(%q))`, words))
}

func (v visitor) open(screen, heading string) {
	v.t.Helper()
	v.Click(`.screens a[href="/admin` + screen + `"]`)
	v.arrive(heading)
}

// confirm presses a button, reads the question, says yes, and waits to be told that it is done.
func (v visitor) confirm(button, question, done string) {
	v.t.Helper()
	v.press(button)
	v.arrive(question)
	v.Click("#confirm")
	v.WaitText(".done", done)
}

func (v visitor) logIn(token, heading string) {
	v.t.Helper()
	v.Click(`.account a[href^="/login"]`)
	v.arrive("Log in")
	v.Do(chromedp.SendKeys(chromedp.CSS("#token"), token))
	v.Click("main button")
	v.arrive(heading)
}

func (v visitor) logOut() {
	v.t.Helper()
	v.press("Log out")
	v.WaitText(".account", "Log in")
}

func (v visitor) upload(input, content string) {
	v.t.Helper()
	file := filepath.Join(v.t.TempDir(), "upload")
	write(v.t, file, content)
	v.Do(chromedp.SetUploadFiles(chromedp.CSS(input), []string{file}))
}

func TestAnEventFromImportToArchive(t *testing.T) {
	chrome, dir := chromium.ForTest(t), t.TempDir()
	t.Chdir(dir)
	t.Setenv("BOUT_CONFIG_DIR", dir)
	t.Setenv("BOUT_TOKEN", "")
	r := serve(t, "title = 'Spring cup'\nregistration = 'closed'\n[ladder]\nmatches = 2\n[[finals]]\ngames = 2\n", server.Config{Dir: filepath.Join(dir, "contest"), Workers: 2})
	v := visitor{chrome.Open(t, r.URL, 375, 800), t}
	v.DownloadTo(dir)

	v.logIn(r.admin, "Overview")
	v.press("There is no team yet")
	v.arrive("Import teams")
	const roster = "\ufeffTeam;Name;E-mail address;Tags\r\nNull Pointers;Ada Byron;ada@example.org;novice\r\nO'Brien's Bots;Sam;;\r\nC++ Enjoyers;Zoë;;novice\r\n"
	v.upload("#file", roster+"Nobody's Team;;;\r\n")
	v.press("Check the file")
	v.press("Show 1 problem")
	v.WaitText("#problems td", "5")
	v.arrive("Import teams")
	v.upload("#file", roster)
	v.press("Check the file")
	v.WaitText("[role=status]", "Teams: 3 added")
	v.Click("#confirm")
	v.Click("#tokens")
	eventually(t, "the tokens' download", func() bool { return read("tokens.csv") != "" })
	rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(read("tokens.csv"), "\ufeff"))).ReadAll()
	if err != nil || len(rows) != 4 || rows[1][1] != "Ada Byron" || rows[3][1] != "Zoë" {
		t.Fatalf("tokens.csv has %q (%v)", rows, err)
	}
	v.logOut()

	// The bot that takes the most coins wins.
	v.logIn(rows[1][2], "Null Pointers")
	v.upload("#bot", signerBot("ada", "3"))
	v.Click("#upload button")
	v.WaitText("#status", "active")
	v.logOut()

	v.logIn(r.admin, "Overview")
	v.WaitText(".concerns", "2 teams have no working bot")
	v.open("/announcements", "Announcements")
	v.Do(chromedp.SendKeys(chromedp.CSS("#text"), "Pizza at <b>six</b>."))
	v.confirm("Announce…", "Tell everyone this?", "It is announced")
	for i, row := range rows[2:] {
		write(t, "bot.zip", signerBot("other", fmt.Sprint(i+1)))
		bouttest.MustRun(t, toyGame, "login", "--server", r.URL, "--token", row[2])
		if pushed := bouttest.Run(t, toyGame, "push", "bot.zip", "--wait"); pushed.Status != 0 || !strings.Contains(pushed.Stdout+pushed.Stderr, "Pizza at <b>six</b>.") {
			t.Fatalf("%s's push should succeed, and give the news: %v", row[1], pushed)
		}
	}

	v.open("/finals", "Finals")
	v.confirm("Freeze the entries…", "Freeze the entries for the finals?", "The entries are frozen")
	v.confirm("Start…", "Start the finals?", "in secret")
	v.WaitText(".tournament .chip.good", "played")
	// The best seed's bye is no result.
	if public := r.must("", "GET /finals", ""); strings.Count(public, ` winner"`) > 1 || strings.Contains(public, `href="/matches/`) {
		t.Errorf("a result is public before it is revealed:\n%s", public)
	}
	v.confirm("Reveal a round…", "Reveal round 1 of", "Round 1 of")
	v.confirm("Reveal all…", "Reveal all", "Round 2 of")
	v.open("/records", "Results")
	v.press("Download standings.csv")
	eventually(t, "the standings' download", func() bool { return read("standings.csv") != "" })
	if standings := read("standings.csv"); !strings.Contains(standings, "\n1,Null Pointers,Ada Byron,ada@example.org,") {
		t.Errorf("the standings are:\n%s", standings)
	}

	bouttest.MustRun(t, toyGame, "admin", "export", "--site", "archive", "--data", "contest")
	v.Go("about:blank")
	r.stop()
	if err := os.RemoveAll("contest"); err != nil {
		t.Fatal(err)
	}
	v.Go("file://" + filepath.ToSlash(filepath.Join(dir, "archive", "index.html")))
	v.arrive("Spring cup")
	v.Click(`nav a[href="announcements.html"]`)
	v.WaitText(".announcement", "Pizza at <b>six</b>.")
	v.Click(`nav a[href="finals.html"]`)
	v.WaitText(".champion", "Null Pointers")
	v.Click(".champion a")
	v.arrive("Null Pointers")
	v.Click("a.watch")
	v.WaitText("#scoreboard", "Null Pointers")
	v.Wait(`viewer.recording.complete`)
	if chromium.Value[bool](v.Page, `!viewer.playback.playing && viewer.playback.time === 0`) {
		v.Click("#play")
	}
	v.Wait(`viewer.playback.time >= 1`)
}
