//go:build unix && !linux

package sandbox

import (
	"os"
	"syscall"
)

func ownProgram() (string, error) { return os.Executable() }

// Without a subreaper, the keeper can end only the program's process group.
func adoptOrphans()   {}
func children() []int { return nil }

func programAttr() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }
