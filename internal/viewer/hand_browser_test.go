package viewer_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/testutil/chromium"
)

// seatPage is a seat's page, worked by the browser's own mouse, touch and keys. Scripts only look.
type seatPage struct {
	*chromium.Page
	t *testing.T
}

func openSeat(t *testing.T, b *chromium.Browser, address string) seatPage {
	t.Helper()
	p := seatPage{Page: b.Open(t, "about:blank", 1000, 720), t: t}
	// Without animations, a match takes a test's time.
	reduced := []*emulation.MediaFeature{{Name: "prefers-reduced-motion", Value: "reduce"}}
	p.Do(chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: reduced})
		return err
	}))
	p.Go(address)
	return p
}

// asPhone loads the page again on a small touch screen.
func (p seatPage) asPhone() seatPage {
	p.Do(chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, sizeErr := chromedp.Call(ctx, emulation.SetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{Width: 390, Height: 844, DeviceScaleFactor: 1, Mobile: true})
		_, touchErr := chromedp.Call(ctx, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: true})
		return errors.Join(sizeErr, touchErr)
	}))
	p.Reload()
	return p
}

// finger sends a touch event. One that ends a touch has no spot.
func (p seatPage) finger(kind input.DispatchTouchEventType, spots ...spot) {
	p.t.Helper()
	params := input.DispatchTouchEventParams{Type: kind, TouchPoints: []*input.TouchPoint{}}
	for _, at := range spots {
		params.TouchPoints = append(params.TouchPoints, &input.TouchPoint{X: at.X, Y: at.Y})
	}
	p.Do(chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, input.DispatchTouchEvent, params)
		return err
	}))
}

// swipe puts a finger on the first spot and lifts it at the last, so one spot is a tap.
func (p seatPage) swipe(spots ...spot) {
	p.t.Helper()
	p.finger(input.DispatchTouchEventTypeTouchStart, spots[0])
	for _, at := range spots[1:] {
		p.finger(input.DispatchTouchEventTypeTouchMove, at)
	}
	p.finger(input.DispatchTouchEventTypeTouchEnd)
}

// idle waits until the page asks for an order, or shows the result.
func (p seatPage) idle() {
	p.t.Helper()
	p.Wait(`(seat.status.result || seat.due && !seat.kept.auto) && /Your move|over/.test(state.textContent)`)
	settle(p.Page)
}

func (p seatPage) is(expression string) bool {
	return chromium.Value[bool](p.Page, "Boolean("+expression+")")
}

func (p seatPage) over() bool { return p.is("seat.status.result") }

type spot struct{ X, Y float64 }

// click clicks the button whose label starts with some text.
func (p seatPage) click(label string) {
	p.t.Helper()
	find := fmt.Sprintf(`[...document.querySelectorAll("button")].find((b) => b.checkVisibility() && b.textContent.startsWith(%q))`, label)
	p.Wait(find)
	at := chromium.Value[spot](p.Page, `((b) => (b.scrollIntoView({block: "nearest"}), ((r) => ({X: r.x + r.width / 2, Y: r.y + r.height / 2}))(b.getBoundingClientRect())))(`+find+`)`)
	p.Do(chromedp.MouseClickXY(at.X, at.Y))
}

func (p seatPage) press(label string) {
	p.t.Helper()
	p.click(label)
	p.idle()
}

func (p seatPage) key(key string) {
	p.t.Helper()
	p.Do(chromedp.KeyEvent(key))
	p.idle()
}

// on returns the place in the window of a point of the board, which an expression gives.
func (p seatPage) on(point string) spot {
	p.t.Helper()
	return chromium.Value[spot](p.Page, `((p, r) => ({X: p.x + r.x, Y: p.y + r.y}))(
		(({x, y}) => viewer.stage.shown.view.toStage(x, y))(`+point+`), board.getBoundingClientRect())`)
}

