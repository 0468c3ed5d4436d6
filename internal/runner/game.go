package runner

import (
	"context"
	"io"

	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/config"
	"github.com/bout-arena/bout/internal/engine"
)

// OpenGame reads a game's folder, whose referee will run unconfined once it is needed. The caller must
// Close the game. log, which may be nil, is given what the referee writes to standard error.
func OpenGame(ctx context.Context, dir string, log io.Writer) (*engine.Game, error) {
	return config.OpenGame(dir, bot.LocalReferee(ctx, log))
}
