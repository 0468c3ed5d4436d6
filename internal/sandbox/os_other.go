//go:build !linux

package sandbox

// Unread returns 0: only Linux says how much of a pipe has not been read.
func Unread(Writer) int { return 0 }

// Widen does nothing: only Linux can resize a pipe.
func Widen(Writer, int) {}

// AckAtOnce does nothing: only Linux has the switch.
func AckAtOnce(Reader) {}