// drag presses at the first point and lets go at the last, so one point is a click.
func (p seatPage) drag(points ...string) {
	p.t.Helper()
	at := p.on(points[0])
	p.Do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, at.X, at.Y), chromedp.MouseEvent(input.DispatchMouseEventTypeMousePressed, at.X, at.Y, chromedp.ButtonLeft))
	for _, point := range points[1:] {
		at = p.on(point)
		p.Do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, at.X, at.Y, chromedp.ButtonLeft))
	}
	p.Do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseReleased, at.X, at.Y, chromedp.ButtonLeft))
	p.idle()
}

// hover points at the board, and returns what the page says that a click would do.
func (p seatPage) hover(point string) string {
	p.t.Helper()
	at := p.on(point)
	p.Do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, at.X, at.Y))
	p.idle()
	return chromium.Value[string](p.Page, "outlook.textContent")
}

// repeatUntil gives an order until an expression holds, as a person does when news interrupts it.
func (p seatPage) repeatUntil(expression string, order func()) {
	p.t.Helper()
	for n := 0; !p.is(expression); n++ {
		if n == 60 || p.over() {
			p.t.Fatalf("%s never held; the page says: %s", expression, chromium.Value[string](p.Page, "document.body.innerText"))
		}
		order()
	}
}

func TestPlayByClicks(t *testing.T) {
	b := chromium.ForTest(t)
	for _, tc := range []struct {
		game string
		args []string
		play func(*testing.T, seatPage)
		// score follows from the rulebook and the orders given.
		score func(float64) bool
	}{
		{"farm", []string{"--set", "turns=16", "--set", "bandStart=7"}, playFarm, func(score float64) bool { return score == 300-5*5+5*5.5 }},
		{"galapagos", []string{"--set", "turnLimit=23"}, playGalapagos, func(score float64) bool { return score == 7+1 }},
		{"dungeon", []string{"--set", "nbRounds=1", "--set", "maxTurns=24", "--map", writeMap(t)}, playDungeon, func(score float64) bool { return score == 3+12+3 }},
		{"vinyl", []string{"--set", "turns=45"}, playVinyl, func(score float64) bool { return score >= 3 }},
	} {
		t.Run(tc.game, func(t *testing.T) {
			g, path := shippedGame(t, tc.game), filepath.Join(t.TempDir(), "m.bout")
			address, lines := serve(t, engine.Games{g}, append([]string{"play", tc.game, "human", "house:idle", "--seed", "3", "--replay", path}, tc.args...)...)
			p := openSeat(t, b, address)
			p.idle()
			tc.play(t, p)
			p.repeatUntil("seat.status.result", func() { p.key(" ") })
			p.WaitText("#closing", "human wins")
			if got := saved(t, g, lines, path).Players[0]; !tc.score(got.Score) || got.Rejected > 0 || got.Status != match.OK {
				t.Errorf("the person's result is %+v", got)
			}
		})
	}
}

func playFarm(t *testing.T, p seatPage) {
	p.press("Start the season")
	if !p.is(`/No seed pays/.test(panel.textContent) == panel.querySelector(".primary").textContent.startsWith("Wait")`) {
		t.Error("the advice and the highlighted button disagree")
	}
	p.drag("{x: 4, y: 2}")
	if !p.is("seat.turn.view.farmers[0].x == 4 && seat.turn.view.farmers[0].y == 2") {
		t.Fatal("a click did not walk the farmer there")
	}
	wantToast(p.Page, func() { p.press("Sell") }, "You carry no harvest")
	p.press("Potato")
	p.Do(chromedp.Focus(chromedp.CSS(".slider input")), chromedp.KeyEvent(strings.Repeat(kb.ArrowLeft, 5)))
	p.press("Buy for $25")
	if got := p.hover("{x: 13, y: 5}"); !strings.Contains(got, "about $5.50") {
		t.Errorf("pointing at the soil says %q, want a potato's value", got)
	}
	// There are seeds for the first five tiles alone.
	p.drag("{x: 13, y: 5}", "{x: 19, y: 5}")
	p.drag("{x: 13, y: 5}", "{x: 17, y: 5}")
	p.key("s")
}

