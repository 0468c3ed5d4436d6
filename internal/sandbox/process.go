// Package sandbox launches a process tree and ends it, all of it, even if bout itself is killed.
package sandbox

import (
	"errors"
	"fmt"
	"io"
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
	// Env holds KEY=VALUE entries on top of bout's own environment.
	Env []string
	// MergeOutput sends standard output to Stderr.
	MergeOutput bool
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

	tree tree
	kill sync.Once
	exit Exit
	gone chan struct{}
}

// Exit says how a program ended.
type Exit struct {
	Code int
	// Signal names what killed it, if something did.
	Signal string
}

// Success reports a clean exit.
func (e Exit) Success() bool { return e == Exit{} }

// String reads on from the program's name.
func (e Exit) String() string {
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

// Start launches a command. The caller must Close the process.
func Start(command Command) (*Process, error) {
	var made pipes
	stdinR, stdinW := made.add()
	stderrR, stderrW := made.add()
	stdoutR, stdoutW := (*os.File)(nil), stderrW
	if !command.MergeOutput {
		stdoutR, stdoutW = made.add()
	}
	p := &Process{gone: make(chan struct{})}
	err := made.err
	if err == nil {
		p.tree, err = startTree(command, stdinR, stdoutW, stderrW)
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
		close(p.gone)
	}()
	return p, nil
}

// Gone is closed once the program has ended and its descendants have been killed.
func (p *Process) Gone() <-chan struct{} { return p.gone }

// Exit waits until the process is gone.
func (p *Process) Exit() Exit {
	<-p.gone
	return p.exit
}

// Kill starts to end the tree, and returns at once. What it wrote can still be read.
func (p *Process) Kill() { p.kill.Do(p.tree.kill) }

// Close kills the tree, waits until it is gone, and closes the pipes.
func (p *Process) Close() {
	p.Kill()
	<-p.gone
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
