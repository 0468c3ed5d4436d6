package site

import (
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/bout-arena/bout/internal/testutil/chromium"
)

func TestAContestInTheBrowser(t *testing.T) {
	t.Parallel()
	browser := chromium.ForTest(t)
	f := start(t, "registration = \"invite\"\ninvite_code = \"sesame\"\n[ladder]\nmatches = 4\n[[finals]]\ngames = 2\n")
	f.team("bob", takerBot(1, "bob"))
	server := httptest.NewServer(f.site)
	t.Cleanup(server.Close)
	page := browser.Open(t, server.URL, 375, 800)
	// arrive waits for a page, which has to fit a phone.
	arrive := func(heading string) {
		t.Helper()
		page.WaitText("h1", heading)
		page.Wait(`!document.querySelector("#theme").hidden`)
		if chromium.Value[bool](page, `document.documentElement.scrollWidth > innerWidth`) {
			t.Errorf("the page %q is wider than a phone", heading)
		}
		if chromium.Value[bool](page, `[...document.querySelectorAll(".top nav a")].some((a) => a.getBoundingClientRect().right > innerWidth)`) {
			t.Errorf("the menu of the page %q is cut off", heading)
		}
	}
	upload := func(bot []byte) {
		t.Helper()
		file := filepath.Join(t.TempDir(), "bot.zip")
		f.ok(os.WriteFile(file, bot, 0o600))
		arrive("alice")
		page.Do(chromedp.SetUploadFiles(chromedp.CSS("#bot"), []string{file}))
		page.Click("#upload button")
	}

	arrive("The toy contest")
	page.Click(`.account a[href="/register"]`)
	arrive("Register")
	page.Do(chromedp.SendKeys(chromedp.CSS("#team"), "alice"), chromedp.SendKeys(chromedp.CSS("#invite"), "sesame"))
	page.Click("main button")
	arrive("Welcome, alice")
	token := chromium.Value[string](page, `document.querySelector("#token").textContent`)
	page.Click(".account button")
	arrive("The toy contest")
	page.Click(`.account a[href="/login"]`)
	arrive("Log in")
	page.Do(chromedp.SendKeys(chromedp.CSS("#token"), token))
	page.Click("main button")

	page.WaitText("#versions", "Versions")
	upload(brokenBot())
	page.WaitText(".log", "build-log "+markup)
	arrive("alice v1")
	page.Click("h1 a")
	page.WaitText("#versions", "Versions")
	upload(takerBot(3, "alice"))
	page.WaitText("#status", "active")

	page.Click(`nav a[href="/leaderboard"]`)
	arrive("Leaderboard")
	f.team("late")
	page.WaitText("#team-late", "no bot yet")
	page.WaitText(".own .rank", "1")
	page.Click("#pause")
	page.WaitText("#pause", "Paused")
	page.Click(".own a")
	arrive("alice")
	page.WaitText(".chart", "interval")
	page.WaitText(".achievements", "Hoarder")
	page.Click("a.watch")
	page.WaitText("#scoreboard", "alice")
	page.Click("a.brand")
	arrive("Matches")

	f.playFinals()
	page.Click(`nav a[href="/finals"]`)
	page.WaitText(".round h3", "not revealed")
	must(f.Finals.Reveal(bg, f.caller("admin"), "", true))
	const covered = `getComputedStyle(document.querySelector(".results")).filter.includes("blur")`
	page.WaitText(".latest .play", "Watch")
	page.Wait(covered)
	page.Click(".latest .button")
	page.Wait("!" + covered)
	page.WaitText(".champion", "alice")
	page.WaitText(".bracket .winner", "alice")
	arrive("Finals")

	page.Click(`nav a[href="/"]`)
	arrive("The toy contest")
	page.Wait(`document.querySelector("#featured iframe")?.contentDocument.querySelector("#scoreboard")?.textContent.includes("alice")`)
	page.Click(`nav a[href="/finals"]`)
	arrive("Finals")

	// A name from before the limits on names stays in its own box.
	page.Click("#pause")
	if !chromium.Value[bool](page, `[...document.querySelectorAll('main a[href^="/teams/"]')].every((name) => {
		name.textContent = "a" + "\u0301".repeat(30) + "\u{12219}".repeat(30);
		const style = getComputedStyle(name);
		return style.display !== "inline" && style.overflowY !== "visible" && style.unicodeBidi === "plaintext" &&
			name.getBoundingClientRect().width <= name.parentElement.getBoundingClientRect().width;
	})`) {
		t.Error("a name can spill over its neighbours")
	}
	arrive("Finals")
}
