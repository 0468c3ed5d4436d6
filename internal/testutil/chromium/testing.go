package chromium

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"
	json "github.com/go-json-experiment/json/v1"
)

// ForTest starts a browser that a test and its subtests share, or skips the test if there is none.
func ForTest(t testing.TB) *Browser {
	t.Helper()
	b, err := Start()
	if errors.Is(err, ErrMissing) {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(b.Close)
	return b
}

// Page is a tab whose failures fail a test. Only the page opened last draws, so use one at a time.
type Page struct {
	Tab *Tab
	t   testing.TB
	// expected holds the texts of the console errors that fail no test.
	expected []string
}

// Open shows an address in a new tab. When the test ends, the tab closes, and any console error that
// WaitConsole has not allowed fails the test.
func (b *Browser) Open(t testing.TB, address string, width, height int) *Page {
	t.Helper()
	tab, err := b.NewTab(width, height, 1)
	if err != nil {
		t.Fatal(err)
	}
	p := &Page{Tab: tab, t: t}
	t.Cleanup(func() {
		p.checkConsole()
		tab.Close()
	})
	p.Go(address)
	return p
}

// Go loads an address, which must differ from the page's own by more than its fragment.
func (p *Page) Go(address string) {
	p.t.Helper()
	p.leave(chromedp.Navigate(address))
}

// Reload loads the page again.
func (p *Page) Reload() {
	p.t.Helper()
	p.leave(chromedp.Reload())
}

// leave waits for a new document. chromedp alone would stop waiting if the old one rewrote its address meanwhile.
func (p *Page) leave(navigation chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	p.Wait("window.leaving = true")
	p.Do(navigation)
	p.Wait("!window.leaving")
}

// Resize returns once the page has a new size.
func (p *Page) Resize(width, height int) {
	p.t.Helper()
	p.Do(chromedp.EmulateViewport(int64(width), int64(height)))
	p.Wait(fmt.Sprintf("innerWidth === %d && innerHeight === %d", width, height))
}

func (p *Page) check(err error) {
	p.t.Helper()
	if err != nil {
		text, _ := Eval[string](p.Tab, "document.body.innerText")
		p.t.Fatalf("%v\nthe page says: %.2000s", err, text)
	}
}

// Do carries out some actions, such as chromedp.KeyEvent.
func (p *Page) Do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	p.check(p.Tab.Do(actions...))
}

// Wait returns once a JavaScript expression is truthy.
func (p *Page) Wait(expression string) {
	p.t.Helper()
	p.check(p.Tab.Wait(expression))
}

// WaitText returns once the first element that matches a CSS selector is shown and holds some text.
func (p *Page) WaitText(selector, text string) {
	p.t.Helper()
	p.Wait("((e) => e.checkVisibility() && e.textContent.includes(" + quote(text) + "))(document.querySelector(" + quote(selector) + "))")
}

// Click clicks the first element that matches a CSS selector, once a mouse could.
func (p *Page) Click(selector string) {
	p.t.Helper()
	p.ClickOn("document.querySelector(" + quote(selector) + ")")
}

// ClickOn clicks the middle of the element that a JavaScript expression finds, once nothing covers it.
// It aims and clicks in one step, between which the page could otherwise move or replace the element.
func (p *Page) ClickOn(find string) {
	p.t.Helper()
	p.Wait(`((e) => {
		e.scrollIntoViewIfNeeded();
		const { x, y, width, height } = e.getClientRects()[0], [clientX, clientY] = [x + width / 2, y + height / 2];
		const hit = document.elementFromPoint(clientX, clientY);
		if (!e.contains(hit) || e.disabled) return false;
		hit.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1, clientX, clientY }));
		return true;
	})(` + find + ")")
}

// DownloadTo has the browser save its downloads in a folder.
func (p *Page) DownloadTo(dir string) {
	p.t.Helper()
	_, err := chromedp.Call(p.Tab.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir})
	p.check(err)
}

// Value returns the value of a JavaScript expression, awaiting it if it is a promise.
func Value[T any](p *Page, expression string) T {
	p.t.Helper()
	value, err := Eval[T](p.Tab, expression)
	p.check(err)
	return value
}

// CPUTime returns the processor time that the page's process has used, which a busy machine does not inflate.
func (p *Page) CPUTime() time.Duration {
	p.t.Helper()
	_, err := chromedp.Call(p.Tab.ctx, performance.Enable, performance.EnableParams{})
	p.check(err)
	result, err := chromedp.Call(p.Tab.ctx, performance.GetMetrics, struct{}{})
	p.check(err)
	for _, metric := range result.Metrics {
		if metric.Name == "ProcessTime" {
			return time.Duration(metric.Value * float64(time.Second))
		}
	}
	p.t.Fatal("the browser reports no ProcessTime")
	return 0
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) // Strings always encode.
	return string(quoted)
}

// WaitConsole returns once the console has shown an error with some text. From then on, no such error fails the test.
func (p *Page) WaitConsole(text string) {
	p.t.Helper()
	p.expected = append(p.expected, text)
	for deadline := time.Now().Add(Timeout); time.Now().Before(deadline); time.Sleep(pollInterval) {
		if slices.ContainsFunc(p.checkConsole(), func(message string) bool { return strings.Contains(message, text) }) {
			return
		}
	}
	p.t.Fatalf("the console never showed %q", text)
}

// checkConsole returns the console's new errors, and fails the test for each that is not expected.
func (p *Page) checkConsole() []string {
	p.t.Helper()
	messages := p.Tab.Errors()
	for _, message := range messages {
		if !slices.ContainsFunc(p.expected, func(text string) bool { return strings.Contains(message, text) }) {
			p.t.Errorf("console: %.1000s", message)
		}
	}
	return messages
}
