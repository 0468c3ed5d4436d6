//go:build unix && !linux

package sandbox

import (
	"os"
	"syscall"
)

func selfExecutable() (string, error) { return os.Executable() }

// Without a subreaper, the supervisor can end only the program's process group.
func becomeSubreaper()   {}
func children(int) []int { return nil }

func programAttr() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }
