package match

import (
	"errors"
	"sync"
	"time"
)

// ErrSuspended spoils a match in which a bot was charged for time while bout itself stood still, as
// after Ctrl-Z or on a sleeping laptop. Playing the match again is the remedy.
var ErrSuspended = errors.New("bout was suspended while a bot's clock ran")

const (
	pulseInterval = 100 * time.Millisecond
	// longestGap is the most between two pulses that a busy machine explains.
	longestGap = 600 * time.Millisecond
)

// pulse notices suspensions, as gaps in a steady beat.
type pulse struct {
	mu         sync.Mutex
	last, woke time.Time
	timer      *time.Timer
	stopped    bool
}

func startPulse() *pulse {
	p := &pulse{last: time.Now()}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.timer = time.AfterFunc(pulseInterval, p.beat)
	return p
}

func (p *pulse) beat() {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	if now.Sub(p.last) > longestGap {
		p.woke = now
	}
	if p.last = now; !p.stopped {
		p.timer.Reset(pulseInterval)
	}
}

// suspendedSince reports whether bout has stood still since t.
func (p *pulse) suspendedSince(t time.Time) bool {
	p.beat()
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.woke.After(t)
}

func (p *pulse) stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stopped = true
	p.timer.Stop()
}
