//go:build unix

package player

import (
	"errors"
	"sync"
	"syscall"

	"github.com/bout-arena/bout/internal/sandbox"
)

// stderrReader passes a pipe's text on in order, both as it comes and on demand.
type stderrReader struct {
	pipe    syscall.RawConn
	deliver func([]byte)

	mu     sync.Mutex
	buffer []byte
}

func (s *stderrReader) init(pipe sandbox.Reader, deliver func([]byte)) {
	s.pipe, _ = pipe.(syscall.Conn).SyscallConn() // It fails only for a nil file.
	s.deliver, s.buffer = deliver, make([]byte, 64<<10)
}

// drain returns when the pipe has ended, been closed or timed out.
func (s *stderrReader) drain() {
	for ended := false; !ended; {
		if s.pipe.Read(func(fd uintptr) (done bool) {
			n, err := s.readOnce(fd)
			ended = n <= 0 && !errors.Is(err, syscall.EINTR)
			return !errors.Is(err, syscall.EAGAIN)
		}) != nil {
			return
		}
	}
}

// catchUp delivers what is in the pipe now, so that text written before a reply counts for that step.
func (s *stderrReader) catchUp() {
	_ = s.pipe.Control(func(fd uintptr) { _, _ = s.readOnce(fd) })
}

func (s *stderrReader) readOnce(fd uintptr) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	n, err := syscall.Read(int(fd), s.buffer)
	if n > 0 {
		s.deliver(s.buffer[:n])
	}
	return n, err
}
