package main

import (
	"time"

	"golang.org/x/sys/unix"
)

// cpuOfRunning returns the CPU time of a process so far, in all its threads.
func cpuOfRunning(pid int) (time.Duration, error) {
	// This is the clock that clock_getcpuclockid(3) gives.
	const schedulerClock = 2
	var now unix.Timespec
	err := unix.ClockGettime(int32(^pid<<3|schedulerClock), &now)
	return time.Duration(now.Nano()), err
}
