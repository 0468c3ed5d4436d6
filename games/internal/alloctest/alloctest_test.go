package alloctest_test

import (
	"runtime"
	"sync/atomic"
	"testing"

	"github.com/bout-arena/bout/games/internal/alloctest"
)

var kept atomic.Pointer[[64]byte]

func allocate(depth int) {
	if depth == 0 {
		kept.Store(new([64]byte))
	} else {
		allocate(depth - 1)
	}
}

func TestItCountsOnlyTheFunctionsOwnAllocations(t *testing.T) {
	var stop atomic.Bool
	defer stop.Store(true)
	go func() {
		for !stop.Load() {
			allocate(0)
			runtime.Gosched()
		}
	}()
	awaitTheOther := func() {
		for last := kept.Load(); kept.Load() == last; {
			runtime.Gosched()
		}
	}
	var tiny atomic.Pointer[byte]
	if alloctest.Count(1, func() { tiny.Store(new(byte)) }) != 1 {
		t.Error("one byte went uncounted")
	}
	for name, tc := range map[string]struct {
		f    func()
		want int64
	}{
		"none":                {func() {}, 0},
		"two":                 {func() { allocate(0); allocate(0) }, 2},
		"deep in the stack":   {func() { allocate(100) }, 1},
		"another goroutine's": {awaitTheOther, 0},
	} {
		for _, runs := range []int{1, 3} {
			if got := alloctest.Count(runs, tc.f); got != int64(runs)*tc.want {
				t.Errorf("%s, in %d runs: got %d, want %d", name, runs, got, int64(runs)*tc.want)
			}
		}
	}
}
