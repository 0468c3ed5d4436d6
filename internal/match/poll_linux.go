package match

import (
	"slices"
	"time"

	"golang.org/x/sys/unix"
)

const canPoll = true

// poller waits for input on a list of descriptors.
type poller struct{ list []unix.PollFd }

func (p *poller) reset()       { p.list = p.list[:0] }
func (p *poller) remove(i int) { p.list = slices.Delete(p.list, i, i+1) }

func (p *poller) add(descriptor int) {
	p.list = append(p.list, unix.PollFd{Fd: int32(descriptor), Events: unix.POLLIN})
}

// wait reports whether there may be input within d.
func (p *poller) wait(d time.Duration) bool {
	if d <= 0 {
		return false
	}
	timeout := unix.NsecToTimespec(int64(d))
	n, err := unix.Ppoll(p.list, &timeout, nil)
	return n > 0 || err != nil
}
