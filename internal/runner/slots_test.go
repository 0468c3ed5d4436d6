package runner

import (
	"context"
	"slices"
	"testing"
	"time"
)

func TestSlotsShareOutEveryCPUOnce(t *testing.T) {
	cpus := []int{0, 2, 3, 6, 7}
	for count := 1; count <= len(cpus)+1; count++ {
		s := newSlots(count, cpus)
		var all []int
		for range count {
			held, err := s.acquire(t.Context(), 1, 1)
			own := s.cpusOf(held)
			if err != nil || len(own) < len(cpus)/count {
				t.Fatalf("one of %d slots has CPUs %v, %v", count, own, err)
			}
			all = append(all, own...)
		}
		want := cpus
		if count > len(cpus) {
			want = nil
		}
		if slices.Sort(all); !slices.Equal(all, want) {
			t.Errorf("%d slots have CPUs %v, want %v", count, all, want)
		}
	}
}

func TestAJobWaitsForTheSlotsThatItNeedsAndBorrowsIdleOnes(t *testing.T) {
	s := newSlots(4, nil)
	take := func(need, want, got int) []int {
		t.Helper()
		ctx := t.Context()
		if got == 0 {
			var cancel func()
			ctx, cancel = context.WithTimeout(ctx, 10*time.Millisecond)
			defer cancel()
		}
		held, err := s.acquire(ctx, need, want)
		if len(held) != got || (err != nil) != (got == 0) {
			t.Fatalf("needing %d and wanting %d, got %v, %v; want %d slots", need, want, held, err, got)
		}
		return held
	}
	s.release(take(9, 9, 4))
	wide, build := take(2, 2, 2), take(1, 3, 2)
	take(1, 1, 0)
	s.release(build)
	take(3, 3, 0)
	s.release(wide)
	take(3, 3, 3)
}
