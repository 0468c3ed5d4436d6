package viewer

import (
	"context"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

// stalledClient takes no bytes until it is released.
type stalledClient struct {
	http.ResponseWriter
	release chan struct{}
}

func (c stalledClient) Write(p []byte) (int, error) {
	<-c.release
	return len(p), nil
}

func TestThrottle(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limit, decoded, release := newThrottle(), make(chan struct{}), make(chan struct{})
		ctx, leave := context.WithCancel(t.Context())
		var begun, ended atomic.Int64
		expect := func(what string, count *atomic.Int64, want int) {
			t.Helper()
			if synctest.Wait(); count.Load() != int64(want) {
				t.Errorf("%s: %d, want %d", what, count.Load(), want)
			}
		}
		for range maxOpenReplays + 10 {
			go func() {
				defer ended.Add(1)
				limit.serve(stalledClient{release: release}, httptest.NewRequestWithContext(ctx, http.MethodGet, "/", nil), func(w http.ResponseWriter) {
					begun.Add(1)
					<-decoded
					_, _ = w.Write(nil)
				})
			}()
		}
		expect("decoding at once", &begun, cap(limit.working))
		close(decoded)
		expect("begun while every client stalls", &begun, maxOpenReplays)
		leave()
		expect("gone from the queue", &ended, 10)
		close(release)
		expect("ended", &ended, maxOpenReplays+10)
		if len(limit.open)+len(limit.working) > 0 {
			t.Error("a place was not given back")
		}
	})
}
