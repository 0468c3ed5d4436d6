// Package batch holds what comparisons, tunings and tournaments share: it readies their bots, and keeps a
// runner busy with their matches.
package batch

import (
	"context"
	"errors"
	"fmt"
	"path"
	"sync"
	"time"

	"github.com/bout-arena/bout/internal/batch/runfolder"
	"github.com/bout-arena/bout/internal/config"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match/replay"
	"github.com/bout-arena/bout/internal/runner"
)

// MaxJobs bounds the matches under way at once.
const MaxJobs = 1024

const progressInterval = 100 * time.Millisecond

// Batch is how the matches of a run are played.
type Batch struct {
	Runner runner.Runner
	// Jobs is how many matches to have under way, from 1 to MaxJobs.
	Jobs  int
	Terms runner.Terms
	// Maps, unless it is empty, has the rules that replace those of Terms.
	Maps config.Pool
	// Seed is the run's, from which each match's comes.
	Seed int64
	// Folder is nil if nothing is kept.
	Folder  *runfolder.Folder
	Replays runner.Keep
	// Observer may be nil.
	Observer Observer

	// repeat, if not nil, spells the command that plays a job again.
	repeat func(job *runner.Job, varied map[string]float64) string
}

// Describe returns what decides the results of any run with these bots.
func (b *Batch) Describe(bots []runner.Bot) *runfolder.Description {
	d := &runfolder.Description{Terms: b.Terms, Seed: b.Seed, Bots: bots}
	if len(b.Maps) > 1 {
		d.Maps = b.Maps
	}
	return d
}

// Observer follows a batch. Played and Progress may be called at the same time.
type Observer interface {
	// Played is told of each match that this batch plays, and holds up the others meanwhile.
	Played(*runfolder.Entry)
	// Progress is called before the first match, and then several times a second.
	Progress(Progress)
}

// Progress says how far a run has come.
type Progress struct {
	// Played counts the matches that have results, those of an earlier attempt included.
	Played, Total int
	// Guessed means that Total may turn out otherwise.
	Guessed bool
	// Estimate is the answer so far, in a few words.
	Estimate string
}

// Match is a match to play.
type Match struct {
	ID string
	// SeedIndex picks one of the run's seeds.
	SeedIndex int
	// MapIndex picks one of the run's maps, going round them.
	MapIndex int
	// Bots are by seat.
	Bots []runner.Bot
	// Vary, unless it is nil, changes the rules by the match's seed.
	Vary *Variation
}

// Schedule decides what to play. Its methods are called one at a time.
type Schedule interface {
	// Next returns false if nothing can start until another match is recorded.
	Next() (Match, bool)
	// ReplayName returns a file name, without its extension, that no other match has. It alone
	// may be called at any time.
	ReplayName(id string) string
	// Record takes the result of a match from Next, and stores it.
	Record(*runfolder.Entry) error
	// Done reports that no more results are wanted, even of matches under way.
	Done() bool
	Progress() Progress
}

// ReplayPath returns where, within a run's folder, the replay with this name is.
func ReplayPath(name string) string { return path.Join(runfolder.ReplaysName, name+replay.Extension) }

// Play plays until the schedule is done, ctx ends or something fails. No match outlasts it.
func (b *Batch) Play(ctx context.Context, schedule Schedule) error {
	matches, cancel := context.WithCancel(ctx)
	defer cancel()
	p := &pool{Batch: b, schedule: schedule, cancel: cancel}
	p.recorded.L = &p.mu
	var workers, reporter sync.WaitGroup
	if b.Observer != nil {
		b.Observer.Progress(schedule.Progress())
		reporter.Go(func() { p.report(matches) })
	}
	for range b.Jobs {
		workers.Go(func() { p.work(matches) })
	}
	workers.Wait()
	cancel()
	reporter.Wait()
	return p.err
}

// pool is a batch's workers. Each takes its own next match and records its own result, because a
// hand-over to another goroutine would cost as much as a short match.
type pool struct {
	*Batch
	cancel func()

	mu       sync.Mutex
	recorded sync.Cond
	schedule Schedule
	running  int
	stopped  bool
	err      error
}

func (p *pool) work(ctx context.Context) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for !p.stopped && !p.schedule.Done() {
		m, ok := p.schedule.Next()
		if !ok && p.running == 0 {
			return
		} else if !ok {
			p.recorded.Wait()
			continue
		}
		p.running++
		p.mu.Unlock()
		entry, err := p.play(ctx, m)
		p.mu.Lock()
		p.running--
		p.finish(entry, err)
		p.recorded.Broadcast()
	}
}

func (p *pool) finish(entry *runfolder.Entry, err error) {
	if p.stopped {
		return
	}
	if err == nil {
		err = p.schedule.Record(entry)
	}
	if err == nil && p.Observer != nil {
		p.Observer.Played(entry)
	}
	if err != nil || p.schedule.Done() {
		p.stopped, p.err = true, err
		p.cancel()
	}
}

func (p *pool) play(ctx context.Context, m Match) (*runfolder.Entry, error) {
	job := p.Terms.MatchJob(engine.NthSeed(p.Seed, m.SeedIndex), m.Bots...)
	if len(p.Maps) > 0 {
		played := p.Maps.Nth(int64(m.MapIndex))
		job.Rules, job.Map = played.Rules, played.Name
	}
	var varied map[string]float64
	if m.Vary != nil {
		var err error
		if job.Rules, varied, err = m.Vary.Draw(job.Seed); err != nil {
			return nil, fmt.Errorf("match %s, with seed %d: %w", m.ID, job.Seed, err)
		}
	}
	var replayPath string
	if p.Folder != nil && p.Replays != runner.KeepNone {
		replayPath = ReplayPath(p.schedule.ReplayName(m.ID))
		job.Replays, job.ReplayPath = p.Replays, p.Folder.Path(replayPath)
	}
	result, err := p.Runner.Run(ctx, job)
	if err != nil {
		if _, gameBug := errors.AsType[*engine.PanicError](err); p.repeat != nil && (gameBug || errors.Is(err, runner.ErrOnServer)) {
			err = fmt.Errorf("%w\nto repeat it: %s", err, p.repeat(&job, varied))
		}
		return nil, fmt.Errorf("match %s, with seed %d, was not finished: %w", m.ID, job.Seed, err)
	}
	if !result.ReplayKept {
		replayPath = ""
	}
	return &runfolder.Entry{ID: m.ID, Result: *result.Match, Varied: varied, Replay: replayPath}, nil
}

func (p *pool) report(ctx context.Context) {
	for gap := progressInterval; runner.Sleep(ctx, gap); {
		p.mu.Lock()
		began := time.Now()
		progress := p.schedule.Progress()
		// The standings of a huge field take a while, and nothing is recorded meanwhile.
		gap = max(progressInterval, 100*time.Since(began))
		p.mu.Unlock()
		p.Observer.Progress(progress)
	}
}
