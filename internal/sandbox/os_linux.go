package sandbox

import (
	"io"
	"syscall"

	"golang.org/x/sys/unix"
)

// selfExecutable still works after bout's file has been replaced or removed.
func selfExecutable() (string, error) { return "/proc/self/exe", nil }

func becomeSubreaper() { _ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) }

func programAttr() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

// Unread returns how many bytes lie in a pipe, given either end, or -1 if that is unknown.
func Unread(pipe io.Closer) int {
	unread := -1
	control(pipe, func(fd int) {
		if n, err := unix.IoctlGetInt(fd, unix.TIOCINQ); err == nil {
			unread = n
		}
	})
	return unread
}

// SetPipeSize asks for a pipe that holds size bytes, so that a long message crosses in one piece.
func SetPipeSize(pipe Writer, size int) {
	control(pipe, func(fd int) { _, _ = unix.FcntlInt(uintptr(fd), unix.F_SETPIPE_SZ, size) })
}

// QuickAck makes the next packet on a TCP connection be acknowledged without delay. A peer that
// uses Nagle's algorithm would otherwise wait 40 ms between two writes.
func QuickAck(socket Reader) {
	control(socket, func(fd int) { _ = unix.SetsockoptInt(fd, unix.IPPROTO_TCP, unix.TCP_QUICKACK, 1) })
}

func control(file any, do func(fd int)) {
	if conn, ok := file.(syscall.Conn); ok {
		if raw, err := conn.SyscallConn(); err == nil {
			_ = raw.Control(func(fd uintptr) { do(int(fd)) })
		}
	}
}
