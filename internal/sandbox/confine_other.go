//go:build !linux

package sandbox

import "runtime"

type machine struct{ Support }

func examine() *machine {
	return &machine{Support{Problem: "it needs Linux, and this is " + runtime.GOOS + "; use a Linux machine, a virtual one or WSL 2"}}
}

func (m *machine) start(Command) (*Process, error) { return nil, m.Err() }

type cell struct{}

func (*cell) pause(bool)           {}
func (*cell) close()               {}
func (*cell) collect(string) error { return Probe().Err() }
