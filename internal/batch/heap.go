package batch

import "runtime"

// heapFloor is small beside a machine's memory, and large beside a match's.
const heapFloor = 8 << 20

// CollectLessOften makes the heap count as larger until restore is called. A run's live heap is so
// small that the collector would otherwise stop every worker each few matches. The memory that does
// this is never touched, and so takes no room.
func CollectLessOften() (restore func()) {
	ballast := make([]byte, heapFloor)
	return func() { runtime.KeepAlive(ballast) }
}
