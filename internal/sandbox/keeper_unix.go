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

// A keeper is bout itself, run again under this name, with the program's command as its arguments.
// It is the program's parent. It reports the error number of starting it, or 0; then, once the
// program has ended or the lifeline has closed and the whole tree is dead, its wait status and breaches.
const keeperName = "bout-keeper"

// The descriptors that a keeper inherits.
const (
	stdinFD = 3 + iota
	stdoutFD
	stderrFD
	lifelineFD
	reportsFD
)

// This is in init so that any binary that launches bots, a test's or an organiser's, can be a keeper.
func init() {
	if len(os.Args) > 1 && os.Args[0] == keeperName {
		keep(func() (int, syscall.Errno) { return spawn(os.Args[1:]) }, func() breaches { return 0 })
		syscall.Exit(0)
	}
}

// breaches are the limits that a tree has run into.
type breaches uint32

func keep(begin func() (pid int, errno syscall.Errno), clearUp func() breaches) {
	for fd := stdinFD; fd <= reportsFD; fd++ {
		syscall.CloseOnExec(fd)
	}
	adoptOrphans()
	deaths, stop := make(chan os.Signal, 1), make(chan os.Signal, 1)
	signal.Notify(deaths, syscall.SIGCHLD)
	signal.Notify(stop, syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP)
	pid, errno := begin()
	for fd := stdinFD; fd <= stderrFD; fd++ {
		_ = syscall.Close(fd)
	}
	report(uint32(errno))
	if errno != 0 {
		clearUp()
		return
	}
	go func() {
		_, _ = os.NewFile(lifelineFD, "lifeline").Read(make([]byte, 1))
		stop <- syscall.SIGHUP
	}()
	k := keeper{program: pid}
	for running := true; running && !k.ended; {
		select {
		case <-deaths:
			k.reap(false)
		case <-stop:
			running = false
		}
	}
	k.killAll()
	breached := clearUp()
	report(uint32(k.status))
	report(uint32(breached))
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

type keeper struct {
	program int
	ended   bool
	status  syscall.WaitStatus
}

// reap collects the children that have died, waiting for one if asked, and reports whether any are left.
func (k *keeper) reap(wait bool) (left bool) {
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
		case pid == k.program:
			k.ended, k.status = true, status
		}
		wait = false
	}
}

// killAll kills only children that it has not reaped, whose ids therefore cannot have been reused.
// Each death hands the keeper that child's own children, until none is left.
func (k *keeper) killAll() {
	_ = syscall.Kill(-k.program, syscall.SIGKILL)
	if !k.ended {
		_ = syscall.Kill(k.program, syscall.SIGKILL)
	}
	for wait := false; k.reap(wait); {
		orphans := children()
		for _, pid := range orphans {
			_ = syscall.Kill(-pid, syscall.SIGKILL)
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
		if wait = len(orphans) > 0 || !k.ended; !wait {
			time.Sleep(time.Millisecond)
		}
	}
}
