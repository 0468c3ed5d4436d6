//go:build !linux

package main

import (
	"errors"
	"fmt"
	"os/exec"
)

func startPinned(*exec.Cmd) error {
	return fmt.Errorf("pinning to one core needs Linux (%w)", errors.ErrUnsupported)
}
