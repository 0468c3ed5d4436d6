package paired

import (
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"

	"github.com/bout-arena/bout/internal/batch"
	"github.com/bout-arena/bout/internal/batch/runfolder"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/runner"
)

// MaxGames bounds the matches of a series.
const MaxGames = 100_000_000

// window is how far play may run ahead of a match that has not finished. It bounds memory.
const window = 4 * batch.MaxJobs

// Driver gives a series its sides, and learns from its results. Its methods are called one at a time.
type Driver interface {
	// Sides returns the bots for a seed, whose names never change. It returns false, with the
	// names alone, until it has counted enough earlier seeds.
	Sides(seed int) (sides [2]runner.Bot, ready bool)
	// CountMatch takes the result of match number n.
	CountMatch(n int, e *runfolder.Entry)
	// CountSeed takes the matches of the next seed, and reports whether to stop there.
	CountSeed(matches []*runfolder.Entry) (stop bool)
	// Progress is told how many matches have results.
	Progress(played int) batch.Progress
}

// Series is a run of numbered matches, seed after seed. Its driver is given them in that order,
// whatever order they finish in, so nothing depends on how many are played at once.
type Series struct {
	*Field
	Driver Driver
	Games  int
	// MayStop must be set if the driver may stop the series early.
	MayStop bool
	// KeepGoing measures a bot that cannot play, as long as another can.
	KeepGoing bool

	batch *batch.Batch
	// next is the number of the first match not yet handed out, and counted that of the first
	// not yet counted. Those that finish before their turn are waiting.
	next, counted int
	waiting       map[int]*runfolder.Entry
	// seed holds the counted matches of the seed that is under way.
	seed []*runfolder.Entry
	// stored has a bit for each match in the folder, in words of 64.
	stored map[int]uint64
	// Until the probe has passed, no match is counted or stored, so that the folder still takes a fixed bot.
	probe   probe
	stopped bool
}

// Play plays the series, or what the batch's folder lacks of it. It reports whether the driver's
// figures stand, as they do when play was merely cut short.
func (s *Series) Play(ctx context.Context, b *batch.Batch, description *runfolder.Description) (measured bool, err error) {
	s.batch, s.waiting, s.stored = b, map[int]*runfolder.Entry{}, map[int]uint64{}
	s.probe = probe{
		size: min(max(minProbeMatches, minProbeSeeds*s.PerSeed()), s.Games), oneIsEnough: s.KeepGoing,
		played: map[string]bool{}, forfeits: map[string]match.PlayerResult{},
	}
	for n := range s.probe.size {
		for _, name := range s.names(n) {
			if !slices.Contains(s.probe.names, name) {
				s.probe.names = append(s.probe.names, name)
			}
		}
	}
	if b.Folder != nil {
		if err := b.Folder.Resume(ctx, description, s.restore); err != nil {
			return false, err
		}
	}
	err = b.Play(ctx, s)
	s.cleanUp()
	if s.probe.failed() {
		return false, batch.BotError{Err: s.probe.err()}
	}
	return true, err
}

func (s *Series) isStored(n int) bool { return s.stored[n/64]&(1<<(n%64)) != 0 }
func (s *Series) markStored(n int)    { s.stored[n/64] |= 1 << (n % 64) }

func (s *Series) names(n int) (names []string) {
	sides, _ := s.Driver.Sides(n / s.PerSeed())
	for _, b := range s.bots(n, sides) {
		names = append(names, b.Name)
	}
	return names
}

// Done implements [batch.Schedule].
func (s *Series) Done() bool { return s.counted >= s.Games || s.stopped || s.probe.failed() }

// Next implements [batch.Schedule].
func (s *Series) Next() (batch.Match, bool) {
	for s.isStored(s.next) {
		s.next++
	}
	n, seed := s.next, s.next/s.PerSeed()
	sides, ready := s.Driver.Sides(seed)
	if !ready || n >= min(s.Games, s.counted+window) {
		return batch.Match{}, false
	}
	s.next++
	return batch.Match{ID: strconv.Itoa(n), SeedIndex: seed, MapIndex: seed, Bots: s.bots(n, sides), Vary: s.Vary}, true
}

// ReplayName implements [batch.Schedule].
func (*Series) ReplayName(id string) string { return fmt.Sprintf("%06s", id) }

// Progress implements [batch.Schedule].
func (s *Series) Progress() batch.Progress { return s.Driver.Progress(s.counted + len(s.waiting)) }

// restore takes a result from the folder.
func (s *Series) restore(e *runfolder.Entry) error {
	n, err := strconv.Atoi(e.ID)
	if err != nil || n < 0 || !slices.Equal(e.Names(), s.names(n)) {
		return fmt.Errorf("%.40q is not a match of this run", e.ID)
	}
	if s.isStored(n) {
		return fmt.Errorf("match %d already has a result", n)
	}
	s.markStored(n)
	if s.Done() || n >= s.Games {
		return nil
	}
	return s.queue(n, e)
}

// Record implements [batch.Schedule].
func (s *Series) Record(e *runfolder.Entry) error {
	n, err := strconv.Atoi(e.ID)
	if err != nil {
		return err
	}
	return s.queue(n, e)
}

func (s *Series) store(n int, e *runfolder.Entry) error {
	if s.batch.Folder == nil || s.isStored(n) {
		return nil
	}
	err := s.batch.Folder.Append(e)
	if err == nil {
		s.markStored(n)
	}
	return err
}

// queue counts the match when its turn comes, and with it those that were waiting for it.
func (s *Series) queue(n int, e *runfolder.Entry) error {
	s.waiting[n] = e
	unstored := []int{n}
	if !s.probe.passed() {
		if s.probe.add(n, e); !s.probe.passed() {
			return nil
		}
		unstored = slices.Sorted(maps.Keys(s.waiting))
	}
	// A series may stop before a match's turn, and then the folder must not show that it was played.
	if !s.MayStop {
		for _, n := range unstored {
			if err := s.store(n, s.waiting[n]); err != nil {
				delete(s.waiting, n)
				return err
			}
		}
	}
	for e = s.waiting[s.counted]; e != nil && !s.Done(); e = s.waiting[s.counted] {
		if err := s.store(s.counted, e); err != nil {
			return err
		}
		delete(s.waiting, s.counted)
		s.Driver.CountMatch(s.counted, e)
		s.counted++
		if s.seed = append(s.seed, e); len(s.seed) == s.PerSeed() {
			s.stopped, s.seed = s.Driver.CountSeed(s.seed), s.seed[:0]
		}
	}
	return nil
}

// cleanUp makes the driver's totals and the folder agree, once play has stopped.
func (s *Series) cleanUp() {
	if !s.MayStop && s.probe.passed() {
		for _, n := range slices.Sorted(maps.Keys(s.waiting)) {
			s.Driver.CountMatch(n, s.waiting[n])
		}
	}
	if folder := s.batch.Folder; folder != nil && (s.stopped || s.probe.failed()) {
		// This run, or one that was killed, may have played on past the end.
		for n := s.counted; n < s.counted+window; n++ {
			if !s.isStored(n) {
				_ = os.Remove(folder.Path(batch.ReplayPath(s.ReplayName(strconv.Itoa(n)))))
			}
		}
	}
}
