package runner

import (
	"context"
	"slices"
	"sync"

	"golang.org/x/sync/semaphore"
)

// slots shares a machine among jobs. A slot stands for one core.
type slots struct {
	count int
	sem   *semaphore.Weighted
	// cpus lists the CPUs of each slot. No two slots share one. It is nil if the slots cannot be kept apart.
	cpus [][]int

	mu   sync.Mutex
	free []int
}

// newSlots divides the CPUs among count slots, if there are enough. It gives out every CPU, so that
// the kernel can still move a job away from other work on a machine with few slots.
func newSlots(count int, cpus []int) *slots {
	s := &slots{count: count, sem: semaphore.NewWeighted(int64(count))}
	for slot := range count {
		s.free = append(s.free, slot)
		if count <= len(cpus) {
			s.cpus = append(s.cpus, cpus[slot*len(cpus)/count:(slot+1)*len(cpus)/count])
		}
	}
	return s
}

// acquire waits for need slots, or for all if there are fewer, and adds any that are idle up to want.
// The caller must release them.
func (s *slots) acquire(ctx context.Context, need, want int) (held []int, err error) {
	n := min(need, s.count)
	if err := s.sem.Acquire(ctx, int64(n)); err != nil {
		return nil, err
	}
	for n < want && s.sem.TryAcquire(1) {
		n++
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	rest := len(s.free) - n
	held, s.free = slices.Clone(s.free[rest:]), s.free[:rest]
	return held, nil
}

func (s *slots) release(held []int) {
	s.mu.Lock()
	s.free = append(s.free, held...)
	s.mu.Unlock()
	s.sem.Release(int64(len(held)))
}

// cpusOf returns the CPUs of some slots, or nil if slots have none of their own.
func (s *slots) cpusOf(held []int) (cpus []int) {
	if s.cpus == nil {
		return nil
	}
	for _, slot := range held {
		cpus = append(cpus, s.cpus[slot]...)
	}
	return cpus
}
