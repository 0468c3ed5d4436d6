package sandbox

import (
	"errors"
	"unsafe"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// RLIMIT_NPROC keeps no record of a refusal, and a program can reach it and die between two polls. So
// the kernel holds a process that is about to fail until its sandbox's threads have been counted. See
// seccomp_unotify(2).

// failurePolicy holds exit with a status other than 0, and abort. A signal can interrupt a call that is
// held, which would break a program that was not failing.
var failurePolicy = seccomp.Policy{DefaultAction: seccomp.ActionAllow, Syscalls: []seccomp.SyscallGroup{{
	Action: seccomp.ActionUserNotify,
	NamesWithCondtions: []seccomp.NameWithConditions{
		{Name: "exit_group", Conditions: []seccomp.Condition{{Argument: 0, Operation: seccomp.NotEqual, Value: 0}}},
		{Name: "tgkill", Conditions: []seccomp.Condition{{Argument: 2, Operation: seccomp.Equal, Value: uint64(unix.SIGABRT)}}},
	},
}}}

// holdFailures applies failurePolicy to the calling thread, and returns the descriptor for answerFailures.
func holdFailures() (fd int, err error) {
	program, err := failurePolicy.Assemble()
	if err != nil {
		return 0, err
	}
	raw, err := bpf.Assemble(program)
	if err != nil {
		return 0, err
	}
	filter := unix.SockFprog{Len: uint16(len(raw)), Filter: (*unix.SockFilter)(unsafe.Pointer(&raw[0]))}
	listener, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_NEW_LISTENER, uintptr(unsafe.Pointer(&filter)))
	if errno != 0 {
		return 0, errno
	}
	return int(listener), nil
}

// answerFailures calls inspect while each failing process is held, until the sandbox has no process left.
func answerFailures(listener uintptr, inspect func()) {
	for {
		ready := []unix.PollFd{{Fd: int32(listener), Events: unix.POLLIN}}
		if _, err := unix.Poll(ready, -1); errors.Is(err, unix.EINTR) {
			continue
		} else if ready[0].Revents&unix.POLLIN == 0 {
			return
		}
		// These are struct seccomp_notif and struct seccomp_notif_resp.
		var call struct {
			id uint64
			_  [72]byte
		}
		var answer struct {
			id    uint64
			_     [12]byte
			flags uint32
		}
		// Either fails if the process has been killed or interrupted meanwhile.
		if _, _, errno := unix.Syscall(unix.SYS_IOCTL, listener, unix.SECCOMP_IOCTL_NOTIF_RECV, uintptr(unsafe.Pointer(&call))); errno == 0 {
			inspect()
			answer.id, answer.flags = call.id, unix.SECCOMP_USER_NOTIF_FLAG_CONTINUE
			_, _, _ = unix.Syscall(unix.SYS_IOCTL, listener, unix.SECCOMP_IOCTL_NOTIF_SEND, uintptr(unsafe.Pointer(&answer)))
		}
	}
}
