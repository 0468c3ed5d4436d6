// Package alloctest counts the allocations of a game's code, for its tests.
package alloctest

import (
	"runtime"
	"strings"
)

// PerRun is testing.AllocsPerRun for f's own goroutine. That counts the whole process, in which the runtime
// now and then allocates a timer or a thread: enough to fail a test of a few long runs. It empties every sync.Pool first.
func PerRun(runs int, f func()) int64 {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	defer func(rate int) { runtime.MemProfileRate = rate }(runtime.MemProfileRate)
	f()
	before := profiled()
	runtime.MemProfileRate = 1
	repeat(runs, f)
	return (profiled() - before) / int64(runs)
}

func repeat(runs int, f func()) {
	for range runs {
		f()
	}
}

// profiled counts the allocations under repeat so far.
func profiled() (total int64) {
	// The profile may be two collections old.
	runtime.GC()
	runtime.GC()
	var records []runtime.MemProfileRecord
	n, whole := runtime.MemProfile(nil, true)
	for !whole {
		records = make([]runtime.MemProfileRecord, 2*n)
		n, whole = runtime.MemProfile(records, true)
	}
	for _, record := range records[:n] {
		// A stack that was cut short is too deep to be the runtime's.
		if stack := record.Stack(); len(stack) == len(record.Stack0) || isUnderRepeat(stack) {
			total += record.AllocObjects
		}
	}
	return total
}

func isUnderRepeat(stack []uintptr) bool {
	frames := runtime.CallersFrames(stack)
	for {
		frame, more := frames.Next()
		if found := strings.HasSuffix(frame.Function, "/alloctest.repeat"); found || !more {
			return found
		}
	}
}
