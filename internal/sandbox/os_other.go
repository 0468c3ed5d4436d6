//go:build !linux

package sandbox

import "io"

// Unread returns -1: only Linux says how many bytes lie in a pipe.
func Unread(io.Closer) int { return -1 }

// SetPipeSize does nothing: only Linux can resize a pipe.
func SetPipeSize(Writer, int) {}

// QuickAck does nothing: only Linux has the switch.
func QuickAck(Reader) {}
