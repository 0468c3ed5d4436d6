package viewer

import (
	"net/http"
	"runtime"
)

// maxOpenReplays bounds the replays that are being sent, each of which holds a decoder and a compressor.
const maxOpenReplays = 128

// throttle bounds the memory and the processors that decoding replays takes, so that a crowd of spectators
// cannot starve a contest's bots. Both channels are semaphores.
type throttle struct{ open, working chan struct{} }

func newThrottle() *throttle {
	return &throttle{open: make(chan struct{}, maxOpenReplays), working: make(chan struct{}, max(runtime.GOMAXPROCS(0)/4, 1))}
}

// serve calls respond when there is room, unless the client goes first.
func (t *throttle) serve(w http.ResponseWriter, r *http.Request, respond func(http.ResponseWriter)) {
	for _, semaphore := range []chan struct{}{t.open, t.working} {
		select {
		case semaphore <- struct{}{}:
			defer func() { <-semaphore }()
		case <-r.Context().Done():
			return
		}
	}
	respond(yieldingWriter{w, t.working})
}

// yieldingWriter gives up its place while it writes, so that a slow client holds up no other, and long
// replays take turns with short ones.
type yieldingWriter struct {
	http.ResponseWriter
	working chan struct{}
}

func (w yieldingWriter) Write(p []byte) (int, error) {
	<-w.working
	defer func() { w.working <- struct{}{} }()
	return w.ResponseWriter.Write(p)
}
