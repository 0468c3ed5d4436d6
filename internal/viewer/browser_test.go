package viewer_test

import (
	"encoding/base64"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
	"github.com/bout-arena/bout/internal/testutil/chromium"
	"github.com/bout-arena/bout/internal/testutil/testbot"
)

func TestInChromium(t *testing.T) {
	browser := chromium.ForTest(t)
	for _, g := range shipped() {
		t.Run(g.Name, func(t *testing.T) { testGame(t, browser, g) })
	}
	t.Run("exported", func(t *testing.T) { testExported(t, browser) })
	t.Run("live", func(t *testing.T) { testLive(t, browser) })
	t.Run("folder", func(t *testing.T) { testFolder(t, browser) })
	t.Run("hidden results", func(t *testing.T) { testHiddenResults(t, browser) })
	t.Run("farm's camera", func(t *testing.T) { testFarmCamera(t, browser) })
	t.Run("vinyl's hurry", func(t *testing.T) { testVinylHurry(t, browser) })
	t.Run("dungeon's secrets", func(t *testing.T) { testDungeonSecrets(t, browser) })
	t.Run("finding trouble", func(t *testing.T) { testFindingTrouble(t, browser) })
	t.Run("live reload", func(t *testing.T) { testLiveReload(t, browser) })
	t.Run("pictures", func(t *testing.T) { testPictures(t, browser) })
	t.Run("pinned card", func(t *testing.T) { testPinnedCard(t, browser) })
	t.Run("broken renderer", func(t *testing.T) { testBrokenRenderer(t, browser) })
	t.Run("modules", func(t *testing.T) { testModules(t, browser) })
	t.Run("broken modules", func(t *testing.T) { testBrokenModules(t, browser) })
}

const (
	loaded = "viewer.recording.complete && viewer.draws > 0"
	// twoFrames waits for the drawing that the last input asked for.
	twoFrames = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done(true))))"
)

func press(page *chromium.Page, keys string) { page.Do(chromedp.KeyEvent(keys)) }

func settle(page *chromium.Page) { chromium.Value[bool](page, twoFrames) }

// wantToast does something that must bring up a toast with some texts. A toast may be gone before a
// poll sees it, so the page keeps a copy, in window.toasted.
func wantToast(page *chromium.Page, act func(), texts ...string) {
	chromium.Value[bool](page, `window.toasted = undefined, ((toast) => new MutationObserver(() => {
		if (toast.hasChildNodes() && toast.checkVisibility()) window.toasted = toast.cloneNode(true);
	}).observe(toast, { childList: true }))(document.getElementById("toast")), true`)
	act()
	for _, text := range texts {
		page.Wait(fmt.Sprintf("toasted.textContent.includes(%q)", text))
	}
}

// clickAt clicks a point that an expression gives as [x, y] within an element.
func clickAt(page *chromium.Page, id, point string) {
	settle(page)
	at := chromium.Value[[2]float64](page, fmt.Sprintf(
		`((box, [x, y]) => [box.left + x, box.top + y])(document.getElementById(%q).getBoundingClientRect(), %s)`, id, point))
	page.Do(chromedp.MouseClickXY(at[0], at[1]))
}

// sweep draws moments from all over the match, in both themes and with every value of every option.
const sweep = `(() => {
	const values = viewer.stage.renderer.options?.flatMap(({ key, choices }) => (choices?.map((c) => c.value) ?? [true, false]).map((v) => [key, v])) ?? [];
	for (let i = 0; i <= 24 && viewer.stage; i++) {
		if (i === 12) viewer.setTheme("dark");
		const [key, value] = values[i % values.length] ?? [];
		if (key) viewer.settings.options[key] = value;
		viewer.settings.projector = i % 5 === 1;
		viewer.playback.stopAt(Math.floor(viewer.recording.steps.length * i / 24) + (i % 4) / 4);
		viewer.draw();
		viewer.guard(() => viewer.stage.things);
	}
	return viewer.stage !== undefined;
})()`

