package bot

import (
	"context"
	"io"

	"github.com/bout-arena/bout/internal/engine/referee"
	"github.com/bout-arena/bout/internal/sandbox"
)

// LocalReferee runs a game's referee unconfined, and finds its program as it does that of the user's own bot.
func LocalReferee(ctx context.Context, log io.Writer) referee.Options {
	return referee.Options{Log: log, Command: func(argv []string, dir string) (sandbox.Command, error) {
		return (&Source{origin: dir}).command(ctx, argv, dir)
	}}
}
