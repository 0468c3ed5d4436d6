package sandbox

import (
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"sync"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// tree is a job object. Windows kills its members when its handle closes, as it does if bout dies.
type tree struct {
	program *exec.Cmd
	kill    func()
}

var resumeProcess = windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")

func startTree(command Command, stdin, stdout, stderr *os.File) (tree, error) {
	job, err := newJob()
	if err != nil {
		return tree{}, fmt.Errorf("make a job object: %w", err)
	}
	t := tree{kill: sync.OnceFunc(func() { _ = windows.CloseHandle(job) })}
	t.program = &exec.Cmd{
		Path: command.Argv[0], Args: command.Argv, Dir: command.Dir, Stdin: stdin, Stdout: stdout, Stderr: stderr,
		// It starts suspended so that it cannot have a child before it is in the job.
		SysProcAttr: &syscall.SysProcAttr{CreationFlags: windows.CREATE_SUSPENDED | windows.CREATE_NEW_PROCESS_GROUP},
	}
	t.program.Env = append(withoutSecrets(t.program.Environ()), command.Env...)
	if err := t.program.Start(); err != nil {
		t.kill()
		return tree{}, &ExecError{Path: command.Argv[0], Err: err}
	}
	if err := join(job, t.program.Process.Pid); err != nil {
		_ = t.program.Process.Kill()
		t.wait()
		return tree{}, fmt.Errorf("put %s in a job object: %w", command.Argv[0], err)
	}
	return t, nil
}

func newJob() (windows.Handle, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err != nil {
		_ = windows.CloseHandle(job)
	}
	return job, err
}

func join(job windows.Handle, pid int) error {
	process, err := windows.OpenProcess(windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE|windows.PROCESS_SUSPEND_RESUME, false, uint32(pid))
	if err != nil {
		return err
	}
	defer windows.CloseHandle(process) //nolint:errcheck // Nothing is lost if it fails.
	if err := windows.AssignProcessToJobObject(job, process); err != nil {
		return err
	}
	if status, _, _ := resumeProcess.Call(uintptr(process)); status != 0 {
		return windows.NTStatus(status)
	}
	return nil
}

func (t tree) wait() Exit {
	_ = t.program.Wait()
	t.kill()
	return Exit{Code: t.program.ProcessState.ExitCode()}
}

// Windows pipes have no deadlines, so a goroutine stands between each and a net.Pipe, which has.

func timedReader(f *os.File) Reader {
	ours, theirs := net.Pipe()
	go relay(theirs, f)
	return ours
}

func timedWriter(f *os.File) Writer {
	ours, theirs := net.Pipe()
	go relay(f, theirs)
	return relayedWriter{ours}
}

// relayedWriter reports a closed pipe from the write that finds it. The relay alone would report it
// from the next one, and a program that has closed its input would be waited for until its time ran out.
type relayedWriter struct{ net.Conn }

// relayTimeout bounds the wait for a relay that is stuck on a full pipe.
const relayTimeout = 20 * time.Millisecond

// Write replaces the write deadline.
func (w relayedWriter) Write(p []byte) (int, error) {
	n, err := w.Conn.Write(p)
	if err != nil {
		return n, err
	}
	// An empty write returns once the relay is reading again, or has closed its end.
	_ = w.SetWriteDeadline(time.Now().Add(relayTimeout))
	if _, err := w.Conn.Write(nil); errors.Is(err, io.ErrClosedPipe) {
		return n, err
	}
	return n, nil
}

func relay(dst io.WriteCloser, src io.ReadCloser) {
	_, _ = io.Copy(dst, src)
	_ = dst.Close()
	_ = src.Close()
}
