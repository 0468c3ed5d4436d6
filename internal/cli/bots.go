package cli

import (
	"context"

	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/runner"
)

func (a *app) buildSeats(ctx context.Context, rules *engine.Rules, args []string, flags *matchFlags) ([]runner.Seat, error) {
	return runner.BuildSeats(ctx, rules.Game, args, flags.params, flags.policy, a.Err, func(source *bot.Source) { a.warnOfPreset(source, rules) })
}

func (a *app) warnOfPreset(source *bot.Source, rules *engine.Rules) {
	if legacy := rules.Game.Legacy; source.Legacy && legacy.Preset != "" && legacy.Preset != rules.Preset {
		a.warn("%s is a legacy bot, written for the preset %q, and may play badly under %q; add --preset %[2]s",
			source.Name, legacy.Preset, rules.Preset)
	}
}
