// Package compare finds out whether one bot is stronger than another, by playing each of a run's
// seeds from both seats. Match number n is on seed n/2, and the new bot has seat n%2.
package compare

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/bout-arena/bout/internal/batch"
	"github.com/bout-arena/bout/internal/rating"
)

// The number of matches: by default, by default with a test, and at most.
const (
	DefaultGames     = 200
	DefaultSPRTGames = 20_000
	MaxGames         = 100_000_000
)

// Options describe a comparison.
type Options struct {
	// New and Old are bot arguments.
	New, Old string
	// Games is how many matches to play, or with a Test the maximum. 0 means the default.
	Games int
	// Test may be nil.
	Test *rating.SPRT
	// PlayCommand spells the command that plays one match under this run's rules, given its other arguments.
	PlayCommand func(bots []string, seed string) string
}

// Run builds the bots and plays the comparison. Its results are those of [Play].
func Run(ctx context.Context, common *batch.Options, o Options) (s *Summary, err error) {
	lineup, err := batch.NewLineup(ctx, common, []string{o.New, o.Old})
	if err != nil {
		return nil, err
	}
	games := cmp.Or(o.Games, DefaultGames)
	if o.Test != nil {
		games = cmp.Or(o.Games, DefaultSPRTGames)
	}
	if games%2 == 1 {
		common.UI.Warn("--games %d is odd, so the last seed is played from one seat only, and is left out of the Elo", games)
	}
	err = common.Run(ctx, lineup, func(b *batch.Batch) (err error) {
		s, err = Play(ctx, b, Config{New: lineup.Bots[0], Old: lineup.Bots[1], Games: games, Test: o.Test, KeepGoing: common.KeepGoing})
		return err
	})
	if s == nil {
		return nil, err
	}
	for i, loss := range s.WorstLosses {
		s.WorstLosses[i].Command = o.PlayCommand(o.seated(s, loss.Seat), strconv.FormatInt(loss.Seed, 10))
	}
	return s, common.Interrupted(ctx, err)
}

// seated returns the bot arguments that put the new bot in a seat, under the names that they had in the run.
func (o *Options) seated(s *Summary, seat int) []string {
	bots, names := []string{o.New, o.Old}, []string{s.New.Name, s.Old.Name}
	for i, name := range names {
		// Bots with one name are numbered in order of seat, and a bot can see its name.
		if other := names[1-i]; name == other+"#2" {
			bots[i] = name + "=" + strings.TrimPrefix(bots[i], other+"=")
		}
	}
	if seat == 1 {
		slices.Reverse(bots)
	}
	return bots
}
