package match

import "sync/atomic"

// Echo passes one seat's log on as it is written, with the step. A nil *Echo discards it.
type Echo struct {
	show func(seat, step int, text []byte)
	seat int
	step atomic.Int64
}

// NewEcho returns nil if show is nil.
func NewEcho(show func(seat, step int, text []byte), seat int) *Echo {
	if show == nil {
		return nil
	}
	return &Echo{show: show, seat: seat}
}

// At says which step the text that follows belongs to.
func (e *Echo) At(step int) {
	if e != nil {
		e.step.Store(int64(step))
	}
}

// Write may be called from any goroutine.
func (e *Echo) Write(text []byte) {
	if e != nil && len(text) > 0 {
		e.show(e.seat, int(e.step.Load()), text)
	}
}
