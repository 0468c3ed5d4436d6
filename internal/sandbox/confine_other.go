//go:build !linux

package sandbox

import (
	"runtime"
	"time"
)

type host struct{ Support }

func probe() *host {
	return &host{Support{Problem: "it needs Linux, and this is " + runtime.GOOS + "; use a Linux machine, a virtual one or WSL 2"}}
}

func (m *host) start(Command) (*Process, error) { return nil, m.Err() }

type instance struct{}

func (*instance) setPaused(bool)         {}
func (*instance) stalled() time.Duration { return 0 }
func (*instance) close()                 {}
func (*instance) collect(string) error   { return Probe().Err() }
