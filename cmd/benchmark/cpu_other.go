//go:build !linux

package main

import (
	"errors"
	"os"
	"os/exec"
	"time"
)

var errNeedsLinux = errors.New("measuring CPU time needs Linux")

func processCPU(int) (time.Duration, error)      { return 0, errNeedsLinux }
func pinnedCPU(*exec.Cmd) (time.Duration, error) { return 0, errNeedsLinux }

func peakMemory(*os.ProcessState) float64 { return 0 }
