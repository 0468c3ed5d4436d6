//go:build !linux

package cpu

import (
	"errors"
	"fmt"
)

// Allowed lists no CPUs: only on Linux can work be pinned to them.
func Allowed() []int { return nil }

// Pin always fails.
func Pin([]int) (unpin func(), err error) {
	return nil, fmt.Errorf("pinning to a CPU needs Linux (%w)", errors.ErrUnsupported)
}
