package runner

import (
	"context"
	"fmt"

	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/bot/gamepack"
	"github.com/bout-arena/bout/internal/config"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/referee"
	"github.com/bout-arena/bout/internal/sandbox"
)

// OpenPack opens a game from a copy of its pack, and starts its referee. Each match has one with the libraries
// and variables of what policy then returns, or an unconfined one if that is nil. processes is as in
// [referee.Options]. The caller must Close the game.
func OpenPack(ctx context.Context, pack *gamepack.Pack, policy func() *sandbox.Policy, processes int) (*engine.Game, error) {
	dir, err := pack.Cached(ctx)
	if err != nil {
		return nil, err
	}
	// The referee outlives the job or the request that first needs it.
	ctx = context.WithoutCancel(ctx)
	g, err := config.OpenGame(dir, referee.Options{
		Processes: processes,
		Command: func(argv []string, dir, origin string) (sandbox.Command, error) {
			if p := policy(); p != nil {
				return bot.ConfinedReferee(ctx, argv, dir, sandbox.Policy{ReadOnly: p.ReadOnly, Env: p.Env})
			}
			return bot.LocalReferee(ctx, nil).Command(argv, dir, origin)
		},
		Setting: func() string {
			if p := policy(); p != nil {
				return fmt.Sprintf("%q %q", p.ReadOnly, p.Env)
			}
			return ""
		},
	})
	if err != nil {
		return nil, err
	}
	if err := g.Check(); err != nil {
		g.Close()
		return nil, err
	}
	return g, nil
}
