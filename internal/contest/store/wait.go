package store

import (
	"context"
	"sync"
	"time"

	"github.com/bout-arena/bout/internal/runner"
)

// Broadcast wakes any number of goroutines that [Wait] for a change.
type Broadcast struct {
	mu      sync.Mutex
	changed chan struct{}
}

// next returns a channel that the next notify closes.
func (b *Broadcast) next() <-chan struct{} {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.changed == nil {
		b.changed = make(chan struct{})
	}
	return b.changed
}

func (b *Broadcast) notify() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.changed != nil {
		close(b.changed)
		b.changed = nil
	}
}

// minPollInterval keeps many waiters on a busy server from reading at every change.
const minPollInterval = 25 * time.Millisecond

// Wait reads a value after each change until it is finished. If ctx ends first, it returns the last one read.
func Wait[T any](ctx context.Context, changes *Broadcast, read func(context.Context) (T, error), finished func(T) bool) (T, error) {
	for {
		next := changes.next()
		v, err := read(context.WithoutCancel(ctx))
		if err != nil || finished(v) || !runner.Sleep(ctx, minPollInterval) {
			return v, err
		}
		select {
		case <-next:
		case <-ctx.Done():
			return v, nil
		}
	}
}

// Wakeup wakes the one goroutine that receives from it. It needs a capacity of 1.
type Wakeup chan struct{}

// Notify never blocks: a wakeup that is already pending serves for this one too.
func (w Wakeup) Notify() {
	select {
	case w <- struct{}{}:
	default:
	}
}
