package viewer_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/testutil/bouttest"
	"github.com/bout-arena/bout/internal/testutil/chromium"
)

// knockout plays a tournament of two matches a pairing. In round 1 ann beats ann2, and bob draws with
// cat through every tie-break.
func knockout(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	bouttest.MustRun(t, toyGame, "tournament", "toy", "ann=house:greedy", "bob=house:idle", "cat=house:idle", "ann2=house:idle",
		"--format", "single-elimination", "--games", "2", "--seed", "1", "--replays", "all", "--out", dir)
	return dir
}

func post(t *testing.T, address, from string) int {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, address, nil)
	if err != nil {
		t.Fatal(err)
	}
	request.Header.Set("Sec-Fetch-Site", from)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	return response.StatusCode
}

func TestProjectorSendsNoUnwatchedResult(t *testing.T) {
	address, _ := serve(t, engine.Games{toyGame}, "view", knockout(t), "--projector")
	// want checks the replays that a page holds, each with a star if it holds its result too.
	want := func(page, want string) {
		t.Helper()
		var found struct {
			Replays []struct {
				Path    string
				Steps   int
				Players []struct{ Rank, Score float64 }
			}
		}
		config := regexp.MustCompile(`id="config">(.*)</script>`).FindStringSubmatch(get(t, address+page, "").body)
		if config == nil || json.Unmarshal([]byte(config[1]), &found) != nil {
			t.Fatalf("/%s is not the list", page)
		}
		var got []string
		for _, e := range found.Replays {
			name := strings.TrimSuffix(filepath.Base(e.Path), ".bout")
			if e.Steps > 0 || e.Players[0].Rank+e.Players[0].Score+e.Players[1].Score > 0 {
				name += "*"
			}
			got = append(got, name)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("/%s lists %s, want %s", page, got, want)
		}
	}
	const opening = "r1-ann-ann2-0 r1-ann-ann2-1 r1-bob-cat-0 r1-bob-cat-1"
	if status := post(t, address+"?skip=1", "cross-site"); status != http.StatusForbidden {
		t.Errorf("another site's post gave %d", status)
	}
	for _, page := range []string{"", "?list", "report.html"} {
		want(page, opening)
	}
	post(t, address+"replays/r1-bob-cat-0.bout?watched", "same-origin")
	want("", "r1-ann-ann2-0 r1-ann-ann2-1 r1-bob-cat-0* r1-bob-cat-1")
	post(t, address+"replays/r1-bob-cat-1.bout?watched", "same-origin")
	want("", "r1-ann-ann2-0 r1-ann-ann2-1 r1-bob-cat-0* r1-bob-cat-1* r1-bob-cat-2")
	post(t, address+"?skip=1", "same-origin")
	if page := get(t, address, "").body; !strings.Contains(page, "r2-ann-") {
		t.Errorf("the final is not listed after round 1: %s", page)
	}
}

const listedFiles = `[...document.querySelectorAll("#rows .file")].map((cell) => cell.textContent.slice(8, -5)).join(" ")`

func testHiddenResults(t *testing.T, browser *chromium.Browser) {
	dir := knockout(t)
	address, _ := serve(t, engine.Games{toyGame}, "view", dir)
	// ann loses nothing, though ann2 does.
	page := browser.Open(t, address+"?list#filter=ann&outcome=lost", 1200, 700)
	page.WaitText("#note", "No replay matches")
	page.Do(chromedp.SendKeys(chromedp.CSS("#search"), "2"))
	page.Wait(listedFiles + ` === "r1-ann-ann2-0 r1-ann-ann2-1"`)

	page.Go(address + "?list&again#sort=Winner&down=1")
	page.Click("#secret")
	const opening = listedFiles + ` === "r1-ann-ann2-0 r1-ann-ann2-1 r1-bob-cat-0 r1-bob-cat-1"`
	page.Wait(opening + ` && !/Winner|15|report/.test(document.querySelector("main").innerText.replace(/\d+:\d+|\d{3,}|\w+ \d+,/g, ""))`)
	page.Click("#rows a")
	page.Wait(loaded)
	page.Click("a.brand")
	page.Wait(opening + ` && !document.querySelector(".score")`)

	page.Click("#rows a")
	page.Wait(loaded)
	chromium.Value[bool](page, `addEventListener("message", ({ data }) => { window.told = data.type; }), true`)
	press(page, kb.End)
	page.WaitText("#closing .why", "The highest score wins.")
	page.Wait(`window.told === "bout:watched" && performance.getEntriesByType("resource").some(({ name }) => name.endsWith("?watched"))`)
	page.Click("#closing a")
	page.Wait(opening + ` && document.querySelectorAll(".score").length === 2`)
	page.Click("#skip")
	page.Wait(listedFiles + `.includes("r2-ann-")`)

	// Under --projector, neither the address nor a key leads out of projector mode.
	address, _ = serve(t, engine.Games{toyGame}, "view", dir, "--projector")
	page.Go(address + "replays/r1-ann-ann2-0.bout#projector=0")
	page.Wait(loaded)
	press(page, "p"+kb.ArrowRight)
	page.Wait(`viewer.playback.step === 1 && viewer.settings.projector`)
}

