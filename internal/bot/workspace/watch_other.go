//go:build !linux

package workspace

// watch is never sure here, so every file is looked at.
type watch struct{}

func (*watch) start([]string) {}
func (*watch) stop()          {}
func (*watch) quiet() bool    { return false }
