package sandbox

import (
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"strconv"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// The test binary stands in for a bot where a test must also run in a virtual machine that has no Python.
const programFlag = "--test-program"

func TestMain(m *testing.M) {
	if len(os.Args) != 4 || os.Args[1] != programFlag {
		os.Exit(m.Run())
	}
	n, _ := strconv.Atoi(os.Args[3])
	testPrograms[os.Args[2]](n)
	fmt.Println("done")
	_, _ = io.Copy(io.Discard, os.Stdin)
}

// testProgram does its job, prints "done", and lives until its input is closed.
func testProgram(name string, n int) Command {
	self, _ := os.Executable()
	return Command{Argv: []string{self, programFlag, name, strconv.Itoa(n)}, MergeOutput: true}
}

func orPanic[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func touch(memory []byte) []byte {
	for i := 0; i < len(memory); i += os.Getpagesize() {
		memory[i] = 1
	}
	return memory
}

func mapMiB(fd, mib, flags int) {
	touch(orPanic(unix.Mmap(fd, 0, mib<<20, unix.PROT_READ|unix.PROT_WRITE, flags)))
}

// allocated gives a file that many MiB, and returns its descriptor.
func allocated(fd, mib int) int {
	return orPanic(fd, unix.Fallocate(fd, 0, 0, int64(mib)<<20))
}

func create(name string) int { return orPanic(unix.Open(name, unix.O_CREAT|unix.O_RDWR, 0o600)) }

// detach starts a program in a session of its own.
func detach(command Command, stdout io.Writer) error {
	child := exec.Command(command.Argv[0], command.Argv[1:]...)
	child.Stdin, child.Stdout, child.SysProcAttr = os.Stdin, stdout, &syscall.SysProcAttr{Setsid: true}
	return child.Start()
}

// memoryPrograms each hold about so many MiB, in their own way.
var memoryPrograms = map[string]func(mib int){
	"private": func(mib int) { mapMiB(-1, mib, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS) },
	"shared":  func(mib int) { mapMiB(-1, mib, unix.MAP_SHARED|unix.MAP_ANONYMOUS) },
	"memfd":   func(mib int) { allocated(orPanic(unix.MemfdCreate("m", 0)), mib) },
	"mapped memfd": func(mib int) {
		mapMiB(allocated(orPanic(unix.MemfdCreate("m", 0)), mib), mib, unix.MAP_SHARED)
	},
	"closed memfd": func(mib int) {
		for range mib {
			fd := allocated(orPanic(unix.MemfdCreate("m", 0)), 1)
			mapMiB(fd, 1, unix.MAP_SHARED)
			_ = unix.Close(fd)
		}
	},
	"detached System V": func(mib int) {
		for range mib {
			id := orPanic(unix.SysvShmGet(unix.IPC_PRIVATE, 1<<20, 0o600))
			_ = unix.SysvShmDetach(touch(orPanic(unix.SysvShmAttach(id, 0, 0))))
		}
	},
	"scratch": func(mib int) {
		allocated(create("/tmp/a"), mib/2)
		mapMiB(allocated(create("/dev/shm/b"), mib/2), mib/2, unix.MAP_SHARED)
	},
	"detached child": func(mib int) {
		r, w, _ := os.Pipe()
		orPanic(0, detach(testProgram("private", mib/2), w))
		_ = w.Close()
		_, _ = r.Read(make([]byte, 1))
		mapMiB(-1, mib/2, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS)
	},
}

// burst starts children that exit at once, and so is quicker than a poll. Each counts until it is waited for.
func burst(n int) {
	for range n {
		if pid, _, errno := unix.RawSyscall(unix.SYS_CLONE, uintptr(unix.SIGCHLD), 0, 0); errno == 0 && pid == 0 {
			_, _, _ = unix.RawSyscall(unix.SYS_EXIT_GROUP, 0, 0, 0)
		}
	}
}

var testPrograms = map[string]func(int){
	"tick": func(int) {
		for range 60000 {
			fmt.Println()
			time.Sleep(time.Millisecond)
		}
	},
	"detached ticker": func(int) { orPanic(0, detach(testProgram("tick", 0), os.Stdout)) },
	"widen": func(int) {
		var set unix.CPUSet
		set.Fill()
		orPanic(0, unix.SchedSetaffinity(0, &set))
		set.Zero()
		orPanic(0, unix.SchedGetaffinity(0, &set))
		fmt.Print(set.Count(), " ")
	},
	"spawn": func(n int) {
		for range n {
			if _, err := syscall.ForkExec("/bin/sleep", []string{"sleep", "600"}, nil); err != nil {
				fmt.Println("refused")
				_, _ = os.Stdin.Read(make([]byte, 1))
				os.Exit(1)
			}
		}
	},
	"burst and exit": func(n int) {
		burst(n)
		os.Exit(1)
	},
	"burst and abort": func(n int) {
		burst(n)
		_ = unix.Tgkill(os.Getpid(), unix.Gettid(), unix.SIGABRT)
		_ = unix.Kill(os.Getpid(), unix.SIGKILL)
	},
	// This is a bout that holds a paused bot until it is killed.
	"hold": func(int) {
		p := orPanic(Start(Command{Argv: []string{"/bin/sleep", "600"}, Confine: Policy{}.ForMatch("")}))
		p.Pause()
		fmt.Println(p.instance.supervisorPID, programPID(p))
		_, _ = io.Copy(io.Discard, os.Stdin)
		p.Close()
	},
}

func init() { maps.Copy(testPrograms, memoryPrograms) }

// programPID returns the number that a confined program has outside. Bubblewrap's two processes are above it.
func programPID(p *Process) int { return descendants(p.instance.supervisorPID)[bwrapTasks] }
