package player

import (
	"syscall"
	"unsafe"

	"github.com/bout-arena/bout/internal/sandbox"
)

// rawPipes reach a bot's input and output without waiting, and so without deadlines or Go's poller.
type rawPipes struct {
	input, output syscall.RawConn
	// descriptor is the output's, and is only for polling: it may be closed at any time.
	descriptor int
	call       rawCall
}

// newRawPipes returns nil if the system has no such thing.
func newRawPipes(process *sandbox.Process) *rawPipes {
	p := new(rawPipes)
	// These fail only for a nil file.
	p.input, _ = process.Stdin.(syscall.Conn).SyscallConn()
	p.output, _ = process.Stdout.(syscall.Conn).SyscallConn()
	_ = p.output.Control(func(fd uintptr) { p.descriptor = int(fd) })
	return p
}

// write returns how much the pipe took.
func (p *rawPipes) write(message []byte) int {
	n, _ := p.call.do(p.input, syscall.SYS_WRITE, message)
	return n
}

// read returns neither bytes nor silence if the pipe has ended.
func (p *rawPipes) read(into []byte) (n int, silent bool) {
	n, errno := p.call.do(p.output, syscall.SYS_READ, into)
	return n, errno == syscall.EAGAIN
}

// rawCall is a read or a write of a pipe that never blocks. The runtime is not told of it: a write
// often lets the bot run first, and the runtime would take that for a blocked thread and start another.
type rawCall struct {
	number uintptr
	data   []byte
	n      int
	errno  syscall.Errno
	// bound is the method value of run, made once.
	bound func(fd uintptr)
}

func (c *rawCall) do(pipe syscall.RawConn, number uintptr, data []byte) (int, syscall.Errno) {
	if c.bound == nil {
		c.bound = c.run
	}
	c.number, c.data = number, data
	if pipe.Control(c.bound) != nil {
		return 0, syscall.EBADF
	}
	return c.n, c.errno
}

func (c *rawCall) run(fd uintptr) {
	n, _, errno := syscall.RawSyscall(c.number, fd, uintptr(unsafe.Pointer(unsafe.SliceData(c.data))), uintptr(len(c.data)))
	c.n, c.errno = max(0, int(n)), errno
}
