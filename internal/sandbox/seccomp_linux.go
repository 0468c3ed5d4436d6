package sandbox

import (
	"encoding/binary"
	"errors"
	"math"
	"runtime"
	"slices"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// deniedCalls fail as if the kernel lacked them, which every runtime is ready for.
var deniedCalls = []string{
	// Other processes' memory.
	"ptrace", "process_vm_readv", "process_vm_writev", "pidfd_getfd", "kcmp",
	// Large parts of the kernel with a record of flaws.
	"bpf", "perf_event_open", "userfaultfd", "fanotify_init", "io_uring_setup", "io_uring_enter", "io_uring_register",
	// What no namespace covers.
	"keyctl", "add_key", "request_key", "syslog", "acct", "quotactl", "init_module", "finit_module", "delete_module",
	"kexec_load", "reboot", "swapon", "swapoff", "open_by_handle_at",
	// Gigabytes of the kernel's memory that no process shows.
	"msgget", "semget", "memfd_secret",
	// Namespaces and mounts. A filter cannot read clone3's flags, and C libraries fall back on clone.
	"unshare", "setns", "clone3", "mount", "umount2", "pivot_root", "chroot",
	"open_tree", "move_mount", "fsopen", "fsconfig", "fsmount", "fspick", "mount_setattr",
}

// socketFamilies are those that a network namespace confines. A vsock, for one, would reach the hypervisor.
var socketFamilies = []uint64{unix.AF_UNIX, unix.AF_INET, unix.AF_INET6, unix.AF_NETLINK}

var auditArchitectures = map[string]uint32{"amd64": unix.AUDIT_ARCH_X86_64, "arm64": unix.AUDIT_ARCH_AARCH64}

// actionIgnore makes a call do nothing and succeed. The library turns an errno of 0 into EPERM, so the
// policy has this stand-in, which is replaced once it is assembled.
const actionIgnore = seccomp.ActionTrap

// seccompPolicy lists what a sandbox forbids. The rules that read arguments come last, since the library
// compares an argument that it has loaded with any later rule's call number.
func seccompPolicy(hasFreezer bool) *seccomp.Policy {
	errno := func(n unix.Errno) seccomp.Action { return seccomp.ActionErrno | seccomp.Action(n) }
	when := func(call string, conditions ...seccomp.Condition) seccomp.NameWithConditions {
		return seccomp.NameWithConditions{Name: call, Conditions: conditions}
	}
	var otherFamily []seccomp.Condition
	for _, family := range socketFamilies {
		otherFamily = append(otherFamily, seccomp.Condition{Operation: seccomp.NotEqual, Value: family})
	}
	denied := seccomp.SyscallGroup{Action: errno(unix.ENOSYS), Names: deniedCalls}
	if !hasFreezer {
		// With these, a program that a signal has stopped can have the kernel send it SIGCONT.
		denied.Names = append(slices.Clone(deniedCalls), "timer_create")
		denied.NamesWithCondtions = []seccomp.NameWithConditions{
			when("fcntl", seccomp.Condition{Argument: 1, Operation: seccomp.Equal, Value: unix.F_SETSIG}),
			// The kernel drops the high half.
			when("fcntl", seccomp.Condition{Argument: 1, Operation: seccomp.GreaterThan, Value: math.MaxUint32}),
		}
	}
	return &seccomp.Policy{DefaultAction: seccomp.ActionAllow, Syscalls: []seccomp.SyscallGroup{
		// A bot stays on its cores. An error would crash those that only pin their threads.
		{Action: actionIgnore, Names: []string{"sched_setaffinity"}},
		denied,
		// Every other namespace needs a privilege that only a new user namespace would give.
		{Action: errno(unix.EPERM), NamesWithCondtions: []seccomp.NameWithConditions{
			when("clone", seccomp.Condition{Operation: seccomp.BitsSet, Value: unix.CLONE_NEWUSER}),
		}},
		{Action: errno(unix.EAFNOSUPPORT), NamesWithCondtions: []seccomp.NameWithConditions{
			when("socket", otherFamily...), when("socketpair", otherFamily...),
		}},
	}}
}

// seccompFilter returns the policy as bubblewrap reads it.
func seccompFilter(hasFreezer bool) ([]byte, error) {
	architecture, known := auditArchitectures[runtime.GOARCH]
	if !known {
		return nil, errors.New("it has a system call filter only for amd64 and arm64")
	}
	program, err := seccompPolicy(hasFreezer).Assemble()
	if err != nil {
		return nil, err
	}
	program[slices.Index(program, bpf.Instruction(bpf.RetConstant{Val: uint32(actionIgnore)}))] = bpf.RetConstant{Val: uint32(seccomp.ActionErrno)}
	// The library gives another architecture's calls the default action, so 32-bit code could make any.
	const architectureOffset = 4
	raw, err := bpf.Assemble(append([]bpf.Instruction{
		bpf.LoadAbsolute{Off: architectureOffset, Size: 4},
		bpf.JumpIf{Cond: bpf.JumpEqual, Val: architecture, SkipTrue: 1},
		bpf.RetConstant{Val: uint32(seccomp.ActionKillProcess)},
	}, program...))
	if err != nil {
		return nil, err
	}
	return binary.Append(nil, binary.NativeEndian, raw)
}
