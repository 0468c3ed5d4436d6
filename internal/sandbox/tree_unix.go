//go:build unix

package sandbox

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// tree is bout's side of a supervisor.
type tree struct {
	supervisor *exec.Cmd
	// Closing parentPipe, as the kernel does if bout dies, makes the supervisor kill the tree.
	parentPipe *os.File
	reports    *os.File
	// toExit makes an Exit of the supervisor's last reports.
	toExit func(syscall.WaitStatus, violations) Exit
}

func startTree(command Command, stdin, stdout, stderr *os.File) (tree, error) {
	supervisor := &exec.Cmd{
		Args: append([]string{supervisorName}, command.Argv...), Dir: command.Dir,
		// With no terminal, a read of /dev/tty fails instead of stopping the program, and Ctrl-C reaches only bout.
		SysProcAttr: &syscall.SysProcAttr{Setsid: true},
	}
	supervisor.Env = append(withoutSecrets(supervisor.Environ()), command.Env...)
	t, err := startSupervisor(supervisor, stdin, stdout, stderr)
	if err != nil {
		return tree{}, fmt.Errorf("start a supervisor for %s: %w", command.Argv[0], err)
	}
	// With no report, the program may have started and killed its supervisor; wait then says so.
	if errno, _ := t.nextReport(); errno != 0 {
		t.wait()
		return tree{}, execError(command.Argv[0], syscall.Errno(errno))
	}
	return t, nil
}

// startSupervisor puts a supervisor's usual descriptors before any that it has already.
func startSupervisor(supervisor *exec.Cmd, stdin, stdout, stderr *os.File) (t tree, err error) {
	if supervisor.Path, err = selfExecutable(); err != nil {
		return tree{}, err
	}
	var made pipes
	parentR, parentW := made.add()
	reportsR, reportsW := made.add()
	supervisor.ExtraFiles = append([]*os.File{stdin, stdout, stderr, parentR, reportsW}, supervisor.ExtraFiles...)
	if err = made.err; err == nil {
		err = supervisor.Start()
	}
	if err != nil {
		closeAll(made.files...)
		return tree{}, err
	}
	closeAll(parentR, reportsW)
	return tree{supervisor: supervisor, parentPipe: parentW, reports: reportsR, toExit: func(status syscall.WaitStatus, _ violations) Exit { return exitOf(status) }}, nil
}

func execError(path string, errno syscall.Errno) error {
	switch errno {
	case syscall.ENOMEM, syscall.EAGAIN, syscall.EMFILE, syscall.ENFILE:
		return fmt.Errorf("this machine cannot start another process: %w", errno)
	}
	return &ExecError{Path: path, Err: errno}
}

func (t tree) nextReport() (report uint32, err error) {
	err = binary.Read(t.reports, binary.NativeEndian, &report)
	return report, err
}

// cleanupTimeout is how long a supervisor gets to clean up before it is killed itself.
const cleanupTimeout = 5 * time.Second

func (t tree) kill() {
	_ = t.parentPipe.Close()
	_ = t.reports.SetReadDeadline(time.Now().Add(cleanupTimeout))
}

func (t tree) wait() Exit {
	status, err := t.nextReport()
	if errors.Is(err, os.ErrDeadlineExceeded) {
		_ = t.supervisor.Process.Kill()
	}
	violated, _ := t.nextReport()
	_ = t.supervisor.Wait()
	closeAll(t.parentPipe, t.reports)
	exit := t.toExit(syscall.WaitStatus(status), violations(violated))
	if err != nil {
		exit.Code, exit.Signal = -1, "the death of its supervisor"
	}
	return exit
}

func exitOf(status syscall.WaitStatus) Exit {
	if status.Signaled() {
		return Exit{Code: -1, Signal: fmt.Sprintf("%s (%s)", unix.SignalName(status.Signal()), status.Signal())}
	}
	return Exit{Code: status.ExitStatus()}
}

func timedReader(f *os.File) Reader { return f }
func timedWriter(f *os.File) Writer { return f }
