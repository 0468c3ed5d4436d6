package match

import (
	"context"
	"maps"

	"github.com/bout-arena/bout/game"
)

// WithParams returns a player that is given these values at its start, and whose result records them.
func WithParams(player Player, params game.Params) Player {
	if len(params) == 0 {
		return player
	}
	return &withParams{player, params}
}

type withParams struct {
	Player
	params game.Params
}

// Start keeps any values that the seat has already, which are those of a replay that the bot is being fed.
func (p *withParams) Start(ctx context.Context, seat Seat, turn *Turn) error {
	recorded := seat.Params
	seat.Params = maps.Clone(p.params)
	maps.Copy(seat.Params, recorded)
	return p.Player.Start(ctx, seat, turn)
}

func paramsOf(player Player) game.Params {
	if p, ok := player.(*withParams); ok {
		return p.params
	}
	return nil
}
