//go:build !linux

package workspace

// watch detects nothing on this system, so Changed checks every file.
type watch struct{}

func (*watch) start([]string)  {}
func (*watch) stop()           {}
func (*watch) unchanged() bool { return false }