func testGame(t *testing.T, browser *chromium.Browser, g *engine.Game) {
	path := filepath.Join(t.TempDir(), "match.bout")
	result := record(t, g, path, "ann=house:greedy", "bob=house:random")
	address, _ := serve(t, shipped(), "view", path)
	page := browser.Open(t, address+"#step=10&theme=light", 1000, 640)
	page.Wait(loaded)
	page.WaitText("#step", "Step 10")
	press(page, kb.ArrowLeft)
	page.Wait(`location.hash === "#step=9"`)

	thing := "viewer.stage.things.findLast((thing) => !thing.rect && viewer.stage.boardAt(viewer.stage.shown.view.toStage(thing.x, thing.y)))"
	clickAt(page, "board", "((t) => Object.values(viewer.stage.shown.view.toStage(t.x, t.y)))("+thing+")")
	page.Wait(`typeof viewer.pinned === "string" && document.querySelector("#pin dd").checkVisibility()`)
	if !chromium.Value[bool](page, sweep) {
		t.Fatal("the renderer failed")
	}
	checkStaging(t, page)

	clickAt(page, "timeline", `[document.getElementById("timeline").clientWidth / 2, 50]`)
	page.Wait(fmt.Sprintf("Math.abs(viewer.playback.time - %d / 2) <= 1", result.Steps))
	press(page, kb.End)
	for _, player := range result.Players {
		if player.Rank == 1 && result.Players[0].Rank != result.Players[1].Rank {
			page.WaitText("#closing h2", player.Name+" wins")
		}
	}
	page.WaitText("#closing .why", result.Why)
	page.Resize(360, 640)
	press(page, kb.Home)
	page.Wait("viewer.size.width <= 360 && viewer.playback.time === 0 && document.documentElement.scrollWidth <= 360")
}

// toyWith is the toy game with a renderer of a white board, four tiles square, that runs some code.
func toyWith(code string) *engine.Game {
	return withFiles(toyGame, fstest.MapFS{"renderer.js": {Data: []byte(`export const contract = 1;
export const create = (match, kit) => ({
	stepsPerSecond: 4,
	layout: ({ width, height }) => ({
		viewport: { x: 0, y: 0, width, height },
		matrix: kit.fit({ x: -0.5, y: -0.5, width: 4, height: 4 }, { x: 0, y: 0, width, height }, { flipY: true }),
		grid: true,
	}),
	draw(ctx, scene) { ctx.fillStyle = "#fff"; ctx.fillRect(0, 0, scene.width, scene.height); ` + code + ` },
	things: (scene) => [{ key: "purse", title: "Purse", x: 0, y: 3, fields: { coins: scene.before.coins[0] } }],
});`)}})
}

func testExported(t *testing.T, browser *chromium.Browser) {
	dir, g := t.TempDir(), toyWith("")
	path, exported := filepath.Join(dir, "match.bout"), filepath.Join(dir, "match.html")
	record(t, g, path, "<u>=house:greedy", "rude="+testbot.Bot("rude"), "house:idle", "--set", "turns=7")
	bouttest.MustRun(t, g, "replay", "export", path, "--format", "html", "-o", exported)
	page := browser.Open(t, (&url.URL{Scheme: "file", Path: filepath.ToSlash(exported), Fragment: "step=2"}).String(), 1200, 700)
	page.Wait(loaded)

	// Step 2 is decided on seeing two steps' coins.
	page.WaitText("#scoreboard li", "<u>forfeit6")
	page.WaitText("#details .log", "thought 2 "+markup)
	page.WaitText("#details .errors", "wishes[0]: wishes are not granted")
	press(page, "i")
	page.WaitText("#pin", "coins6")
	page.Wait(`!window.injected && !document.querySelector("img, u")`)

	// The drawing's green cell is at 2, 1, with +y up.
	const cellIsGreen = `(({ x, y }) => { const copy = new OffscreenCanvas(1, 1).getContext("2d"); copy.drawImage(document.getElementById("board"), -Math.round(x), -Math.round(y));
		const [red, green] = copy.getImageData(0, 0, 1, 1).data; return green > red + 50; })({ x: viewer.size.width / 2 + viewer.size.height / 8, y: viewer.size.height * 5 / 8 })`
	page.Wait(cellIsGreen)
	page.Click(`[aria-label="Drawings of rude"]`)
	page.Wait("!" + cellIsGreen)

	wantToast(page, func() { press(page, "c") },
		"bout play toy house:greedy house:greedy house:idle --from toy-3.bout --at 2", "stands in for <u> and rude")
	file := chromium.Value[string](page, `toasted.querySelector('a[download="toy-3.bout"]').href.split(",")[1]`)
	downloaded, err := base64.StdEncoding.DecodeString(file)
	if err != nil {
		t.Fatal(err)
	}
	write(t, path, downloaded)
	bouttest.MustRun(t, g, "replay", "verify", path)
	press(page, "+")
	page.Wait(`location.hash.includes("zoom=1.4")`)
	if draws := chromium.Value[int](page, `(async () => { await `+twoFrames+`; const before = viewer.draws;
		await new Promise((done) => setTimeout(done, 500)); return viewer.draws - before; })()`); draws != 0 {
		t.Errorf("a paused viewer drew %d times", draws)
	}

	// The projector tells neither the length, nor the forfeit at step 4, nor any log.
	press(page, "p")
	page.Wait(`!/of 7|forfeit|thought|wins/i.test(document.body.innerText) && document.getElementById("scrubber").max === "100"`)
	page.Wait(`viewer.moments.length === 4`)
	press(page, " ")
	page.WaitText("#closing", "<u> wins")
	page.WaitText("#closing", "Hoarder")
	page.WaitText("#closing", "Forfeit: crashed")
	page.Wait(`[...document.querySelectorAll("button, input, select")].every((c) => !c.checkVisibility() || c.ariaLabel || c.labels.length || c.textContent.trim())`)
}

