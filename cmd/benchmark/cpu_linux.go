package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// processCPU returns the CPU time of a process so far, in all its threads and none of its children.
func processCPU(pid int) (time.Duration, error) {
	// This is the clock that clock_getcpuclockid(3) gives.
	const schedulerClock = 2
	var now unix.Timespec
	err := unix.ClockGettime(int32(^pid<<3|schedulerClock), &now)
	return time.Duration(now.Nano()), err
}

// pinnedCPU runs a command on one core, with all that it starts, and returns the CPU time of its own process.
func pinnedCPU(cmd *exec.Cmd) (time.Duration, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	if err := startPinned(cmd); err != nil {
		return 0, err
	}
	// Its clock can be read until it is reaped. The usage that Wait reports includes its children's.
	var err error = unix.EINTR
	for errors.Is(err, unix.EINTR) {
		err = unix.Waitid(unix.P_PID, cmd.Process.Pid, nil, unix.WEXITED|unix.WNOWAIT, nil)
	}
	cpu, clockErr := processCPU(cmd.Process.Pid)
	if err := cmp.Or(cmd.Wait(), err, clockErr); err != nil {
		return 0, fmt.Errorf("%s: %w\n%s", cmd, err, &stderr)
	}
	return cpu, nil
}

func startPinned(cmd *exec.Cmd) error {
	// A process inherits the cores of the thread that starts it.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var all, one unix.CPUSet
	if err := unix.SchedGetaffinity(0, &all); err != nil {
		return fmt.Errorf("list the cores: %w", err)
	}
	for core := 0; one.Count() == 0; core++ {
		if all.IsSet(core) {
			one.Set(core)
		}
	}
	if err := unix.SchedSetaffinity(0, &one); err != nil {
		return fmt.Errorf("pin to one core: %w", err)
	}
	defer func() { _ = unix.SchedSetaffinity(0, &all) }() // They were allowed a moment ago.
	return cmd.Start()
}

// peakMemory returns the most bytes that were resident in a process that has ended, or in any of its children.
func peakMemory(state *os.ProcessState) float64 {
	return float64(state.SysUsage().(*syscall.Rusage).Maxrss) * 1024
}
