//go:build !linux

package sandbox

import "runtime"

type machine struct{ Support }

func examine() *machine {
	return &machine{Support{Problem: "it needs Linux, and this is " + runtime.GOOS + "; use a Linux machine, a virtual one or WSL 2"}}
}
