package cli

import (
	"context"

	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/sandbox"
)

// buildSeats resolves all the arguments before it builds any, so that a typing mistake is quick to find.
func (a *app) buildSeats(ctx context.Context, rules *engine.Rules, args []string, policy *sandbox.Policy) ([]runner.Seat, error) {
	sources, err := bot.ResolveAll(rules.Game, args)
	if err != nil {
		return nil, err
	}
	seats := make([]runner.Seat, len(sources))
	for i, source := range sources {
		if seats[i], err = runner.BuildSeat(ctx, source, policy, a.Err); err != nil {
			return nil, err
		}
		a.warnOfPreset(source, rules)
	}
	return seats, nil
}

func (a *app) warnOfPreset(source *bot.Source, rules *engine.Rules) {
	if legacy := rules.Game.Legacy; source.Legacy && legacy.Preset != "" && legacy.Preset != rules.Preset {
		a.warn("%s is a legacy bot, written for the preset %q, and may play badly under %q; add --preset %[2]s",
			source.Name, legacy.Preset, rules.Preset)
	}
}

// newPlayer goes from one bot argument to a player for one match.
func (a *app) newPlayer(ctx context.Context, g *engine.Game, arg string) (match.Player, error) {
	source, err := bot.Resolve(g, arg)
	if err != nil {
		return nil, err
	}
	seat, err := runner.BuildSeat(ctx, source, nil, a.Err)
	if err != nil {
		return nil, err
	}
	return seat.NewPlayer(), nil
}
