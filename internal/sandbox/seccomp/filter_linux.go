package seccomp

import (
	"encoding/binary"
	"errors"
	"runtime"

	"golang.org/x/sys/unix"
)

// denied calls fail as if the kernel lacked them, which every runtime is ready for.
var denied = []uint32{
	// Other processes' memory.
	unix.SYS_PTRACE, unix.SYS_PROCESS_VM_READV, unix.SYS_PROCESS_VM_WRITEV, unix.SYS_PIDFD_GETFD, unix.SYS_KCMP,
	// Large parts of the kernel with a record of flaws.
	unix.SYS_BPF, unix.SYS_PERF_EVENT_OPEN, unix.SYS_USERFAULTFD, unix.SYS_FANOTIFY_INIT,
	unix.SYS_IO_URING_SETUP, unix.SYS_IO_URING_ENTER, unix.SYS_IO_URING_REGISTER,
	// What no namespace covers.
	unix.SYS_KEYCTL, unix.SYS_ADD_KEY, unix.SYS_REQUEST_KEY, unix.SYS_SYSLOG, unix.SYS_ACCT, unix.SYS_QUOTACTL,
	unix.SYS_INIT_MODULE, unix.SYS_FINIT_MODULE, unix.SYS_DELETE_MODULE, unix.SYS_KEXEC_LOAD, unix.SYS_REBOOT,
	unix.SYS_SWAPON, unix.SYS_SWAPOFF, unix.SYS_OPEN_BY_HANDLE_AT,
	// Namespaces and mounts. A filter cannot read clone3's flags, and C libraries fall back on clone.
	unix.SYS_UNSHARE, unix.SYS_SETNS, unix.SYS_CLONE3, unix.SYS_MOUNT, unix.SYS_UMOUNT2, unix.SYS_PIVOT_ROOT, unix.SYS_CHROOT,
	unix.SYS_OPEN_TREE, unix.SYS_MOVE_MOUNT, unix.SYS_FSOPEN, unix.SYS_FSCONFIG, unix.SYS_FSMOUNT, unix.SYS_FSPICK, unix.SYS_MOUNT_SETATTR,
}

// families are the sockets that a network namespace confines. A vsock, for one, would reach the hypervisor.
var families = []uint32{unix.AF_UNIX, unix.AF_INET, unix.AF_INET6, unix.AF_NETLINK}

var architectures = map[string]uint32{"amd64": unix.AUDIT_ARCH_X86_64, "arm64": unix.AUDIT_ARCH_AARCH64}

// Offsets in the kernel's description of a call. Both architectures have an argument's low half first.
const callAt, architectureAt, firstArgumentAt = 0, 4, 16

// x32 marks the calls of a second interface on amd64, which has other numbers.
const x32 = 1 << 30

// Filter returns the program, as bubblewrap reads it.
func Filter() ([]byte, error) {
	architecture, known := architectures[runtime.GOARCH]
	if !known {
		return nil, errors.New("it has a system call filter only for amd64 and arm64")
	}
	allow := answer(unix.SECCOMP_RET_ALLOW)
	program := []unix.SockFilter{
		load(architectureAt), jump(unix.BPF_JEQ, architecture, 1, 0), answer(unix.SECCOMP_RET_KILL_PROCESS),
		load(callAt), jump(unix.BPF_JGE, x32, 0, 1), fail(unix.ENOSYS),
	}
	for _, call := range denied {
		program = append(program, jump(unix.BPF_JEQ, call, 0, 1), fail(unix.ENOSYS))
	}
	// Every other namespace needs a privilege that only a new user namespace would give.
	program = append(program, jump(unix.BPF_JEQ, unix.SYS_CLONE, 0, 4),
		load(firstArgumentAt), jump(unix.BPF_JSET, unix.CLONE_NEWUSER, 0, 1), fail(unix.EPERM), allow,
		jump(unix.BPF_JEQ, unix.SYS_SOCKET, 2, 0), jump(unix.BPF_JEQ, unix.SYS_SOCKETPAIR, 1, 0), allow, load(firstArgumentAt))
	for _, family := range families {
		program = append(program, jump(unix.BPF_JEQ, family, 0, 1), allow)
	}
	return binary.Append(nil, binary.NativeEndian, append(program, fail(unix.EAFNOSUPPORT)))
}

func load(offset uint32) unix.SockFilter {
	return unix.SockFilter{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: offset}
}

// jump skips so many instructions if the test of the loaded word against value holds, and so many if not.
func jump(test uint16, value uint32, ifSo, ifNot uint8) unix.SockFilter {
	return unix.SockFilter{Code: unix.BPF_JMP | test | unix.BPF_K, K: value, Jt: ifSo, Jf: ifNot}
}

func answer(action uint32) unix.SockFilter {
	return unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: action}
}

func fail(errno unix.Errno) unix.SockFilter { return answer(unix.SECCOMP_RET_ERRNO | uint32(errno)) }
