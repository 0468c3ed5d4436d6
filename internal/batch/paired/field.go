// Package paired plays two bots, the sides, under the same conditions seed after seed, so that luck cancels
// in the difference between them. Comparisons and tunings are both such a [Series].
package paired

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/bout-arena/bout/internal/batch"
	"github.com/bout-arena/bout/internal/batch/runfolder"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/text/suggest"
)

// The sides, as indices. A tuning's are the two sets of values that it tries.
const (
	New = iota
	Old
)

// maxAgainst keeps the matches of one seed well within the window.
const maxAgainst = 64

// Options are the conditions as a user gives them.
type Options struct {
	// By defaults to points.
	By string
	// Players defaults to 2.
	Players int
	// Against are bot arguments.
	Against []string
	// Vary are KEY=LOW..HIGH.
	Vary []string
}

// Field is the conditions under which the sides play. Its zero value has them meet each other, for points.
type Field struct {
	By      Measure
	Players int
	// Against are the common opponents. Without them, the sides meet each other.
	Against []runner.Bot
	// Vary may be nil.
	Vary *batch.Variation
}

// Prepare checks the options, and freezes the bots that are to be measured, followed by their opponents.
func (o *Options) Prepare(ctx context.Context, common *batch.Options, bots ...string) (*Field, *batch.Lineup, error) {
	f := &Field{By: cmp.Or(Measure(o.By), Points), Players: cmp.Or(o.Players, 2)}
	var err error
	switch {
	case !slices.Contains(Measures(), string(f.By)):
		err = fmt.Errorf("--by: %w", suggest.Unknown("measure", o.By, Measures()))
	case f.Players > 2 && len(o.Against) == 0:
		err = errors.New("--players needs bots for the other seats; add --against BOT")
	case len(o.Vary) > 0 && len(common.Maps) > 1:
		err = errors.New("--vary takes one map; leave out the others")
	case len(o.Against) > maxAgainst:
		err = fmt.Errorf("--against takes at most %d bots, not %d", maxAgainst, len(o.Against))
	}
	if err != nil {
		return nil, nil, batch.UsageError{Err: err}
	}
	if f.Vary, err = batch.NewVariation(common.Rules, f.Players, o.Vary); err != nil {
		return nil, nil, err
	}
	lineup, err := batch.NewLineup(ctx, common, slices.Concat(bots, o.Against))
	if err != nil {
		return nil, nil, err
	}
	// This shares the lineup's memory, in which building marks the bots that are broken.
	f.Against = lineup.Bots[len(bots):]
	return f, lineup, nil
}

// HeadToHead reports whether the sides meet each other.
func (f *Field) HeadToHead() bool { return len(f.Against) == 0 }

// Seats returns how many bots are in a match.
func (f *Field) Seats() int { return max(f.Players, 2) }

// PerSeed returns the number of matches on one seed: each side in each seat, at one table for each opponent.
func (f *Field) PerSeed() int {
	if f.HeadToHead() {
		return 2
	}
	return 2 * f.Seats() * len(f.Against)
}

// Seat returns where a side is in match number n, and false if it is not in that match. Against common
// opponents, the even matches are New's, and each is followed by the same match with Old in its place.
func (f *Field) Seat(n, side int) (seat int, plays bool) {
	if f.HeadToHead() {
		return (n + side) % 2, true
	}
	return n / 2 % f.Seats(), n%2 == side
}

// opponent returns the index in Against of the bot that sits so many seats after the side in match number n.
func (f *Field) opponent(n, after int) int { return (n/2/f.Seats() + after - 1) % len(f.Against) }

// Opponent returns the index in Against of the bot in a seat of match number n. That is not the side's seat.
func (f *Field) Opponent(n, seat int) int {
	own, _ := f.Seat(n, n%2)
	return f.opponent(n, (seat-own+f.Seats())%f.Seats())
}

// bots returns those of match number n, by seat.
func (f *Field) bots(n int, sides [2]runner.Bot) []runner.Bot {
	if f.HeadToHead() {
		return []runner.Bot{sides[n%2], sides[1-n%2]}
	}
	bots := make([]runner.Bot, f.Seats())
	own, _ := f.Seat(n, n%2)
	bots[own] = sides[n%2]
	for after := 1; after < len(bots); after++ {
		b := f.Against[f.opponent(n, after)]
		if after > len(f.Against) {
			b.Name = f.FreeName(b.Name, slices.Concat(sides[:], bots)...)
		}
		bots[(own+after)%len(bots)] = b
	}
	return bots
}

// FreeName returns name, numbered if an opponent or one of these bots has it.
func (f *Field) FreeName(name string, others ...runner.Bot) string {
	taken, free := slices.Concat(f.Against, others), name
	for n := 2; slices.ContainsFunc(taken, func(b runner.Bot) bool { return b.Name == free }); n++ {
		free = fmt.Sprintf("%s#%d", name, n)
	}
	return free
}

// Describe returns the description of a run in this field.
func (f *Field) Describe(b *batch.Batch, bots ...runner.Bot) *runfolder.Description {
	d := b.Describe(bots)
	if !f.HeadToHead() || f.Vary != nil {
		d.Field = &runfolder.Field{Players: f.Seats(), Against: f.Against, Vary: f.Vary.Settings()}
	}
	return d
}