func testLive(t *testing.T, browser *chromium.Browser) {
	gate := filepath.Join(t.TempDir(), "go on")
	address, output := serve(t, engine.Games{toyGame}, "play", "toy", "rude="+testbot.Bot("rude", gate), "ann=house:idle", "--view", "--no-clock")
	page := browser.Open(t, address, 1000, 640)
	page.WaitText("#step", "Step 2")
	page.WaitText("#live", "Live")
	page.WaitText("#fallback", "coins[6, 0]")
	page.WaitText("#details .thinking", "no limit")
	write(t, gate, nil)
	page.WaitText("#closing", "ann wins")
	for line := range output {
		if strings.Contains(line, "crashed") {
			break
		}
	}
	// The result is printed, and the match is still served.
	page.Reload()
	page.Wait(loaded + ` && viewer.recording.header.steps === 4 && !viewer.recording.failure`)
}

func testFolder(t *testing.T, browser *chromium.Browser) {
	dir := t.TempDir()
	record(t, toyGame, filepath.Join(dir, "replays", "10.bout"), "<u>=house:greedy", "bob=house:idle", "--set", "turns=3000")
	record(t, toyGame, filepath.Join(dir, "replays", "9.bout"), "ann=house:idle", "rude="+testbot.Bot("rude"))
	whole := read(t, filepath.Join(dir, "replays", "10.bout"))
	write(t, filepath.Join(dir, "cut.bout"), whole[:len(whole)*3/4])
	write(t, filepath.Join(dir, "empty.bout"), nil)
	write(t, filepath.Join(dir, "report.html"), []byte(`<!doctype html><link rel="icon" href="data:,"><style>a{color:red}</style><a id="game" href="replays/9.bout">game</a>`))
	// This bout lacks the toy game.
	address, _ := serve(t, shipped(), "view", dir)
	page := browser.Open(t, address, 1200, 700)
	page.Click("#game")
	page.WaitText("#fallback", "coins")
	wantToast(page, func() { press(page, kb.Home+"c") }, "lacks the game")
	page.Click("a.brand")
	page.Click(`a[href$="?list"]`)

	listed := func(want string) {
		t.Helper()
		page.Wait(`[...document.querySelectorAll("#rows .file")].map((cell) => cell.textContent).join() === "` + want + `"`)
	}
	listed("cut.bout,empty.bout,replays/9.bout,replays/10.bout")
	page.WaitText("#rows", "empty.bout is not a bout replay")
	page.WaitText("#rows", "<u>9,000")
	page.Click("#columns button")
	listed("replays/10.bout,replays/9.bout,empty.bout,cut.bout")
	page.Do(chromedp.SendKeys(chromedp.CSS("#search"), "bob"))
	listed("replays/10.bout,cut.bout")

	page.Click(`a[href="./cut.bout"]`)
	page.WaitText("#warnings", "cut.bout is cut short")
	page.Wait("viewer.recording.steps.length > 0")
	page.Go(address + "empty.bout")
	page.WaitText("#stage", "it is empty")
}

func testBrokenRenderer(t *testing.T, browser *chromium.Browser) {
	address, _ := serve(t, engine.Games{toyWith(`if (scene.number > 0) throw new Error("out of paint");`)}, "view", toyReplay(t))
	page := browser.Open(t, address+"#step=1", 1000, 640)
	page.WaitText("#warnings", "out of paint")
	page.WaitText("#fallback", "coins[3, 0]")
	page.WaitConsole("out of paint")
}

