package contest

import (
	"context"
	"sync"
	"time"

	"github.com/bout-arena/bout/internal/runner"
)

// nudge wakes the one goroutine that waits on a channel of capacity 1.
func nudge(sleeper chan struct{}) {
	select {
	case sleeper <- struct{}{}:
	default:
	}
}

// signal wakes any number of goroutines.
type signal struct {
	mu   sync.Mutex
	wake chan struct{}
}

// next returns a channel that the next fire closes.
func (s *signal) next() <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.wake == nil {
		s.wake = make(chan struct{})
	}
	return s.wake
}

func (s *signal) fire() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.wake != nil {
		close(s.wake)
		s.wake = nil
	}
}

// lookGap keeps many waiters on a busy server from reading at every change.
const lookGap = 25 * time.Millisecond

// await looks at each change until it sees something finished, and returns the last that it saw when ctx ends.
func await[T any](ctx context.Context, changed *signal, look func(context.Context) (T, error), finished func(T) bool) (T, error) {
	for {
		next := changed.next()
		seen, err := look(context.WithoutCancel(ctx))
		if err != nil || finished(seen) || !runner.Sleep(ctx, lookGap) {
			return seen, err
		}
		select {
		case <-next:
		case <-ctx.Done():
			return seen, nil
		}
	}
}
