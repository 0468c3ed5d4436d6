package batch

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bout-arena/bout/internal/batch/runfolder"
	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/bot/language"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/text/plain"
	"github.com/bout-arena/bout/internal/text/suggest"
)

// freeze freezes each bot. One that the run in o.Out has already played must be the same as it was.
func (l *Lineup) freeze(ctx context.Context, o *Options) error {
	stored, err := runfolder.ReadBots(o.Out)
	if err != nil {
		return err
	}
	for _, name := range o.SameBots {
		if _, known := stored[name]; !known && len(stored) > 0 {
			return UsageError{fmt.Errorf("--same-bot: %w", suggest.Unknown("bot", name, slices.Sorted(maps.Keys(stored))))}
		}
	}
	changes := map[string]*bot.Change{}
	for i, source := range l.Sources {
		if source == nil {
			continue
		}
		if l.Bots[i] = (runner.Bot{Name: source.Name, House: source.House, Params: source.Params.Values()}); source.House != "" {
			continue
		}
		switch frozen, change, err := o.freeze(ctx, source, stored); {
		case err == nil:
			l.Sources[i] = frozen
			if change != nil {
				changes[source.Name] = change
			}
		case ctx.Err() == nil && runner.IsBotsFault(err):
			l.Sources[i], l.failures[i] = nil, err.Error()
		default:
			return err
		}
	}
	if err := o.confirm(ctx, changes); err != nil {
		return err
	}
	bot.MakeHashesDistinct(l.Sources)
	for i, source := range l.Sources {
		if source == nil {
			continue
		}
		l.Bots[i].Hash = source.Hash
		for _, note := range source.Notes() {
			o.UI.Warn("%s", note)
		}
	}
	return nil
}

func (o *Options) freeze(ctx context.Context, source *bot.Source, stored map[string]runfolder.Bot) (*bot.Source, *bot.Change, error) {
	if source = source.Confined(o.Sandbox); o.Server != "" {
		source = source.ForWorkers()
	}
	if was, ok := stored[source.Name]; ok {
		return source.Refreeze(ctx, was.Hash, was.Record, o.Out)
	}
	frozen, err := source.Freeze(ctx, o.Out)
	return frozen, nil, err
}

// confirm refuses to resume unless the user vouches for each bot that may have changed, and none certainly has.
func (o *Options) confirm(ctx context.Context, changes map[string]*bot.Change) error {
	certain := slices.ContainsFunc(slices.Collect(maps.Values(changes)), func(c *bot.Change) bool { return !c.Uncertain })
	var refused, flags []string
	for _, name := range slices.Sorted(maps.Keys(changes)) {
		change := fmt.Sprintf("bot %s %s", name, changes[name].What)
		if changes[name].Uncertain {
			if slices.Contains(o.SameBots, name) || !certain && len(refused) == 0 && o.UI.Confirm(ctx, change+". Is it still the same bot?") {
				continue
			}
			flags = append(flags, "--same-bot "+name)
		}
		refused = append(refused, change)
	}
	if len(refused) == 0 {
		return nil
	}
	err := runfolder.Refusal(o.Out, refused)
	if len(flags) > 0 {
		err = fmt.Errorf("%w\nIf you know that a bot plays as it did, confirm it: %s", err, strings.Join(flags, " "))
	}
	return err
}

// confirmGame refuses to resume with a game whose code has changed, unless the user vouches for it, as after
// a fix for a crash.
func (o *Options) confirmGame(ctx context.Context, folder *runfolder.Folder) error {
	changed, err := folder.SetGame(o.Rules.Game, o.GameCode)
	if err != nil || len(changed) == 0 || o.SameGame {
		return err
	}
	change := fmt.Sprintf("the game %s has changed (%s)", o.Rules.Game.Name, plain.Line(language.JoinNames(changed)))
	if o.UI.Confirm(ctx, change+". Would the matches so far have gone the same way?") {
		return nil
	}
	return fmt.Errorf("%w\nIf the matches so far would have gone the same way, as after a fix for a crash, confirm it: --same-game", runfolder.Refusal(o.Out, []string{change}))
}

// stored returns what the run's folder keeps of the frozen bots.
func (l *Lineup) stored() map[string]runfolder.Bot {
	bots := map[string]runfolder.Bot{}
	for _, source := range l.Sources {
		if source != nil && source.Hash != "" {
			bots[source.Name] = runfolder.Bot{Hash: source.Hash, Record: source.Record()}
		}
	}
	return bots
}
