package chromium

import (
	"errors"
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
}

// Open shows an address in a new tab. When the test ends, the tab closes, and any console error that
// Tab.Errors has not taken fails the test.
func (b *Browser) Open(t testing.TB, address string, width, height int) *Page {
	t.Helper()
	tab, err := b.NewTab(width, height, 1)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		for _, message := range tab.Errors() {
			t.Errorf("console: %.1000s", message)
		}
		tab.Close()
	})
	p := &Page{Tab: tab, t: t}
	p.Do(chromedp.Navigate(address))
	return p
}

func (p *Page) check(err error) {
	p.t.Helper()
	if err != nil {
		text, _ := Eval[string](p.Tab, "document.body.innerText")
		p.t.Fatalf("%v\nthe page says: %.2000s", err, text)
	}
}

// Do carries out some actions, such as chromedp.KeyEvent or chromedp.Click.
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

// Click clicks the first element that matches a CSS selector, once it is shown.
func (p *Page) Click(selector string) {
	p.t.Helper()
	p.Do(chromedp.Click(chromedp.CSS(selector)))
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

// WaitConsole returns once the console has shown an error with some text, which then fails no test.
func (p *Page) WaitConsole(text string) {
	p.t.Helper()
	for deadline := time.Now().Add(Timeout); time.Now().Before(deadline); time.Sleep(pollInterval) {
		found := false
		for _, message := range p.Tab.Errors() {
			if strings.Contains(message, text) {
				found = true
			} else {
				p.t.Errorf("console: %.1000s", message)
			}
		}
		if found {
			return
		}
	}
	p.t.Fatalf("the console never showed %q", text)
}
