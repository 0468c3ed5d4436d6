// Package tune searches for the values of a bot's parameters with which it plays best, and then checks
// them against those that it started from.
package tune

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/batch"
	"github.com/bout-arena/bout/internal/batch/compare"
	"github.com/bout-arena/bout/internal/batch/paired"
	"github.com/bout-arena/bout/internal/batch/runfolder"
	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/bot/param"
)

// DefaultGames is the number of matches by default.
const DefaultGames = 2000

const (
	// checkShare of the seeds, rounded up, go to the check.
	checkShare = 5
	// minSeeds leaves one for the search and one for the check.
	minSeeds = 2
)

// Options describe a tuning.
type Options struct {
	// Bot is a bot argument.
	Bot string
	paired.Options
	// Games is how many matches to play at most, the check included. 0 means the default.
	Games int
	// Require names what the check must show.
	Require []string
	// Write puts the values into the bot's manifest, unless the check finds them weaker or fails Require.
	Write       bool
	PlayCommand compare.PlayCommand
}

// Run builds the bots, plays what the folder lacks of the tuning, and writes the report there. If it is cut
// short, it returns the summary so far with the error, and if its check fails a requirement, with a
// [compare.RequirementError]. The summary is nil if it could not start.
func Run(ctx context.Context, common *batch.Options, o Options) (s *Summary, err error) {
	if common.Out == "" {
		return nil, batch.UsageError{Err: errors.New("a tuning needs a folder for its results; add --out DIR")}
	}
	if err := compare.CheckRequirements(o.Require); err != nil {
		return nil, batch.UsageError{Err: err}
	}
	field, lineup, err := o.Prepare(ctx, common, o.Bot)
	if err != nil {
		return nil, err
	}
	source := lineup.Sources[0]
	if err := o.check(field, source); err != nil {
		return nil, batch.UsageError{Err: err}
	}
	commands := compare.NewCommands(common.Rules.Game, lineup, append([]string{o.Bot}, o.Against...), o.PlayCommand)
	commands.AllParams = true
	err = common.Run(ctx, lineup, func(b *batch.Batch) (err error) {
		if lineup.Bots[0].Broken != "" {
			return batch.BotError{Err: fmt.Errorf("bot %s cannot be tuned until it builds; --keep-going is for its opponents", lineup.Bots[0].Name)}
		}
		config := Config{Bot: lineup.Bots[0], Specs: source.Params, Field: *field, Games: o.games(field), KeepGoing: common.KeepGoing, Commands: commands}
		if o.Write {
			config.Write = func(values game.Params) (string, error) { return source.ParamsFile(), source.WriteParams(values) }
			config.Require = o.Require
		}
		if s, err = Play(ctx, b, config); s == nil {
			return err
		}
		s.Report = b.Folder.Path(runfolder.ReportName)
		// A full disk fails both, and is reported once.
		return cmp.Or(err, b.Folder.Write(runfolder.ReportName, s.page().WriteHTML))
	})
	switch {
	case s == nil:
		return nil, err
	case err != nil:
		return s, common.Interrupted(ctx, err)
	}
	return s, s.Check.Require(o.Require)
}

func (o *Options) games(field *paired.Field) int {
	return cmp.Or(o.Games, max(DefaultGames, minSeeds*field.PerSeed()))
}

// check refuses what cannot be tuned. source is nil if the bot cannot be read, which building then reports.
func (o *Options) check(field *paired.Field, source *bot.Source) error {
	const example = "depth = { value = 5, min = 1, max = 10 }"
	switch least := minSeeds * field.PerSeed(); {
	case source == nil:
		return nil
	case source.House != "":
		return fmt.Errorf("there is nothing to tune: %s is a house bot, with no parameters; name a bot of your own", source.Name)
	case source.Legacy:
		return fmt.Errorf("there is nothing to tune: %s speaks the original contest's protocol, which cannot carry parameters", source.Name)
	case len(source.Params) == 0:
		return fmt.Errorf("there is nothing to tune: %s has no parameters; declare them under [params] in its bout.toml, as in %s", source.Name, example)
	case !slices.ContainsFunc(source.Params, func(s param.Spec) bool { return s.Tunable }):
		return fmt.Errorf("there is nothing to tune: no parameter of %s has a range or choices; give it one in its bout.toml, as in %s", source.Name, example)
	case !slices.ContainsFunc(source.Params, isFree):
		return fmt.Errorf("there is nothing to tune: --param holds every parameter of %s fixed; leave one out", source.Name)
	case o.games(field) < least:
		return fmt.Errorf("a seed takes %d matches, so --games must be at least %d; try %d", field.PerSeed(), least, max(DefaultGames, 100*least))
	case o.Write:
		return source.CheckWritableParams()
	}
	return nil
}

// isFree reports whether the search may change a parameter.
func isFree(s param.Spec) bool { return s.Tunable && !s.Set }
