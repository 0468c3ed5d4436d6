package viewer_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
	"github.com/bout-arena/bout/internal/testutil/chromium"
	"github.com/bout-arena/bout/internal/testutil/testbot"
)

func TestReleasedReplaysSayWhy(t *testing.T) {
	for name, want := range map[string]string{
		"farm": "richer farmer wins", "galapagos": "by 12 creatures to 7", "dungeon": "gold", "vinyl": "station",
	} {
		g, err := shipped().Find(name)
		if err != nil {
			t.Fatal(err)
		}
		path := filepath.Join("..", "..", "testdata", "released", "1", "replays", name+".bout")
		lines := strings.Split(strings.TrimSpace(bouttest.MustRun(t, g, "replay", "show", path)), "\n")
		why := lines[len(lines)-1]
		if !strings.Contains(why, want) {
			t.Errorf("replay show %s ends with %q, want %q", name, why, want)
		}
		address, _ := serve(t, shipped(), "view", path)
		if !strings.Contains(get(t, address+"?frames", "").body, why) {
			t.Errorf("the viewer is not told of %s: %s", name, why)
		}
		// A program that lacks the game goes by the scores.
		if text := bouttest.MustRun(t, toyGame, "replay", "show", path); strings.Contains(text, why) || !strings.HasSuffix(text, ".\n") {
			t.Errorf("without %s, replay show prints %s", name, text)
		}
	}
}

// traces are the ends of logs, each with the line of the author's own code at which it failed.
var traces = map[string]string{
	`  File "/ann/bot.py", line 9, in choose`: "Traceback (most recent call last):\n  File \"/ann/bot.py\", line 30, in <module>\n" +
		"  File \"/ann/protocol.py\", line 80, in run\n%s\n  File \"/usr/lib/python3.11/random.py\", line 373, in choice\nIndexError: empty",
	"    at choose (file:///ann/bot.js:9:3)": "TypeError: no\n%s\n    at play (file:///ann/bot.js:20:1)\n    at run (file:///ann/protocol.js:80:5)\n    at node:internal/main:1:1",
	"\tat Bot.choose(Bot.java:9)":            "Exception in thread \"main\" java.lang.IndexOutOfBoundsException\n\tat java.base/java.util.Objects.checkIndex(Objects.java:359)\n%s\n\tat Bot.main(Bot.java:30)",
	"\t/ann/bot.go:9 +0x1d":                  "panic: no\n\ngoroutine 1 [running]:\npanic({0x1})\n\t/usr/local/go/src/runtime/panic.go:860 +0x13a\nmain.choose()\n%s\nmain.main()\n\t/ann/bot.go:30 +0x2",
}

func testFindingTrouble(t *testing.T, browser *chromium.Browser) {
	dir := t.TempDir()
	path := filepath.Join(dir, "match.bout")
	record(t, toyGame, path, "rude="+testbot.Bot("rude"), "house:idle")
	write(t, filepath.Join(dir, "rude.py"), nil)
	address, _ := serve(t, engine.Games{toyWith("")}, "view", path)
	page := browser.Open(t, address+"#step=2", 1366, 768)
	page.Wait(loaded)

	// The bot has an order ignored in steps 0 to 3, and crashes in step 4.
	page.WaitText(".troubles", "4 orders ignored, first at step 0")
	for i, key := range "eeEEe" {
		wantToast(page, func() { press(page, string(key)) }, fmt.Sprintf("Step %c:", "01030"[i]))
	}
	page.WaitText("#resume span", "Play on from here")
	wantToast(page, func() { page.Click("#resume") }, "rude.py house:idle --from ")

	for own, trace := range traces {
		log := strings.Repeat("thinking\n", 400) + fmt.Sprintf(trace, own) + strings.Repeat("\nbye", 40)
		if got := chromium.Value[string](page, fmt.Sprintf(`viewer.recording.steps[3].decisions[0].log = %q,
			[1, 3].map((step) => [viewer.playback.stopAt(step), viewer.draw()]), ((mark) => {
				const [line, box] = [mark, mark?.parentElement].map((e) => e?.getBoundingClientRect());
				return mark && line.top >= box.top && line.bottom <= box.bottom ? mark.textContent : "nothing";
			})(document.querySelector(".log mark"))`, log)); got != own {
			t.Errorf("a log opens at %q, want %q", got, own)
		}
	}
	page.Click("#tabs button:nth-child(3)")
	page.WaitText(".list .row:last-child", "Forfeit")
	page.Wait(`document.querySelectorAll(".row").length === 300`)
	page.Click(".list .more")
	page.Wait(`document.querySelectorAll(".row").length > 300`)
	page.Click(".search [type=checkbox]")
	page.Wait(`((text) => !text.includes("thinking") && text.includes("wishes are not granted") && text.includes("Forfeit"))(document.querySelector(".list").textContent)`)

	page.Click("#tabs button:nth-child(4)")
	page.WaitText(".metric header", "<b>depth 30")
	page.Wait(`((box) => box.height > 0)(document.querySelector(".plot").getBoundingClientRect())`)
	page.Click(".plot")
	page.WaitText(".metric header", "<b>depth 20")
}

func testLiveReload(t *testing.T, browser *chromium.Browser) {
	gate := filepath.Join(t.TempDir(), "go on")
	address, _ := serve(t, engine.Games{toyGame}, "play", "toy", "rude="+testbot.Bot("rude", gate), "house:idle", "--view", "--no-clock")
	page := browser.Open(t, address, 1200, 700)
	page.Wait(`location.hash.includes("step=2")`)
	page.Reload()
	page.Wait(loadedLive + " && viewer.playback.playing")
	page.WaitText("#live", "Live")

	press(page, " ")
	page.WaitText("#rejoin", "Paused")
	chromium.Value[bool](page, `viewer.playback.stopAt(0), true`)
	page.Click("#tabs button:nth-child(3)")
	page.WaitText(".list", "thought 1")
	// A step arrives while the match goes on.
	chromium.Value[bool](page, `viewer.recording.add({ type: "step", seats: [{ seat: 0, log: "meanwhile" }] }), viewer.invalidate(), true`)
	page.WaitText(".list", "meanwhile")

	// The match has no --replay, and yet the command works as it is.
	wantToast(page, func() { press(page, "c") }, "once this match has ended")
	command := strings.Fields(chromium.Value[string](page, `toasted.querySelector("code").textContent`))
	saved := strings.Trim(command[len(command)-3], `'"`)
	t.Cleanup(func() { _ = os.Remove(saved) })
	write(t, gate, nil)
	page.Wait(`performance.getEntriesByType("resource").some(({ name }) => name.endsWith("?save"))`)
	bouttest.MustRun(t, toyGame, "replay", "verify", saved)
	if got := get(t, address+"?download", ""); got.body != string(read(t, saved)) {
		t.Errorf("the download differs from the saved match: %.100q", got.body)
	}
}

const loadedLive = "viewer.draws > 0 && viewer.recording.steps.length === 2"
