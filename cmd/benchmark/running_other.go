//go:build !linux

package main

import (
	"errors"
	"fmt"
	"time"
)

func cpuOfRunning(int) (time.Duration, error) {
	return 0, fmt.Errorf("reading the CPU time of a running process needs Linux (%w)", errors.ErrUnsupported)
}
