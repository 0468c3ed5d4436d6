package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

// bench is what a group measures with.
type bench struct {
	ctx context.Context
	// dir is for scratch files, and is removed at the end.
	dir    string
	report func(row)
	// quick is for tests, which want every row at the least cost.
	quick bool
	// binary is the path of bout, once it is built.
	binary string
}

// size returns a number of repeats, or 1 in a quick run.
func (b *bench) size(full int) int {
	if b.quick {
		return 1
	}
	return full
}

// bout returns a command that runs the real binary, which it builds on the first call.
func (b *bench) bout(args ...string) (*exec.Cmd, error) {
	if b.binary == "" {
		// Windows needs the suffix, and the others ignore it.
		path := filepath.Join(b.dir, "bout.exe")
		build := exec.CommandContext(b.ctx, "go", "build", "-o", path, "github.com/bout-arena/bout/cmd/bout")
		if output, err := build.CombinedOutput(); err != nil {
			return nil, fmt.Errorf("build bout, which works only inside its module: %w\n%s", err, output)
		}
		b.binary = path
	}
	cmd := exec.CommandContext(b.ctx, b.binary, args...)
	cmd.Dir, cmd.Stderr = b.dir, os.Stderr
	return cmd, nil
}

// child returns the command line that runs one of the children.
func child(name string, args ...string) ([]string, error) {
	self, err := os.Executable()
	return append([]string{self, childFlag, name}, args...), err
}

// errCoarseClock is for work that took no CPU time, as on Windows, which counts it in ticks of 16 ms.
var errCoarseClock = fmt.Errorf("the clock is too coarse (%w)", errors.ErrUnsupported)

// cpuOf returns the CPU time that this process spends while work runs, in all its threads.
func cpuOf(work func() error) (time.Duration, error) {
	before := ownCPU()
	err := work()
	return ownCPU() - before, err
}

// median sorts the samples, of which there is at least one.
func median(samples []float64) float64 {
	slices.Sort(samples)
	n := len(samples)
	return (samples[(n-1)/2] + samples[n/2]) / 2
}

func micros(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) }
func millis(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
