package batch_test

import (
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/bout-arena/bout/internal/batch/tournament"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/testutil/chromium"
	"github.com/bout-arena/bout/internal/tournament/ceremony"
	"github.com/bout-arena/bout/internal/viewer"
)

const ceremonyField = "tournament toy --seed 1 --set turns=20 a=house:idle b=house:random c=house:random d=house:random e=house:greedy "

func TestEveryFormatsFolderHasACeremony(t *testing.T) {
	for _, flags := range []string{
		"--format round-robin", "--format swiss --players 3", "--format double-elimination", "--format heats --players 4", "--against house:idle --players 3",
	} {
		dir := t.TempDir()
		mustRun(t, words(ceremonyField+flags+" --replays none --out"), dir)
		c, err := tournament.OpenCeremony(t.Context(), engine.Games{toyGame}, dir, "")
		check(t, err)
		show, _ := c.Load()
		podium := show.Seek(ceremony.Cue{Stage: 2}, 0)
		wins := func(team ceremony.Entrant) bool { return team.Name == "e" && team.Rank == 1 }
		if v := podium.View(); v.Kind != ceremony.Podium || !slices.ContainsFunc(v.Teams, wins) {
			t.Errorf("%s: the show ends on %+v", flags, v)
		}
		if told, played := len(podium.Told()[1]), strings.Count(read(t, dir, "matches.jsonl"), "\n"); told != played {
			t.Errorf("%s: %d of %d matches are told", flags, told, played)
		}
	}
}

func TestACeremonyNeedsAFinishedTournament(t *testing.T) {
	dir := t.TempDir()
	refused := func(want string) {
		t.Helper()
		if _, err := tournament.OpenCeremony(t.Context(), engine.Games{toyGame}, dir, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error = %v, want %q", err, want)
		}
	}
	refused("has no tournament's results")
	mustRun(t, words(ceremonyField+"--replays none --out"), dir)
	check(t, os.WriteFile(filepath.Join(dir, "ceremony.json"), []byte(`{"formatVersion":1,"at":"somewhere"}`), 0o600))
	refused("delete it to start the ceremony afresh")
	_, rest, _ := strings.Cut(read(t, dir, "matches.jsonl"), "\n")
	check(t, os.WriteFile(filepath.Join(dir, "matches.jsonl"), []byte(rest), 0o600))
	refused("run its command again to finish it")
}

func TestAFoldersCeremonyInTheBrowser(t *testing.T) {
	browser, dir := chromium.ForTest(t), t.TempDir()
	mustRun(t, words(ceremonyField+"--format single-elimination --out"), dir)
	serve := func() string {
		c, err := tournament.OpenCeremony(t.Context(), engine.Games{toyGame}, dir, "<b>Cup</b>")
		check(t, err)
		folder, err := viewer.New(engine.Games{toyGame}).Folder(dir)
		check(t, err)
		server := httptest.NewServer(folder.WithCeremony(viewer.Ceremony{Title: c.Title, Load: c.Load, Apply: c.Apply}))
		t.Cleanup(folder.Close)
		t.Cleanup(server.Close)
		return server.URL
	}
	first := serve()
	page := browser.Open(t, first+"/?programme", 1280, 720)
	page.WaitText("#scene > .muted", "4 picked")
	page.Click(`input[id="1/r1/d/e/1"]`)
	page.WaitText("#scene > .muted", "5 picked")

	page.Go(first)
	page.WaitText("h1", "<b>Cup</b>")
	press := func(key, kind string) {
		t.Helper()
		page.Do(chromedp.KeyEvent(key))
		page.Wait(`document.querySelector("#scene").dataset.kind === "` + kind + `"`)
	}
	press(" ", "draw")
	press(kb.PageDown, "intro")
	press(kb.PageUp, "draw")
	press(kb.ArrowRight, "intro")
	press(kb.ArrowLeft, "draw")
	press(kb.ArrowDown, "intro")
	press(" ", "play")
	page.Go(serve())
	page.Wait(`document.querySelector("iframe")?.contentDocument.querySelector("#scoreboard li")`)
	page.WaitText("#where", "Match 1")
	page.Go("about:blank") // Its requests would outlive the second server.
}
