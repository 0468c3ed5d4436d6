package sandbox

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/bout-arena/bout/internal/sandbox/ferry"
)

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
		<-p.gone
		_ = p.Stderr.SetReadDeadline(time.Now().Add(2 * time.Second))
	}()
	_, _ = io.Copy(log, p.Stderr)
	if exit := p.Exit(); !exit.Success() || ctx.Err() != nil || command.Confine == nil || !command.Confine.Keep {
		return exit, ctx.Err()
	}
	err = p.cell.collect(command.Confine.Files)
	if refusal, ok := errors.AsType[ferry.Refusal](err); ok {
		return Exit{OverLimit: refusal.Error()}, nil
	}
	return Exit{}, err
}