// checkStaging checks what a game's renderer says of a whole match, and what the projector makes of that.
func checkStaging(t *testing.T, page *chromium.Page) {
	t.Helper()
	for _, problem := range chromium.Value[[]string](page, `(() => {
		const { stage: { renderer, director }, recording: { steps, scores } } = viewer, problems = [];
		for (const step of steps) {
			for (const event of step.events) {
				const words = renderer.describe(event, step);
				if (!words || /undefined|NaN|null|[{[]/.test(words)) problems.push(event.type + " reads: " + words);
			}
			if (String(scores[step.number]) !== String(scores[step.number + 1]) && director.hurryAt(step.number) > 1)
				problems.push("it hurries through the score of step " + step.number);
		}
		return problems.slice(0, 5);
	})()`) {
		t.Error(problem)
	}
}

func openShipped(t *testing.T, browser *chromium.Browser, name, fragment string, args ...string) *chromium.Page {
	t.Helper()
	g, err := shipped().Find(name)
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "match.bout")
	record(t, g, path, args...)
	address, _ := serve(t, shipped(), "view", path)
	page := browser.Open(t, address+fragment, 1280, 720)
	page.Wait(loaded)
	return page
}

func testFarmCamera(t *testing.T, browser *chromium.Browser) {
	page := openShipped(t, browser, "farm", "#step=0&projector=1", "house:greedy", "house:greedy", "--set", "turns=40")
	var closest float64
	for step := 0; step < 80; step += 8 {
		shot := chromium.Value[struct {
			Zoom   float64
			InView bool
		}](page, fmt.Sprintf(`viewer.playback.stopAt(%d), viewer.draw(), (({ view: { scale, visible: v }, layout, scene }) => ({ Zoom: scale / layout.scale,
			InView: scene.before.farmers.every(({ x, y }) => x > v.x && y > v.y && x < v.x + v.width && y < v.y + v.height) }))(viewer.stage.shown)`, step))
		if closest = max(closest, shot.Zoom); !shot.InView {
			t.Errorf("at step %d a farmer is out of the picture", step)
		}
	}
	if closest < 1.5 {
		t.Errorf("the camera came no closer than %.2f times", closest)
	}

	// A link holds board coordinates, which a phone centres too, though it turns the field upright.
	press(page, "p")
	settle(page)
	press(page, "+++dds")
	// The address is written now and then, so it may be from between any two of those keys.
	page.Wait(`((link, { zoom, centre }) => !link.has("projector") && Object.entries({ zoom, ...centre }).every(([key, n]) => Math.abs(link.get(key) - n) < 0.001))(
		new URLSearchParams(location.hash.slice(1)), viewer.stage.camera)`)
	const middle = `(({ viewport: v, toBoard }) => Object.values(toBoard(v.x + v.width / 2, v.y + v.height / 2)).map((n) => n.toFixed(1)).join())(viewer.stage.shown.view)`
	settle(page)
	wide := chromium.Value[string](page, middle)
	page.Resize(390, 844)
	page.Reload()
	page.Wait(loaded + " && viewer.size.width <= 390")
	if narrow := chromium.Value[string](page, middle); narrow != wide {
		t.Errorf("a phone looks at %s, and a laptop at %s", narrow, wide)
	}
}

func testVinylHurry(t *testing.T, browser *chromium.Browser) {
	page := openShipped(t, browser, "vinyl", "#step=0&projector=1", "house:idle", "house:idle")
	// At its natural pace, the match lasts 100 seconds.
	if seconds := chromium.Value[float64](page, `viewer.recording.steps.reduce((sum, { number }) => sum + 1 / 3 / viewer.stage.director.hurryAt(number), 0)`); seconds > 25 {
		t.Errorf("a match in which nothing happens lasts %.0f s", seconds)
	}
	// All the ships are docked, so the camera frames the stations, 512 apart in a world of 1,024.
	page.Wait(`(({ x, y, width, height }) => x < -256 && y < -256 && x + width > 256 && y + height > 256 && width < 800)(viewer.stage.director.shotAt(10))`)
	page.Wait(`viewer.stage.things.some(({ title }) => title === "Allegro, ship 0") && !JSON.stringify(viewer.stage.things).includes("-of-")`)
	chromium.Value[bool](page, `viewer.playback.seek(50), viewer.playback.play(), true`)
	page.Wait(`viewer.playback.hurry > 1 || viewer.playback.atEnd`)
	chromium.Value[bool](page, `viewer.playback.seek(viewer.recording.steps.length - 5), viewer.playback.play(), true`)
	page.WaitText("#closing .why", "Both stations hold 0.0 t")
}

