//go:build unix

package sandbox

import (
	"encoding/binary"
	"errors"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// A supervisor is bout itself, run again under this name, with the program's command as its arguments.
// It is the program's parent. It reports the error number of starting it, or 0; then, once the
// program has ended or the parent's pipe has closed and the whole tree is dead, its wait status and violations.
const supervisorName = "bout-supervisor"

// The descriptors that a supervisor inherits.
const (
	stdinFD = 3 + iota
	stdoutFD
	stderrFD
	parentFD
	reportsFD
)

// This is in init so that any binary that launches bots, a test's or an organiser's, can be a supervisor.
func init() {
	if len(os.Args) > 1 && os.Args[0] == supervisorName {
		supervise(func() (int, syscall.Errno) { return spawn(os.Args[1:]) }, func() violations { return 0 })
		syscall.Exit(0)
	}
}

// violations are the limits that a tree has run into.
type violations uint32

func supervise(launch func() (pid int, errno syscall.Errno), cleanup func() violations) {
	for fd := stdinFD; fd <= reportsFD; fd++ {
		syscall.CloseOnExec(fd)
	}
	becomeSubreaper()
	deaths, stop := make(chan os.Signal, 1), make(chan os.Signal, 1)
	signal.Notify(deaths, syscall.SIGCHLD)
	signal.Notify(stop, syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP)
	pid, errno := launch()
	for fd := stdinFD; fd <= stderrFD; fd++ {
		_ = syscall.Close(fd)
	}
	report(uint32(errno))
	if errno != 0 {
		cleanup()
		return
	}
	go func() {
		_, _ = os.NewFile(parentFD, "parent").Read(make([]byte, 1))
		stop <- syscall.SIGHUP
	}()
	s := supervisor{program: pid}
	for running := true; running && !s.ended; {
		select {
		case <-deaths:
			s.reap(false)
		case <-stop:
			running = false
		}
	}
	s.killAll()
	violated := cleanup()
	report(uint32(s.status))
	report(uint32(violated))
}

func spawn(argv []string) (pid int, errno syscall.Errno) {
	attr := &syscall.ProcAttr{Env: os.Environ(), Files: []uintptr{stdinFD, stdoutFD, stderrFD}, Sys: programAttr()}
	// A program that was just written is busy while some other child of bout has yet to exec.
	for range 100 {
		var err error
		pid, err = syscall.ForkExec(argv[0], argv, attr)
		if errno, _ = errors.AsType[syscall.Errno](err); errno != syscall.ETXTBSY {
			break
		}
		time.Sleep(10 * time.Millisecond)
	}
	return pid, errno
}

func report(value uint32) {
	_, _ = syscall.Write(reportsFD, binary.NativeEndian.AppendUint32(nil, value))
}

type supervisor struct {
	program int
	ended   bool
	status  syscall.WaitStatus
}

// reap collects the children that have died, waiting for one if asked, and reports whether any are left.
func (s *supervisor) reap(wait bool) (left bool) {
	for {
		options, status := syscall.WNOHANG, syscall.WaitStatus(0)
		if wait {
			options = 0
		}
		switch pid, err := syscall.Wait4(-1, &status, options, nil); {
		case errors.Is(err, syscall.EINTR):
			continue
		case err != nil || pid == 0:
			return err == nil
		case pid == s.program:
			s.ended, s.status = true, status
		}
		wait = false
	}
}

// killAll kills only children that it has not reaped, whose ids therefore cannot have been reused.
// Each death hands the supervisor that child's own children, until none is left.
func (s *supervisor) killAll() {
	_ = syscall.Kill(-s.program, syscall.SIGKILL)
	if !s.ended {
		_ = syscall.Kill(s.program, syscall.SIGKILL)
	}
	for wait := false; s.reap(wait); {
		orphans := children(os.Getpid())
		for _, pid := range orphans {
			_ = syscall.Kill(-pid, syscall.SIGKILL)
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
		if wait = len(orphans) > 0 || !s.ended; !wait {
			time.Sleep(time.Millisecond)
		}
	}
}
