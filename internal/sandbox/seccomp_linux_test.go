package sandbox

import (
	"encoding/binary"
	"runtime"
	"testing"

	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// verdict runs the filter as the kernel would, so that no such call need be made.
func verdict(t *testing.T, hasFreezer bool, architecture, call uint32, args [6]uint64) uint32 {
	filter, err := seccompFilter(hasFreezer)
	must(t, err)
	raw := make([]bpf.RawInstruction, len(filter)/8)
	_, err = binary.Decode(filter, binary.NativeEndian, raw)
	must(t, err)
	program, _ := bpf.Disassemble(raw)
	vm, err := bpf.NewVM(program)
	must(t, err)
	// The machine loads words as a network sends them, and the kernel has an argument's low half first.
	words := []uint32{call, architecture, 0, 0}
	for _, arg := range args {
		words = append(words, uint32(arg), uint32(arg>>32))
	}
	data, err := binary.Append(nil, binary.BigEndian, words)
	must(t, err)
	action, err := vm.Run(data)
	must(t, err)
	return uint32(action)
}

func TestVerdicts(t *testing.T) {
	const allow, errno = unix.SECCOMP_RET_ALLOW, unix.SECCOMP_RET_ERRNO
	native := auditArchitectures[runtime.GOARCH]
	for name, tc := range map[string]struct{ call, argument, want uint32 }{
		"read":             {unix.SYS_READ, unix.AF_VSOCK, allow},
		"a thread":         {unix.SYS_CLONE, unix.CLONE_VM | unix.CLONE_THREAD, allow},
		"TCP":              {unix.SYS_SOCKET, unix.AF_INET, allow},
		"a pair":           {unix.SYS_SOCKETPAIR, unix.AF_UNIX, allow},
		"a user namespace": {unix.SYS_CLONE, unix.CLONE_NEWUSER | 17, errno | uint32(unix.EPERM)},
		"clone3":           {unix.SYS_CLONE3, 0, errno | uint32(unix.ENOSYS)},
		"ptrace":           {unix.SYS_PTRACE, 0, errno | uint32(unix.ENOSYS)},
		"io_uring":         {unix.SYS_IO_URING_SETUP, 0, errno | uint32(unix.ENOSYS)},
		"other cores":      {unix.SYS_SCHED_SETAFFINITY, 0, errno},
		"x32":              {1<<30 | unix.SYS_READ, 0, errno | uint32(unix.ENOSYS)},
		"a vsock":          {unix.SYS_SOCKET, unix.AF_VSOCK, errno | uint32(unix.EAFNOSUPPORT)},
		"a pair for TIPC":  {unix.SYS_SOCKETPAIR, unix.AF_TIPC, errno | uint32(unix.EAFNOSUPPORT)},
	} {
		for _, hasFreezer := range []bool{false, true} {
			if got := verdict(t, hasFreezer, native, tc.call, [6]uint64{uint64(tc.argument)}); got != tc.want {
				t.Errorf("%s: got %#x, want %#x", name, got, tc.want)
			}
		}
	}
	if got := verdict(t, true, unix.AUDIT_ARCH_I386, unix.SYS_READ, [6]uint64{}); got != unix.SECCOMP_RET_KILL_PROCESS {
		t.Errorf("a 32-bit call: got %#x", got)
	}
	for command, want := range map[uint64]uint32{
		unix.F_SETSIG: errno | uint32(unix.ENOSYS), 1<<32 | unix.F_SETSIG: errno | uint32(unix.ENOSYS), unix.F_SETFL: allow, unix.F_SETPIPE_SZ: allow,
	} {
		if got := verdict(t, false, native, unix.SYS_FCNTL, [6]uint64{0, command}); got != want {
			t.Errorf("fcntl %#x with no freezer: got %#x, want %#x", command, got, want)
		}
	}
}
