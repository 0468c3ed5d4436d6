package player

import "github.com/bout-arena/bout/internal/sandbox"

// stderrReader passes a pipe's text on as it comes.
type stderrReader struct {
	pipe    sandbox.Reader
	deliver func([]byte)
}

func (s *stderrReader) init(pipe sandbox.Reader, deliver func([]byte)) {
	s.pipe, s.deliver = pipe, deliver
}

// drain returns when the pipe has ended, been closed or timed out.
func (s *stderrReader) drain() {
	buffer := make([]byte, 64<<10)
	for {
		n, err := s.pipe.Read(buffer)
		s.deliver(buffer[:n])
		if err != nil {
			return
		}
	}
}

// catchUp does nothing: a pipe cannot be polled here, so the end of a step's log may count for the next.
func (s *stderrReader) catchUp() {}
