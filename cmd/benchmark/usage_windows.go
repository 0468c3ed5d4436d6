package main

import (
	"os"
	"time"

	"golang.org/x/sys/windows"
)

// ownCPU returns the user and system time of this process so far.
func ownCPU() time.Duration {
	var created, exited, system, user windows.Filetime
	_ = windows.GetProcessTimes(windows.CurrentProcess(), &created, &exited, &system, &user) // A process may always ask about itself.
	return span(system) + span(user)
}

func span(t windows.Filetime) time.Duration {
	return time.Duration(int64(t.HighDateTime)<<32|int64(t.LowDateTime)) * 100 * time.Nanosecond
}

// peakMemory is not known here once a process has ended.
func peakMemory(*os.ProcessState) (bytes int64, known bool) { return 0, false }