func TestPlayByTouch(t *testing.T) {
	run := start(t, engine.Games{shippedGame(t, "farm")}, "play", "farm", "human", "house:idle", "--seed", "3", "--set", "turns=16", "--set", "bandStart=7")
	p := openSeat(t, chromium.ForTest(t), run.address).asPhone()
	const me = "seat.turn.view.farmers[0]"
	// Buttons get the mouse: on a loaded machine a tap can last as long as a long press, which clicks nothing.
	await := func(expression string) {
		t.Helper()
		p.Wait(expression)
		p.idle()
	}
	p.idle()
	p.click("Start the season")
	await("seat.turn.view.turn == 1")
	p.finger(input.DispatchTouchEventTypeTouchStart, p.on("{x: 2, y: 1}"))
	p.WaitText("#outlook", "Walk here: 1 turn")
	p.finger(input.DispatchTouchEventTypeTouchEnd)
	await(me + ".x == 2 && " + me + ".y == 1")
	p.click("Potato")
	await(`seat.kept.plan.chosen`)
	p.click("Buy for $50")
	await(me + ".seeds.potato == 10")
	p.swipe(p.on("{x: 13, y: 4}"), p.on("{x: 14, y: 4}"), p.on("{x: 15, y: 4}"))
	await(`seat.turn.view.crops.map(({x, y}) => [x, y]).sort().join(" ") == "13,4 14,4 15,4"`)

	// A finger that starts on the grass pans, and gives no order.
	step, from := chromium.Value[int](p.Page, "seat.status.step"), p.on("{x: 13, y: 1}")
	p.swipe(from, spot{from.X + 30, from.Y}, spot{from.X + 60, from.Y})
	p.idle()
	if to := p.on("{x: 13, y: 1}"); to.X < from.X+25 || chromium.Value[int](p.Page, "seat.status.step") != step {
		t.Errorf("a swipe over the grass moved it from %v to %v, or played a step", from, to)
	}
}

func playGalapagos(t *testing.T, p seatPage) {
	const tribe = `seat.turn.view.creatures.filter(({owner}) => owner == 0)`
	pair := chromium.Value[[]int](p.Page, `((all) => all.flatMap((a) => all.filter((b) => b != a).map((b) => [a.id, b.id, Math.abs(a.x - b.x) + Math.abs(a.y - b.y)]))
		.sort((a, b) => a[2] - b[2])[0])(`+tribe+`)`)
	first, second := fmt.Sprintf("%s.find(({id}) => id == %d)", tribe, pair[0]), fmt.Sprintf("%s.find(({id}) => id == %d)", tribe, pair[1])
	p.drag(first)
	if got := p.hover("seat.turn.view.creatures.at(-1)"); !strings.HasPrefix(got, "Bite") {
		t.Errorf("pointing at an enemy says %q", got)
	}
	promised := chromium.Value[string](p.Page, `document.querySelector("#panel section:last-child small").textContent`)
	p.drag(first, second)
	p.repeatUntil(tribe+".length == 8", func() { p.press("Play on") })
	baby := chromium.Value[string](p.Page, "(({energy, carnivorism, herbivorism, speed, defense}) => "+
		"`energy ${energy}, bite ${carnivorism}, graze ${herbivorism}, speed ${speed}, defense ${defense}`)("+tribe+".at(-1))")
	if baby != promised {
		t.Errorf("the baby has %q, but the page promised %q", baby, promised)
	}
}

func writeMap(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "map.txt")
	write(t, path, []byte("#########\n#1#####2#\n#..C.V..#\n##P######\n#########\n"))
	return path
}

