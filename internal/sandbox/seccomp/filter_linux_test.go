package seccomp

import (
	"encoding/binary"
	"runtime"
	"testing"

	"golang.org/x/sys/unix"
)

// verdict runs the filter as the kernel would, so that no such call need be made.
func verdict(t *testing.T, architecture, call, argument uint32) uint32 {
	data, err := Filter()
	program := make([]unix.SockFilter, len(data)/8)
	if _, decodeErr := binary.Decode(data, binary.NativeEndian, program); err != nil || decodeErr != nil {
		t.Fatal(err, decodeErr)
	}
	var word uint32
	for at := 0; ; at++ {
		switch i := program[at]; {
		case i.Code == unix.BPF_RET:
			return i.K
		case i.Code == unix.BPF_LD|unix.BPF_ABS:
			word = map[uint32]uint32{0: call, 4: architecture, 16: argument}[i.K]
		case map[uint16]bool{unix.BPF_JEQ: word == i.K, unix.BPF_JGE: word >= i.K, unix.BPF_JSET: word&i.K != 0}[i.Code&^unix.BPF_JMP]:
			at += int(i.Jt)
		default:
			at += int(i.Jf)
		}
	}
}

func TestVerdicts(t *testing.T) {
	const allow, errno = unix.SECCOMP_RET_ALLOW, unix.SECCOMP_RET_ERRNO
	for name, tc := range map[string]struct{ call, argument, want uint32 }{
		"read":             {unix.SYS_READ, unix.AF_VSOCK, allow},
		"a thread":         {unix.SYS_CLONE, unix.CLONE_VM | unix.CLONE_THREAD, allow},
		"TCP":              {unix.SYS_SOCKET, unix.AF_INET, allow},
		"a pair":           {unix.SYS_SOCKETPAIR, unix.AF_UNIX, allow},
		"a user namespace": {unix.SYS_CLONE, unix.CLONE_NEWUSER | 17, errno | uint32(unix.EPERM)},
		"clone3":           {unix.SYS_CLONE3, 0, errno | uint32(unix.ENOSYS)},
		"ptrace":           {unix.SYS_PTRACE, 0, errno | uint32(unix.ENOSYS)},
		"io_uring":         {unix.SYS_IO_URING_SETUP, 0, errno | uint32(unix.ENOSYS)},
		"x32":              {1<<30 | unix.SYS_READ, 0, errno | uint32(unix.ENOSYS)},
		"a vsock":          {unix.SYS_SOCKET, unix.AF_VSOCK, errno | uint32(unix.EAFNOSUPPORT)},
		"a pair for TIPC":  {unix.SYS_SOCKETPAIR, unix.AF_TIPC, errno | uint32(unix.EAFNOSUPPORT)},
	} {
		if got := verdict(t, architectures[runtime.GOARCH], tc.call, tc.argument); got != tc.want {
			t.Errorf("%s: got %#x, want %#x", name, got, tc.want)
		}
	}
	if got := verdict(t, unix.AUDIT_ARCH_I386, unix.SYS_READ, 0); got != unix.SECCOMP_RET_KILL_PROCESS {
		t.Errorf("a 32-bit call: got %#x", got)
	}
}
