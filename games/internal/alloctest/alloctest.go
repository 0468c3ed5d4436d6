// Package alloctest counts the allocations of a game's code, for its tests.
package alloctest

import (
	"runtime"
	"strings"
)

// Count calls f once to warm it up, empties every sync.Pool, and counts what f allocates in some more runs. Tiny
// allocations that share a block count as one. testing.AllocsPerRun would count the whole process, in which the
// runtime now and then allocates a timer or a thread: enough to fail a test of a few long runs.
func Count(runs int, f func()) int64 {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	defer func(rate int) { runtime.MemProfileRate = rate }(runtime.MemProfileRate)
	f()
	before := profiled()
	runtime.MemProfileRate = 1
	repeat(runs, f)
	return profiled() - before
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
		if isCounted(&record) {
			total += record.AllocObjects
		}
	}
	return total
}

func isCounted(record *runtime.MemProfileRecord) bool {
	frames := runtime.CallersFrames(record.Stack())
	for more := true; more; {
		var frame runtime.Frame
		switch frame, more = frames.Next(); {
		// The runtime builds these at random, in about one call of a thousand.
		case frame.Function == "runtime.buildTypeAssertCache", frame.Function == "runtime.buildInterfaceSwitchCache":
			return false
		case strings.HasSuffix(frame.Function, "/alloctest.repeat"):
			return true
		}
	}
	// A stack that was cut short is too deep to be the runtime's.
	return len(record.Stack()) == len(record.Stack0)
}
