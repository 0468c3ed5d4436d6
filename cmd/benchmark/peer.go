package main

import (
	"bufio"
	"errors"
	"io"
	"os"
	"os/exec"
)

// peer is a process that answers lines with lines, reached in the plainest way that Go has.
type peer struct {
	cmd    *exec.Cmd
	input  io.WriteCloser
	output *bufio.Reader
	// err is the first failure, after which nothing is sent or received.
	err error
}

func startPeer(cmd *exec.Cmd) (*peer, error) {
	input, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	output, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	cmd.Stderr = os.Stderr
	return &peer{cmd: cmd, input: input, output: bufio.NewReaderSize(output, 1<<20)}, cmd.Start()
}

func (p *peer) send(line []byte) {
	if p.err == nil {
		_, p.err = p.input.Write(line)
	}
}

// receive returns a line that is valid until the next call.
func (p *peer) receive() (line []byte) {
	if p.err == nil {
		line, p.err = p.output.ReadSlice('\n')
	}
	return line
}

func (p *peer) close() error { return errors.Join(p.err, p.input.Close(), p.cmd.Wait()) }
