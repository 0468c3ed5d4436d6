// Package compare finds out whether one bot is stronger than another, by playing each of a run's
// seeds with both in every seat: against each other, or against common opponents.
package compare

import (
	"cmp"
	"context"
	"fmt"

	"github.com/bout-arena/bout/internal/batch"
	"github.com/bout-arena/bout/internal/batch/paired"
	"github.com/bout-arena/bout/internal/rating"
)

// The number of matches by default, without and with a test.
const (
	DefaultGames     = 200
	DefaultSPRTGames = 20_000
)

// Options describe a comparison.
type Options struct {
	// New and Old are bot arguments.
	New, Old string
	paired.Options
	// Games is how many matches to play, or with a Test the maximum. 0 means the default.
	Games int
	// Test may be nil.
	Test *rating.SPRT
	// Require names what the result must show.
	Require     []string
	PlayCommand PlayCommand
}

// Run builds the bots, plays the comparison and writes its report. Its results are those of [Play], except
// that a finished comparison which fails a requirement comes with a [RequirementError].
func Run(ctx context.Context, common *batch.Options, o Options) (s *Summary, err error) {
	if err := o.check(); err != nil {
		return nil, batch.UsageError{Err: err}
	}
	field, lineup, err := o.Prepare(ctx, common, o.New, o.Old)
	if err != nil {
		return nil, err
	}
	games, perSeed := o.games(field), field.PerSeed()
	if field.HeadToHead() && games%2 == 1 {
		common.UI.Warn("--games %d is odd, so the last seed is played from one seat only, and is left out of the verdict", games)
	} else if games%perSeed != 0 {
		common.UI.Warn("a seed takes %d matches, so --games %d leaves the last one unfinished, and out of the verdict; try --games %d", perSeed, games, roundUp(games, perSeed))
	}
	err = common.Run(ctx, lineup, func(b *batch.Batch) (err error) {
		s, err = Play(ctx, b, Config{New: lineup.Bots[0], Old: lineup.Bots[1], Field: *field, Games: games, Test: o.Test, KeepGoing: common.KeepGoing})
		if s == nil {
			return err
		}
		commands := NewCommands(common.Rules.Game, lineup, append([]string{o.New, o.Old}, o.Against...), o.PlayCommand)
		// A full disk fails both, and is reported once.
		return cmp.Or(err, s.Publish(ctx, b, commands))
	})
	switch {
	case s == nil:
		return nil, err
	case err != nil:
		return s, common.Interrupted(ctx, err)
	}
	return s, s.Require(o.Require)
}

func (o *Options) check() error {
	if o.Test != nil && paired.Measure(o.By).ByScores() {
		return fmt.Errorf("--sprt tests a lead in Elo, which counts points and not the %s; leave out --by, or choose a number of --games instead", o.By)
	}
	return CheckRequirements(o.Require)
}

func (o *Options) games(field *paired.Field) int {
	if o.Test != nil {
		return cmp.Or(o.Games, roundUp(DefaultSPRTGames, field.PerSeed()))
	}
	return cmp.Or(o.Games, roundUp(DefaultGames, field.PerSeed()))
}

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }
