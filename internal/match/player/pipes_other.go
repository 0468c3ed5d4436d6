//go:build !linux

package player

import "github.com/bout-arena/bout/internal/sandbox"

type rawPipes struct{ descriptor int }

func newRawPipes(*sandbox.Process) *rawPipes       { return nil }
func (*rawPipes) write([]byte) int                 { return 0 }
func (*rawPipes) read([]byte) (n int, silent bool) { return 0, false }