func testDungeonSecrets(t *testing.T, browser *chromium.Browser) {
	page := openShipped(t, browser, "dungeon", "#step=0", "house:greedy", "house:greedy", "house:greedy", "house:greedy", "--preset", "final", "--set", "nbRounds=1")
	// At step 40, the team to move draws over the whole map, and gives each adventurer a reason.
	mover := chromium.Value[int](page, `(() => {
		const { before, decisions } = viewer.recording.steps[40], { active } = before;
		decisions[active].draw = before.map.flatMap((row, y) => [...row].map((_, x) => ({ type: "cell", x, y, color: "#00ff00" })));
		decisions[active].action = { moves: before.entities.map(({ id }) => ({ adventurerId: id, direction: "up", reason: "my plan" })) };
		viewer.playback.stopAt(40);
		return active;
	})()`)
	type shown struct{ Drawing, Reason, Party, Card bool }
	for _, tc := range []struct {
		fog       string
		projector bool
		want      shown
	}{
		{"", false, shown{true, true, true, true}},
		{fmt.Sprint(mover), false, shown{true, true, true, true}},
		{fmt.Sprint((mover + 1) % 4), false, shown{}},
		{"", true, shown{Party: true}},
	} {
		got := chromium.Value[shown](page, fmt.Sprintf(`(() => {
			Object.assign(viewer.settings, { projector: %t, options: { fog: %q } });
			viewer.draw();
			const { x, y } = viewer.stage.shown.view.toStage(0, viewer.recording.positions[0].map.length >> 1), copy = new OffscreenCanvas(1, 1).getContext("2d");
			copy.drawImage(document.getElementById("board"), -Math.round(x), -Math.round(y));
			const [red, green] = copy.getImageData(0, 0, 1, 1).data;
			return { Drawing: green > red + 60, Reason: JSON.stringify(viewer.stage.things).includes("my plan"),
				Party: "adventurers" in viewer.stage.find("team %d").fields, Card: document.body.innerText.includes("my plan") };
		})()`, tc.projector, tc.fog, mover))
		if got != tc.want {
			t.Errorf("with fog %q and projector %t, team %d shows %+v, want %+v", tc.fog, tc.projector, mover, got, tc.want)
		}
	}
	if told := chromium.Value[int](page, `(() => {
		Object.assign(viewer.settings, { projector: false, options: { fog: "0" } });
		viewer.playback.stopAt(viewer.recording.steps.length - 1);
		const { before, after } = viewer.recording.steps.at(-1);
		before.corruption = after.corruption = before.map.flatMap((row, y) => [...row].flatMap((tile, x) => (tile === "#" ? [] : [[x, y]])));
		viewer.draw();
		return before.corruption.map(([x, y]) => viewer.stage.ground({ x, y })).filter(({ title, fields }) => title === "Fire" && !fields.seenBy.includes(0)).length;
	})()`); told > 0 {
		t.Errorf("the fog tells of fire on %d unseen tiles", told)
	}

	// Nothing that names a player or the moment is cut, and the result's buttons can be reached.
	for _, size := range [][2]int{{1280, 720}, {1920, 1080}, {390, 844}, {844, 390}} {
		page.Resize(size[0], size[1])
		if cut := chromium.Value[[]string](page, `viewer.playback.stopAt(Infinity), `+twoFrames+`.then(() => {
			for (const animation of document.getAnimations()) animation.finish();
			return [...document.querySelectorAll("#scoreboard .name, #step, #caption, #closing button")].filter((e) => {
				const { left, right, top, bottom, width } = e.getBoundingClientRect(), frame = (e.closest("#closing") ?? document.documentElement).getBoundingClientRect();
				return width === 0 || e.scrollWidth > e.clientWidth + 1 || left < 0 || right > innerWidth || top < frame.top || bottom > frame.bottom;
			}).map((e) => e.textContent);
		})`); len(cut) > 0 {
			t.Errorf("at %v these are cut: %q", size, cut)
		}
	}
}