// openToy shows a match of the toy game, whose renderer runs some code.
func openToy(t *testing.T, browser *chromium.Browser, code string) *chromium.Page {
	address, _ := serve(t, engine.Games{toyWith(code)}, "view", toyReplay(t))
	page := browser.Open(t, address+"#step=0", 1200, 700)
	page.Wait(loaded)
	return page
}

func testPictures(t *testing.T, browser *chromium.Browser) {
	page := openToy(t, browser, `const paint = (name, ...rect) => (own) => {
			window.paints?.push(name);
			own.fillStyle = "#000";
			own.fillRect(...rect);
		};
		kit.layer(ctx, "land", 0, (own) => { paint("layer", 0, 0, 1, 1)(own); own.fillStyle = "#fff"; own.fillRect(0, 0, 200, 200); });
		kit.sprite(ctx, "square", 20.3 + scene.t, 20.3, 10.2, paint("sprite", -1, -1, 2, 2));
		kit.picture(ctx, "card", scene.number, { x: 40, y: 10, width: 20, height: 20 }, paint("picture", 45, 15, 99, 99));
		kit.sketch(ctx, "frame", 35, 20, 10, { color: "#000", width: 40 }, (pen) => pen.shape("M-40-60H40V60H-40z", "#fff"));`)
	// All are on whole pixels: the sprite from 15 to 25, the sketch's outline for two either side of 33
	// to 37, and the picture from 45 to its edge at 60.
	row := chromium.Value[string](page, `(() => { const copy = new OffscreenCanvas(70, 1).getContext("2d");
		copy.drawImage(document.getElementById("board"), 0, -20);
		return [...copy.getImageData(0, 0, 70, 1).data.filter((_, i) => i % 4 === 0)].map((red) => ({ 0: "#", 255: "." })[red] ?? "?").join("") })()`)
	if want := "...............##########......##....##......###############.........."; row != want {
		t.Errorf("the row of pixels is\n%s, want\n%s", row, want)
	}
	for _, step := range [][2]string{
		{"viewer.playback.stopAt(0.5)", ""},
		{"viewer.playback.stopAt(1)", "picture"},
		{"viewer.stage.camera.set(2)", "layer"},
		{`viewer.setTheme("dark")`, "layer,sprite,picture"},
	} {
		if got := chromium.Value[string](page, "window.paints = [], "+step[0]+", viewer.draw(), paints.join()"); got != step[1] {
			t.Errorf("%s painted %q again, want %q", step[0], got, step[1])
		}
	}
}

func testPinnedCard(t *testing.T, browser *chromium.Browser) {
	page := openToy(t, browser, "")
	// Panels line both sides, and the purse is at the top of what is left.
	chromium.Value[bool](page, `viewer.stage.renderer.things = ({ width, height }, view) => [
		...[0, width - 150].map((x) => ({ key: "panel " + x, title: "Panel", fields: {}, rect: { x, y: 0, width: 150, height } })),
		{ key: "purse", title: "Purse", ...view.toBoard(190, 40), radius: 0.1, fields: { coins: 1 } }], viewer.draw(), true`)
	clickAt(page, "board", "[190, 40]")
	page.WaitText("#pin", "Purse")
	page.Wait(`(({ offsetLeft: x, offsetTop: y, offsetWidth }) => x >= 150 && x + offsetWidth <= viewer.size.width - 150 && (x > 200 || y > 50))(document.getElementById("pin"))`)

	// The keys go round all things, though one is listed twice.
	chromium.Value[bool](page, `viewer.stage.renderer.things = () => ["a", "a", "b", "c"].map((key) => ({ key, title: key, fields: {} })),
		viewer.pinned = undefined, viewer.draw(), true`)
	for i, key := range "IIIIii" {
		press(page, string(key))
		page.Wait(fmt.Sprintf("viewer.pinned === '%c'", "abcacb"[i]))
	}

	chromium.Value[bool](page, `viewer.recording.steps[1].events = [{ type: "reap", seat: 0, data: { total: 5, crops: [{ x: 1 }, { x: 2 }] } }],
		viewer.playback.stopAt(1), true`)
	page.WaitText(".events summary", "house:greedy reap: total 5, 2 crops")
	page.Click(".events summary")
	page.WaitText(".events table", "#x0112")
}
