package match

import (
	"errors"
	"sync"
	"time"
)

// ErrSuspended voids a match in which a bot was charged for time while bout itself was suspended, as
// after Ctrl-Z or on a sleeping laptop. Playing the match again is the remedy.
var ErrSuspended = errors.New("bout was suspended while a bot's clock ran")

const (
	heartbeatInterval = 100 * time.Millisecond
	// maxHeartbeatGap is the longest gap that a busy machine explains.
	maxHeartbeatGap = 600 * time.Millisecond
)

// heartbeat detects that the process was suspended, by a timer that fires late.
type heartbeat struct {
	mu            sync.Mutex
	last, resumed time.Time
	timer         *time.Timer
	stopped       bool
}

func startHeartbeat() *heartbeat {
	h := &heartbeat{last: time.Now()}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.timer = time.AfterFunc(heartbeatInterval, h.beat)
	return h
}

func (h *heartbeat) beat() {
	h.mu.Lock()
	defer h.mu.Unlock()
	now := time.Now()
	if now.Sub(h.last) > maxHeartbeatGap {
		h.resumed = now
	}
	if h.last = now; !h.stopped {
		h.timer.Reset(heartbeatInterval)
	}
}

// suspendedSince reports whether the process has been suspended since t.
func (h *heartbeat) suspendedSince(t time.Time) bool {
	h.beat()
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.resumed.After(t)
}

func (h *heartbeat) stop() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.stopped = true
	h.timer.Stop()
}
