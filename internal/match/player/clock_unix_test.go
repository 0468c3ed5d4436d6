//go:build unix

package player

import (
	"errors"
	"os"
	"testing"
	"time"
)

func TestWaitingForACoreIsNotCharged(t *testing.T) {
	t.Parallel()
	const allowed = 500 * time.Millisecond
	for _, tc := range []struct {
		name string
		// The bot waits for a core from the start of its turn, and replies as soon as it has one.
		waits time.Duration
		want  error
	}{
		{"a reply after the deadline counts", allowed + allowed/5, nil},
		{"the refund has a limit", time.Hour, errTimeout},
	} {
		t.Run(tc.name, func(t *testing.T) {
			t.Parallel()
			r, w, err := os.Pipe()
			if err != nil {
				t.Fatal(err)
			}
			defer r.Close()
			defer w.Close()
			c, began := &conn{r: r, log: new(botLog)}, time.Now()
			c.startTurn(began, allowed, func() time.Duration { return min(time.Since(began), tc.waits) })
			defer time.AfterFunc(tc.waits, func() { _, _ = w.WriteString("reply\n") }).Stop()
			if _, err := c.ReadLine(); !errors.Is(err, tc.want) {
				t.Fatalf("got %v, want %v", err, tc.want)
			}
			if took := c.took(); (took < allowed) != (tc.want == nil) {
				t.Errorf("it was charged %v of %v", took, allowed)
			}
		})
	}
}
