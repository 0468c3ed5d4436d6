//go:build !linux

package match

import "time"

const canPoll = false

type poller struct{}

func (poller) reset()                  {}
func (poller) remove(int)              {}
func (poller) add(int)                 {}
func (poller) wait(time.Duration) bool { return false }
