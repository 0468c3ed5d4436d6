//go:build !linux

package sandbox

import "io"

// Unread returns -1: only Linux says how many bytes lie in a pipe.
func Unread(io.Closer) int { return -1 }

// Widen does nothing: only Linux can resize a pipe.
func Widen(Writer, int) {}

// AckAtOnce does nothing: only Linux has the switch.
func AckAtOnce(Reader) {}
