package cpu

import (
	"fmt"
	"runtime"

	"golang.org/x/sys/unix"
)

// Allowed lists the CPUs that the calling thread may run on, or none if the system does not say.
func Allowed() (cpus []int) {
	var set unix.CPUSet
	if unix.SchedGetaffinity(0, &set) != nil {
		return nil
	}
	for cpu := 0; len(cpus) < set.Count(); cpu++ {
		if set.IsSet(cpu) {
			cpus = append(cpus, cpu)
		}
	}
	return cpus
}

// Pin restricts the calling goroutine to some CPUs until it calls unpin. A process that it starts
// meanwhile inherits the restriction, and keeps it.
func Pin(cpus []int) (unpin func(), err error) {
	var before, set unix.CPUSet
	for _, cpu := range cpus {
		set.Set(cpu)
	}
	runtime.LockOSThread()
	if err = unix.SchedGetaffinity(0, &before); err == nil {
		err = unix.SchedSetaffinity(0, &set)
	}
	if err != nil {
		runtime.UnlockOSThread()
		return nil, fmt.Errorf("pin to CPUs %v: %w", cpus, err)
	}
	return func() {
		// A thread that stays locked ends with its goroutine, and so cannot pin another.
		if unix.SchedSetaffinity(0, &before) == nil {
			runtime.UnlockOSThread()
		}
	}, nil
}
