package sandbox

import (
	"cmp"
	"context"
	"errors"
	"io"
	"time"
)

// outputError says why the files that a build left are refused. It is worded to follow the program's name.
type outputError string

func (e outputError) Error() string { return string(e) }

// Run launches a command with no input, copies both its outputs to log, and waits for it. If ctx
// ends first, it kills the tree and returns the context's error.
func Run(ctx context.Context, command Command, log io.Writer) (Exit, error) {
	command.MergeOutput = true
	p, err := Start(command)
	if err != nil {
		return Exit{}, err
	}
	defer p.Close()
	defer context.AfterFunc(ctx, p.Kill)()
	_ = p.Stdin.Close()
	go func() {
		// Where a detached child can outlive the tree, it must not keep the copy waiting.
		<-p.done
		_ = p.Stderr.SetReadDeadline(time.Now().Add(2 * time.Second))
	}()
	_, _ = io.Copy(log, p.Stderr)
	if exit := p.Exit(); !exit.Success() || ctx.Err() != nil || command.Confine == nil || !command.Confine.Keep {
		return exit, cmp.Or(ctx.Err(), exit.Err)
	}
	err = p.instance.collect(command.Confine.Files)
	if invalid, ok := errors.AsType[outputError](err); ok {
		return Exit{OverLimit: invalid.Error()}, nil
	}
	return Exit{}, err
}
