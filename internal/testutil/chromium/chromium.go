// Package chromium drives a headless Chromium, for tests and screenshots.
package chromium

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"sync"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// Timeout is how long a page may take over anything. It allows for a loaded machine.
const Timeout = 90 * time.Second

const pollInterval = 15 * time.Millisecond

// unusedFeatures replaces chromedp's list, which has the first two. The address bar's menus are web pages,
// which even a headless window loads, at more cost than one of ours.
const unusedFeatures = "Translate,BlinkGenPropertyTrees,WebUIOmniboxPopup,WebUIOmniboxAimPopup"

// ErrMissing means that the machine has no Chromium.
var ErrMissing = errors.New("chromium is not installed")

// Browser is a running Chromium.
type Browser struct {
	ctx  context.Context
	stop context.CancelFunc
}

// Start starts a browser, which the caller must Close.
func Start() (*Browser, error) {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return start(path)
		}
	}
	return nil, ErrMissing
}

func start(path string) (*Browser, error) {
	// Chromium's own sandbox refuses root, as in a container, and these pages are our own.
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.NoSandbox,
		chromedp.DisableGPU, chromedp.Flag("disable-features", unusedFeatures), chromedp.WSURLReadTimeout(Timeout))
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, cancel := chromedp.NewContext(allocator)
	b := &Browser{ctx: ctx, stop: func() { cancel(); stop() }}
	if err := chromedp.Do(ctx); err != nil {
		b.stop()
		return nil, fmt.Errorf("start %s: %w", path, err)
	}
	return b, nil
}

// Close ends the browser and waits for it.
func (b *Browser) Close() {
	ctx, cancel := context.WithTimeout(b.ctx, Timeout)
	defer cancel()
	_ = chromedp.Cancel(ctx) // If it will not close by itself, stop kills it.
	b.stop()
}

// Tab is one page.
type Tab struct {
	ctx   context.Context
	close context.CancelFunc

	mu     sync.Mutex
	errors []string
}

// NewTab opens an empty page of a size in CSS pixels, with ratio device pixels to each. The caller must Close it.
func (b *Browser) NewTab(width, height int, ratio float64) (*Tab, error) {
	t := new(Tab)
	t.ctx, t.close = chromedp.NewContext(b.ctx)
	// The first action opens the tab, whose life would end with any deadline on it.
	if err := chromedp.Do(t.ctx, chromedp.EmulateViewport(int64(width), int64(height), chromedp.EmulateScale(ratio))); err != nil {
		t.close()
		return nil, err
	}
	messages := chromedp.Console(t.ctx)
	go func() {
		for message, err := range messages {
			if err == nil && message.Type != chromedp.ConsoleLog {
				t.mu.Lock()
				t.errors = append(t.errors, message.String())
				t.mu.Unlock()
			}
		}
	}()
	_, err := chromedp.Call(t.ctx, page.BringToFront, struct{}{})
	return t, err
}

// Close closes the tab.
func (t *Tab) Close() { t.close() }

// Errors returns and forgets what the console has shown, but for plain logs: exceptions, failed
// requests and breaches of a Content-Security-Policy among it.
func (t *Tab) Errors() []string {
	t.mu.Lock()
	defer t.mu.Unlock()
	found := t.errors
	t.errors = nil
	return found
}

// Do carries out some actions.
func (t *Tab) Do(actions ...chromedp.Action[chromedp.Void]) error {
	_, err := Run(t, chromedp.Steps(actions...))
	return err
}

// Run carries out an action that has a result.
func Run[T any](t *Tab, action chromedp.Action[T]) (T, error) {
	ctx, cancel := context.WithTimeout(t.ctx, Timeout)
	defer cancel()
	return chromedp.Run(ctx, action)
}

// Eval returns the value of a JavaScript expression, awaiting it if it is a promise.
func Eval[T any](t *Tab, expression string) (T, error) {
	return Run(t, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// Wait returns once a JavaScript expression is truthy in a page that has loaded, with its styles and
// scripts. Until then it may throw, and the page may change.
func (t *Tab) Wait(expression string) error {
	for deadline := time.Now().Add(Timeout); ; time.Sleep(pollInterval) {
		holds, err := Eval[bool](t, `document.readyState === "complete" && Boolean(`+expression+")")
		if holds {
			return nil
		}
		if time.Now().After(deadline) || t.ctx.Err() != nil {
			return errors.Join(fmt.Errorf("waited in vain for %s", expression), err)
		}
	}
}
