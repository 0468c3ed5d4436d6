// Package sandbox launches a process tree and ends it, all of it, even if bout itself is killed. On
// Linux it can also confine the tree, by a [Policy]:
//
//	bout → supervisor → bubblewrap → shim, which becomes the program
//
// The supervisor and the shim are bout, run again. The supervisor stays outside, makes the cgroups and
// cleans up. The shim receives the program's files and hands back the descriptors that only it can open.
// A limit that no cgroup can enforce is enforced by a monitor, which polls the sandbox's /proc.
package sandbox

import (
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"sync"
	"time"
)

// Command is a program to launch.
type Command struct {
	// Argv starts with the program's path, which is absolute or relative to Dir.
	Argv []string
	// Dir is the working directory. It is bout's own if empty.
	Dir string
	// Env holds KEY=VALUE entries on top of [Environ], or of a sandbox's environment.
	Env []string
	// MergeOutput sends standard output to Stderr.
	MergeOutput bool
	// Confine is nil for a program that runs with all the rights of bout's user.
	Confine *Confinement
	// Port, if not 0, is where a confined program finds Process.Listener on its own loopback.
	Port int
}

// Reader is an input whose reads can time out.
type Reader interface {
	io.ReadCloser
	SetReadDeadline(time.Time) error
}

// Writer is an output whose writes can time out.
type Writer interface {
	io.WriteCloser
	SetWriteDeadline(time.Time) error
}

// Process is a launched program with all its descendants, which end when it does.
type Process struct {
	Stdin Writer
	// Stdout is nil with MergeOutput.
	Stdout, Stderr Reader
	// Listener is there if the command has a Port. The caller must close it.
	Listener *net.TCPListener

	tree tree
	// instance is nil if the program is not confined.
	instance *instance
	kill     sync.Once
	exit     Exit
	done     chan struct{}
}

// Exit says how a program ended.
type Exit struct {
	Code int
	// Signal names what killed it, if something did.
	Signal string
	// OverLimit, if set, says which of its sandbox's limits made the program fail, worded to follow its name.
	OverLimit string
	// Err, if set, is a failure of the machine that ended the program, and for which it is not to blame.
	Err error
}

// Success reports a clean exit.
func (e Exit) Success() bool { return e == Exit{} }

// String is worded to follow the program's name.
func (e Exit) String() string {
	if e.OverLimit != "" {
		return e.OverLimit
	}
	if e.Signal != "" {
		return "was killed by " + e.Signal
	}
	return fmt.Sprintf("exited with status %d", e.Code)
}

// ExecError means that the program cannot be run: it is missing, forbidden or of the wrong format.
type ExecError struct {
	Path string
	Err  error
}

func (e *ExecError) Error() string { return "cannot run " + e.Path + ": " + e.Err.Error() }
func (e *ExecError) Unwrap() error { return e.Err }

// SetupError means that a sandbox could not be made, for which no bot is to blame.
type SetupError struct{ Reason string }

func (e *SetupError) Error() string { return "cannot make a sandbox: " + e.Reason }

// Start launches a command. The caller must Close the process.
func Start(command Command) (*Process, error) {
	if command.Confine != nil {
		return thisHost().start(command)
	}
	return start(command, startTree)
}

func start(command Command, launch func(command Command, stdin, stdout, stderr *os.File) (tree, error)) (*Process, error) {
	var made pipes
	stdinR, stdinW := made.add()
	stderrR, stderrW := made.add()
	stdoutR, stdoutW := (*os.File)(nil), stderrW
	if !command.MergeOutput {
		stdoutR, stdoutW = made.add()
	}
	p := &Process{done: make(chan struct{})}
	err := made.err
	if err == nil {
		p.tree, err = launch(command, stdinR, stdoutW, stderrW)
	}
	if err != nil {
		closeAll(made.files...)
		return nil, err
	}
	closeAll(stdinR, stdoutW, stderrW)
	p.Stdin, p.Stderr = timedWriter(stdinW), timedReader(stderrR)
	if stdoutR != nil {
		p.Stdout = timedReader(stdoutR)
	}
	go func() {
		p.exit = p.tree.wait()
		close(p.done)
	}()
	return p, nil
}

// Done is closed once the program has ended and its descendants have been killed.
func (p *Process) Done() <-chan struct{} { return p.done }

// Exit waits until the process is gone.
func (p *Process) Exit() Exit {
	<-p.done
	return p.exit
}

// Kill starts to end the tree, and returns at once. What it wrote can still be read.
func (p *Process) Kill() { p.kill.Do(p.tree.kill) }

// Pause stops a confined program and frees its cores for others, until Resume. It can be killed meanwhile.
func (p *Process) Pause() { p.instance.setPaused(true) }

// Resume ends a Pause.
func (p *Process) Resume() { p.instance.setPaused(false) }

// Stalled returns how long a confined program has waited so far for a core that other programs had. It is 0
// where the kernel does not tell.
func (p *Process) Stalled() time.Duration { return p.instance.stalled() }

// Close kills the tree, waits until it is gone, and closes the pipes.
func (p *Process) Close() {
	p.Kill()
	<-p.done
	p.instance.close()
	for _, end := range []io.Closer{p.Stdin, p.Stdout, p.Stderr} {
		if end != nil {
			_ = end.Close()
		}
	}
}

// pipes makes several pipes with one check for failure.
type pipes struct {
	files []*os.File
	err   error
}

func (p *pipes) add() (r, w *os.File) {
	r, w, err := os.Pipe()
	p.files, p.err = append(p.files, r, w), errors.Join(p.err, err)
	return r, w
}

func closeAll(files ...*os.File) {
	for _, f := range files {
		_ = f.Close()
	}
}
