package runner

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"syscall"

	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/engine"
)

// ResolvePushed resolves a pushed file for a [SourceFunc]: a failure that is the bot's is a [BrokenError].
func ResolvePushed(ctx context.Context, g *engine.Game, path string) (*bot.Source, error) {
	if _, err := os.Stat(path); err != nil {
		return nil, err
	}
	source, err := bot.ResolveUntrusted(ctx, g, path, "upload")
	_, onPath := errors.AsType[*fs.PathError](err)
	_, refused := errors.AsType[syscall.Errno](err)
	if err != nil && !onPath && !refused && ctx.Err() == nil {
		return nil, BrokenError{Err: err}
	}
	return source, err
}
