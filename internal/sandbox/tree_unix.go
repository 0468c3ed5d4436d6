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

// tree is bout's side of a keeper.
type tree struct {
	keeper *exec.Cmd
	// Closing lifeline, as the kernel does if bout dies, makes the keeper kill the tree.
	lifeline *os.File
	reports  *os.File
	// conclude makes an Exit of the keeper's last reports.
	conclude func(syscall.WaitStatus, breaches) Exit
}

func startTree(command Command, stdin, stdout, stderr *os.File) (tree, error) {
	keeper := &exec.Cmd{
		Args: append([]string{keeperName}, command.Argv...), Dir: command.Dir,
		// With no terminal, a read of /dev/tty fails instead of stopping the program, and Ctrl-C reaches only bout.
		SysProcAttr: &syscall.SysProcAttr{Setsid: true},
	}
	keeper.Env = append(withoutSecrets(keeper.Environ()), command.Env...)
	t, err := startKeeper(keeper, stdin, stdout, stderr)
	if err != nil {
		return tree{}, fmt.Errorf("start a keeper for %s: %w", command.Argv[0], err)
	}
	// With no report, the program may have started and killed its keeper; wait then says so.
	if errno, _ := t.nextReport(); errno != 0 {
		t.wait()
		return tree{}, execError(command.Argv[0], syscall.Errno(errno))
	}
	return t, nil
}

// startKeeper puts a keeper's usual descriptors before any that it has already.
func startKeeper(keeper *exec.Cmd, stdin, stdout, stderr *os.File) (t tree, err error) {
	if keeper.Path, err = ownProgram(); err != nil {
		return tree{}, err
	}
	var made pipes
	lifelineR, lifelineW := made.add()
	reportsR, reportsW := made.add()
	keeper.ExtraFiles = append([]*os.File{stdin, stdout, stderr, lifelineR, reportsW}, keeper.ExtraFiles...)
	if err = made.err; err == nil {
		err = keeper.Start()
	}
	if err != nil {
		closeAll(made.files...)
		return tree{}, err
	}
	closeAll(lifelineR, reportsW)
	return tree{keeper: keeper, lifeline: lifelineW, reports: reportsR, conclude: func(status syscall.WaitStatus, _ breaches) Exit { return exitOf(status) }}, nil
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

// keeperPatience is how long a keeper gets to clear up before it is killed itself.
const keeperPatience = 5 * time.Second

func (t tree) kill() {
	_ = t.lifeline.Close()
	_ = t.reports.SetReadDeadline(time.Now().Add(keeperPatience))
}

func (t tree) wait() Exit {
	status, err := t.nextReport()
	if errors.Is(err, os.ErrDeadlineExceeded) {
		_ = t.keeper.Process.Kill()
	}
	breached, _ := t.nextReport()
	_ = t.keeper.Wait()
	closeAll(t.lifeline, t.reports)
	if err != nil {
		return Exit{Code: -1, Signal: "the death of its keeper"}
	}
	return t.conclude(syscall.WaitStatus(status), breaches(breached))
}

func exitOf(status syscall.WaitStatus) Exit {
	if status.Signaled() {
		return Exit{Code: -1, Signal: fmt.Sprintf("%s (%s)", unix.SignalName(status.Signal()), status.Signal())}
	}
	return Exit{Code: status.ExitStatus()}
}

func timedReader(f *os.File) Reader { return f }
func timedWriter(f *os.File) Writer { return f }