func playDungeon(t *testing.T, p seatPage) {
	wantToast(p.Page, func() { p.key(kb.ArrowLeft) }, "only hurts")
	p.key(kb.ArrowRight)
	if got := p.hover("{x: 3, y: 2}"); got != "Break the chest (5 hits) for 12 gold · 6 turns" {
		t.Errorf("pointing at a chest says %q", got)
	}
	p.drag("{x: 3, y: 2}")
	p.press("Undo")
	p.Wait("seat.status.cursor.undos == 1 && seat.due")
	p.idle()
	if !p.is("seat.turn.position.turn == 2") {
		t.Fatal("undo did not take back the whole standing order")
	}
	p.press("Loot")
	p.press("Leave")
}

func playVinyl(t *testing.T, p seatPage) {
	const ship, drifter = "seat.turn.view.teams[0].ships[0]", "seat.turn.view.teams[0].ships[3]"
	p.press("Start")
	p.key("v")
	// The last ship's berth is at the station's lower left, and a drag of 50 asks for a speed of 10.
	p.drag("{x: -282, y: -282}", "{x: -256, y: -306}")
	p.repeatUntil(ship+".cargo > 0", func() { p.press("Fly on") })
	if !p.is(fmt.Sprintf("Math.hypot(%s.vx, %[1]s.vy + 10) < 1", drifter)) {
		t.Errorf("a ship that was dragged south flies at %v", chromium.Value[any](p.Page, drifter))
	}
	p.key("1")
	p.press("Home")
}

// cutter forwards connections to an address, and can be unplugged.
type cutter struct {
	mu    sync.Mutex
	conns []net.Conn
	cut   bool
}

func (c *cutter) unplug(cut bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, conn := range c.conns {
		_ = conn.Close()
	}
	c.conns, c.cut = nil, cut
}

// through returns an address by way of a cutter.
func through(t *testing.T, address string) (string, *cutter) {
	t.Helper()
	target, _ := url.Parse(address)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	c := new(cutter)
	t.Cleanup(func() { _ = listener.Close(); c.unplug(true) })
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			c.mu.Lock()
			if far, err := net.Dial("tcp", target.Host); err == nil {
				c.conns = append(c.conns, near, far)
				go func() { _, _ = io.Copy(far, near) }()
				go func() { _, _ = io.Copy(near, far) }()
			}
			cut := c.cut
			if c.mu.Unlock(); cut {
				c.unplug(true)
			}
		}
	}()
	return strings.Replace(address, target.Host, listener.Addr().String(), 1), c
}

func TestTakeOverAndPlayByForm(t *testing.T) {
	top, _ := serve(t, engine.Games{toyGame}, "view", toyReplay(t))
	top, link := through(t, top)
	p := openSeat(t, chromium.ForTest(t), top+"#step=1")
	p.Wait(loaded)
	settle(p.Page)
	p.click("Take over from here")
	p.idle()
	p.WaitText("#moment", "Step 1")

	p.Do(chromedp.SendKeys(chromedp.CSS("[data-key=take] input"), "2"))
	p.press("Send")
	p.Reload()
	p.idle()
	p.WaitText("#moment", "Step 2")

	link.unplug(true)
	// The warning pushes the form down.
	p.WaitText("#offline", "connection")
	p.Do(chromedp.SendKeys(chromedp.CSS("[data-key=take] input"), "1"))
	p.click("Send")
	p.Wait(`performance.getEntriesByType("resource").some(({ name, responseStatus }) => name.endsWith("/order") && !responseStatus)`)
	p.WaitConsole("net::ERR_")
	link.unplug(false)
	p.Wait("offline.hidden && seat.status.step == 3")
	p.idle()

	p.press("Add")
	p.Do(chromedp.SendKeys(chromedp.CSS("[data-key=wishes] input"), "7"))
	p.press("Send")
	p.WaitText("#notices", "wishes are not granted")
	p.press("Hint")
	p.WaitText("#notices", "take: 3")
	p.press("Play it")
	p.WaitText("#closing", "human wins")
	if got := chromium.Value[float64](p.Page, "seat.status.result.players[0].score"); got != 3+2+1+1+3 {
		t.Errorf("the score is %v", got)
	}
	p.click("Watch it all")
	p.WaitText("#total", "of 5")
}
