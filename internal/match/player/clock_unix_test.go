//go:build unix

package player

import (
	"errors"
	"os"
	"testing"
	"time"

	"github.com/bout-arena/bout/internal/sandbox"
)

func pipe(t *testing.T) (r, w *os.File) {
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = r.Close(), w.Close() })
	return r, w
}

func TestWaitingForACoreIsNotCharged(t *testing.T) {
	t.Parallel()
	const allowed = time.Minute
	for _, tc := range []struct {
		name string
		// The bot has waited for a core since its turn began, and now needs some more time to reply.
		waited, needs time.Duration
		want          error
	}{
		{"a reply after the deadline counts", allowed + allowed/5, 50 * time.Millisecond, nil},
		{"the refund has a limit", time.Hour, allowed / 2, errTimeout},
	} {
		t.Run(tc.name, func(t *testing.T) {
			t.Parallel()
			r, w := pipe(t)
			c, stalled := &conn{r: r, log: new(botLog)}, time.Duration(0)
			c.startTurn(time.Now().Add(-tc.waited), allowed, func() time.Duration { return stalled })
			stalled = tc.waited
			defer time.AfterFunc(tc.needs, func() { _, _ = w.WriteString("reply\n") }).Stop()
			if _, err := c.ReadLine(); !errors.Is(err, tc.want) {
				t.Fatalf("got %v, want %v", err, tc.want)
			}
			if took := c.took(); (took < allowed) != (tc.want == nil) {
				t.Errorf("it was charged %v of %v", took, allowed)
			}
		})
	}
}

// starvedReader gets to each read late, as on a busy machine.
type starvedReader struct{ *os.File }

func (r starvedReader) Read(p []byte) (int, error) {
	time.Sleep(5 * pollTimeout)
	return r.File.Read(p)
}

func TestAWaitingReplyIsReadHoweverLateWeLook(t *testing.T) {
	t.Parallel()
	r, w := pipe(t)
	if sandbox.Unread(r) < 0 {
		t.Skip("only Linux says whether input is waiting")
	}
	c := &conn{r: starvedReader{r}, log: new(botLog)}
	c.allow(pollTimeout)
	_, _ = w.WriteString("reply\n")
	if line, err := c.ReadLine(); string(line) != "reply" {
		t.Errorf("got %q, %v", line, err)
	}
	c.allow(time.Hour)
	_, _ = w.WriteString("more")
	if waiting, err := c.Wait(0); !waiting {
		t.Errorf("nothing seems to be waiting: %v", err)
	}
}
