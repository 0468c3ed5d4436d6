package compare

import (
	"context"
	"fmt"
	"math"
	"math/bits"

	"github.com/bout-arena/bout/internal/batch"
	"github.com/bout-arena/bout/internal/batch/paired"
	"github.com/bout-arena/bout/internal/batch/report"
	"github.com/bout-arena/bout/internal/batch/runfolder"
	"github.com/bout-arena/bout/internal/rating"
	"github.com/bout-arena/bout/internal/runner"
)

// Config describes the matches of a comparison.
type Config struct {
	New, Old runner.Bot
	paired.Field
	// Games is how many matches to play, or with a Test the maximum.
	Games int
	// Test may be nil. It goes by points.
	Test *rating.SPRT
	// KeepGoing measures a bot that cannot play, as long as another can.
	KeepGoing bool
}

// Play plays the comparison, or what the batch's folder lacks of it. If it is cut short, it returns the
// summary so far with the error. The summary is nil if it could not start, or if a bot cannot play.
func Play(ctx context.Context, b *batch.Batch, config Config) (*Summary, error) {
	c := &comparison{Config: config, tally: newTally(&config.Field), distinct: map[uint64]struct{}{}}
	// Each bot plays half of a seed's matches against common opponents, for two half-points from each.
	c.stake = 4
	if !c.HeadToHead() {
		c.stake = c.PerSeed() * (c.Seats() - 1)
		c.shares = rating.NewShares(c.stake)
	}
	series := paired.Series{Field: &c.Field, Driver: c, Games: c.Games, MayStop: c.Test != nil, KeepGoing: c.KeepGoing}
	measured, err := series.Play(ctx, b, c.Describe(b, c.New, c.Old))
	if !measured {
		return nil, err
	}
	return c.summary(b), err
}

// comparison is a [paired.Driver].
type comparison struct {
	Config
	tally

	// stake is the half-points that a bot can take on one seed.
	stake int
	pairs rating.Pairs
	// shares is nil if the bots meet each other.
	shares      *rating.Shares
	differences rating.Differences
	// distinct holds the fingerprints of the seeds.
	distinct map[uint64]struct{}
	trace    report.Trace
	// decided means that Test has its verdict.
	decided bool
}

func (c *comparison) Sides(int) ([2]runner.Bot, bool) { return [2]runner.Bot{c.New, c.Old}, true }

func (c *comparison) CountMatch(n int, e *runfolder.Entry) { c.add(&c.Field, n, e) }

func (c *comparison) CountSeed(matches []*runfolder.Entry) (stop bool) {
	o := c.Outcome(matches)
	c.differences.Add(o.Difference)
	lead := float64(o.HalfPoints[paired.New]-o.HalfPoints[paired.Old]) / float64(c.stake)
	c.pairs[2+int(math.Copysign(math.Ceil(2*math.Abs(lead)), lead))]++
	if c.shares != nil {
		c.shares.Add(o.HalfPoints[paired.New], o.HalfPoints[paired.Old])
	}
	var fingerprint uint64
	for _, e := range matches {
		// The rotation tells a pair from the one with its seats exchanged.
		fingerprint = bits.RotateLeft64(fingerprint, 31) + e.Hash()
	}
	c.distinct[fingerprint] = struct{}{}
	c.trace.Add(c.pairs.Total()*len(matches), c.estimate)
	c.decided = c.Test != nil && c.Test.Verdict(c.sample()) != rating.Undecided
	return c.decided
}

func (c *comparison) sample() rating.Sample {
	if c.shares != nil {
		return c.shares
	}
	return c.pairs
}

// estimate returns the new bot's lead with its interval: in the game's units, or in Elo if it goes by points.
func (c *comparison) estimate() (lead, low, high float64) {
	if c.By.ByScores() {
		d := c.differences.Estimate()
		return d.Mean, d.Low, d.High
	}
	e := c.sample().Estimate()
	return e.Elo, e.Low, e.High
}

func (c *comparison) Progress(played int) batch.Progress {
	p := batch.Progress{Played: played, Total: c.Games}
	switch lead, low, high := c.estimate(); {
	case c.pairs.Total() == 0:
	case c.By.ByScores():
		p.Estimate = fmt.Sprintf("%s %s ±%s", c.By, signed(lead), signed((high - low) / 2)[1:])
	default:
		p.Estimate = fmt.Sprintf("Elo %+.0f ±%.0f", batch.Round(lead, 0), (high-low)/2)
	}
	if c.Test == nil {
		return p
	}
	llr := c.Test.LLR(c.sample())
	bound, upper := c.Test.Bounds()
	if llr >= 0 {
		bound = upper
	}
	// The ratio grows about in proportion to the matches played.
	if p.Guessed = true; llr != 0 {
		p.Total = max(p.Played, int(math.Min(float64(c.Games), float64(c.matches)*bound/llr)))
		p.Estimate += fmt.Sprintf(", LLR %.2f of %.2f", llr, bound)
	}
	return p
}
