package site

import (
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/testutil/chromium"
)

// layoutFaults lists what is cut off or squeezed. Only code, brackets, cross-tables and the rulebook's contents may scroll sideways.
const layoutFaults = `(() => {
	const faults = [], root = document.documentElement;
	if (root.scrollWidth > root.clientWidth) faults.push("the page scrolls sideways");
	for (const box of document.querySelectorAll("main .card:not(.cross), #token, #link")) {
		if (box.scrollWidth > box.clientWidth + 1) faults.push("cut off: " + box.textContent.trim().slice(0, 40));
	}
	for (const label of document.querySelectorAll(".facts dt, .players a, tbody th")) {
		const texts = document.createTreeWalker(label, NodeFilter.SHOW_TEXT), range = new Range();
		while (texts.nextNode()) {
			for (const word of texts.currentNode.data.matchAll(/\b[A-Za-z]{2,10}\b/g)) {
				range.setStart(texts.currentNode, word.index);
				range.setEnd(texts.currentNode, word.index + word[0].length);
				if (range.getClientRects().length > 1) faults.push("broken across lines: " + word[0]);
			}
		}
	}
	const brand = document.querySelector(".brand"), title = brand.lastElementChild.getBoundingClientRect();
	if (title.top < brand.getBoundingClientRect().bottom && title.width < 60) faults.push("the title is a stub");
	if (document.querySelector("#news").offsetHeight > innerHeight / 3) faults.push("the announcement fills the screen");
	return faults;
})()`

func TestLongNamesFitAPhoneAndALaptop(t *testing.T) {
	t.Parallel()
	browser := chromium.ForTest(t)
	f := start(t, "[ladder]\nmatches = 2\n[[finals]]\ngames = 2\n")
	f.put("logo.svg", `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 100"/>`)
	f.team("wide")
	admin := f.caller("admin")
	f.tokens["wide"] = must(f.Teams.Add(bg, admin, "wide", api.Person{Member: strings.Repeat("W", 100)})).Token
	f.push("wide", takerBot(1, "wide"), takerBot(3, "wide"), brokenBot())
	f.team("pointers", takerBot(2, "pointers"))
	must(f.Teams.Rename(bg, admin, "wide", strings.Repeat("W", api.MaxName)))
	must(f.Teams.Rename(bg, admin, "pointers", "Null Pointers Everywhere"))
	must(f.Teams.MakeLink(bg, f.caller("wide"), ""))
	must(f.News.Announce(bg, admin, strings.Repeat("Pizza is here. ", 130)))
	ladderMatch := f.firstMatch(api.MatchQuery{Kind: api.LadderMatch})
	f.playFinals()
	must(f.Finals.Reveal(bg, admin, "", true))

	server := httptest.NewServer(f.site)
	t.Cleanup(server.Close)
	page := browser.Open(t, server.URL+"/login", 390, 800)
	check := func(who string, paths ...string) {
		page.Go(server.URL + "/login")
		page.Do(chromedp.SendKeys(chromedp.CSS("#token"), f.tokens[who]))
		page.Click("main button")
		page.Wait(`location.pathname !== "/login"`)
		for _, path := range paths {
			page.Go(server.URL + path)
			for _, width := range []int{1280, 390} {
				page.Resize(width, 800)
				if faults := chromium.Value[[]string](page, layoutFaults); len(faults) > 0 {
					t.Errorf("%s at %d px: %q", path, width, faults)
				}
			}
		}
	}
	check("wide", "/teams/wide", "/teams/wide/versions/1", "/account", "/leaderboard", "/matches", "/matches/"+ladderMatch+"/result", "/finals", "/workers")
	// The queue is to hold a job, with a final's long number.
	must(f.Scheduler.SetPaused(bg, admin, "", "", true))
	must(f.Matches.Requeue(bg, admin, must(api.ParseMatchID(f.firstMatch(api.MatchQuery{Kind: api.FinalMatch})))))
	check("admin", "/admin/teams", "/admin/teams/wide", "/admin/queue", "/admin/records", "/admin/audit")
}
