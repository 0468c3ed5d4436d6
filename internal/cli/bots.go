package cli

import (
	"context"

	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/sandbox"
)

// prepareBots resolves all the arguments before it builds any, so that a typing mistake is quick to find.
func (a *app) prepareBots(ctx context.Context, rules *engine.Rules, args []string, policy *sandbox.Policy) ([]*bot.Bot, error) {
	sources, err := bot.ResolveAll(rules.Game, args)
	if err != nil {
		return nil, err
	}
	bots := make([]*bot.Bot, len(sources))
	for i, source := range sources {
		if bots[i], err = source.Confined(policy).Build(ctx, a.Err); err != nil {
			return nil, err
		}
		a.warnOfPreset(source, rules)
	}
	return bots, nil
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
	built, err := source.Build(ctx, a.Err)
	if err != nil {
		return nil, err
	}
	return built.Player(nil), nil
}
