package compare

import (
	"context"
	"fmt"
	"maps"
	"math"
	"math/bits"
	"os"
	"slices"
	"strconv"

	"github.com/bout-arena/bout/internal/batch"
	"github.com/bout-arena/bout/internal/batch/runfolder"
	"github.com/bout-arena/bout/internal/rating"
	"github.com/bout-arena/bout/internal/runner"
)

// window is how far play may run ahead of a match that has not finished. It bounds memory.
const window = 4 * batch.MaxJobs

// Config describes the matches of a comparison.
type Config struct {
	New, Old runner.Bot
	// Games is how many matches to play, or with a Test the maximum.
	Games int
	// Test may be nil.
	Test *rating.SPRT
	// KeepGoing measures a bot that cannot play, as long as the other can.
	KeepGoing bool
}

// Play plays the comparison, or what the batch's folder lacks of it. If it is cut short, it returns the
// summary so far with the error. The summary is nil if it could not start, or if a bot cannot play.
func Play(ctx context.Context, b *batch.Batch, config Config) (*Summary, error) {
	c := &comparison{Config: config, batch: b, waiting: map[int]*runfolder.Entry{}, stored: map[int]uint64{}, distinct: map[uint64]struct{}{}}
	c.probe.size, c.probe.oneIsEnough = min(probeSize, c.Games), c.KeepGoing
	if b.Folder != nil {
		description := &runfolder.Description{Terms: b.Terms, Seed: b.Seed, Bots: []runner.Bot{c.New, c.Old}}
		if err := b.Folder.Resume(ctx, description, c.restore); err != nil {
			return nil, err
		}
	}
	err := b.Play(ctx, c)
	c.cleanUp()
	if c.probe.failed() {
		return nil, c.probe.err()
	}
	return c.summary(), err
}

// comparison counts matches in the order of their numbers, whatever order they finish in.
type comparison struct {
	Config
	batch *batch.Batch

	// next is the number of the first match not yet handed out, and counted that of the first
	// not yet counted. Those that finish before their turn are waiting.
	next, counted int
	waiting       map[int]*runfolder.Entry
	// stored has a bit for each match in the folder, in words of 64.
	stored map[int]uint64

	// Until the probe has passed, no match is counted or stored, so that the folder still takes a mended bot.
	probe probe

	tally
	pairs rating.Pairs
	// distinct holds the fingerprints of the pairs.
	distinct map[uint64]struct{}
	// first is the first match of the pair being counted.
	first *runfolder.Entry
	// decided means that Test has its verdict.
	decided bool
}

func (c *comparison) isStored(n int) bool { return c.stored[n/64]&(1<<(n%64)) != 0 }
func (c *comparison) markStored(n int)    { c.stored[n/64] |= 1 << (n % 64) }

func (c *comparison) seats(n int) []runner.Bot {
	if n%2 == 0 {
		return []runner.Bot{c.New, c.Old}
	}
	return []runner.Bot{c.Old, c.New}
}

func (c *comparison) Done() bool { return c.counted >= c.Games || c.decided || c.probe.failed() }

func (c *comparison) Next() (batch.Match, bool) {
	for c.isStored(c.next) {
		c.next++
	}
	n := c.next
	if n >= min(c.Games, c.counted+window) {
		return batch.Match{}, false
	}
	c.next++
	return batch.Match{ID: strconv.Itoa(n), SeedIndex: n / 2, Bots: c.seats(n)}, true
}

func (*comparison) ReplayName(id string) string { return fmt.Sprintf("%06s", id) }

// restore takes a result from the folder.
func (c *comparison) restore(e *runfolder.Entry) error {
	n, err := strconv.Atoi(e.ID)
	if err != nil || n < 0 || !slices.EqualFunc(e.Names(), c.seats(n), func(name string, b runner.Bot) bool { return name == b.Name }) {
		return fmt.Errorf("%.40q is not a match of this comparison", e.ID)
	}
	if c.isStored(n) {
		return fmt.Errorf("match %d already has a result", n)
	}
	c.markStored(n)
	if c.Done() || n >= c.Games {
		return nil
	}
	return c.queue(n, e)
}

func (c *comparison) Record(e *runfolder.Entry) error {
	n, err := strconv.Atoi(e.ID)
	if err != nil {
		return err
	}
	return c.queue(n, e)
}

func (c *comparison) store(n int, e *runfolder.Entry) error {
	if c.batch.Folder == nil || c.isStored(n) {
		return nil
	}
	err := c.batch.Folder.Append(e)
	if err == nil {
		c.markStored(n)
	}
	return err
}

// queue counts the match when its turn comes, and with it those that were waiting for it.
func (c *comparison) queue(n int, e *runfolder.Entry) error {
	c.waiting[n] = e
	unstored := []int{n}
	if !c.probe.passed() {
		if c.probe.add(n, e); !c.probe.passed() {
			return nil
		}
		unstored = slices.Sorted(maps.Keys(c.waiting))
	}
	// A test may end before a match's turn, and then the folder must not show that it was played.
	if c.Test == nil {
		for _, n := range unstored {
			if err := c.store(n, c.waiting[n]); err != nil {
				delete(c.waiting, n)
				return err
			}
		}
	}
	for e = c.waiting[c.counted]; e != nil && !c.Done(); e = c.waiting[c.counted] {
		if err := c.store(c.counted, e); err != nil {
			return err
		}
		delete(c.waiting, c.counted)
		c.count(c.counted, e)
		c.counted++
	}
	return nil
}

func (c *comparison) count(n int, e *runfolder.Entry) {
	c.add(e, n%2)
	if n%2 == 0 {
		c.first = e
		return
	}
	c.pairs[halfPoints(c.first, 0)+halfPoints(e, 1)]++
	// The rotation tells a pair from the one with its seats exchanged.
	c.distinct[c.first.Hash()+bits.RotateLeft64(e.Hash(), 31)] = struct{}{}
	c.decided = c.Test != nil && c.Test.Verdict(c.pairs) != rating.Undecided
}

// cleanUp makes the totals and the folder agree, once play has stopped.
func (c *comparison) cleanUp() {
	if c.Test == nil && c.probe.passed() {
		for _, n := range slices.Sorted(maps.Keys(c.waiting)) {
			c.add(c.waiting[n], n%2)
		}
	}
	if folder := c.batch.Folder; folder != nil && (c.decided || c.probe.failed()) {
		// This run, or one that was killed, may have played on past the end.
		for n := c.counted; n < c.counted+window; n++ {
			if !c.isStored(n) {
				_ = os.Remove(folder.Path(batch.ReplayPath(c.ReplayName(strconv.Itoa(n)))))
			}
		}
	}
}

func (c *comparison) Progress() batch.Progress {
	p := batch.Progress{Played: c.counted + len(c.waiting), Total: c.Games}
	pairs := c.pairs
	if pairs.Total() > 0 {
		e := pairs.Estimate()
		p.Estimate = fmt.Sprintf("Elo %+.0f ±%.0f", batch.Round(e.Elo, 0), e.Margin())
	}
	if c.Test == nil {
		return p
	}
	llr := c.Test.LLR(pairs)
	bound, upper := c.Test.Bounds()
	if llr >= 0 {
		bound = upper
	}
	// The ratio grows about in proportion to the matches played.
	if p.Guessed = true; llr != 0 {
		p.Total = max(p.Played, int(math.Min(float64(c.Games), float64(c.counted)*bound/llr)))
		p.Estimate += fmt.Sprintf(", LLR %.2f of %.2f", llr, bound)
	}
	return p
}
