package runner

import (
	"context"

	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/bot/gamepack"
	"github.com/bout-arena/bout/internal/config"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/referee"
	"github.com/bout-arena/bout/internal/sandbox"
)

// OpenPack opens a game from a copy of its pack, and starts its referee, which is confined unless policy
// is nil. The caller must Close it.
func OpenPack(ctx context.Context, pack *gamepack.Pack, policy *sandbox.Policy) (*engine.Game, error) {
	dir, err := pack.Cached(ctx)
	if err != nil {
		return nil, err
	}
	// The referee outlives the job or the request that first needs it.
	ctx = context.WithoutCancel(ctx)
	var g *engine.Game
	if policy == nil {
		g, err = OpenGame(ctx, dir, nil)
	} else {
		g, err = config.OpenGame(dir, referee.Options{Command: func(argv []string, dir string) (sandbox.Command, error) {
			return bot.ConfinedReferee(ctx, argv, dir, *policy)
		}})
	}
	if err != nil {
		return nil, err
	}
	if err := g.Check(); err != nil {
		g.Close()
		return nil, err
	}
	return g, nil
}
