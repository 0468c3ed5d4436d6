package contest

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/text/plain"
)

const (
	// tries is how often a job is tried before it is marked as our failure.
	tries = 3
	// tick is how soon the scheduler sees what nothing wakes it for: more slots, or more disk.
	tick = 250 * time.Millisecond
	// barTime is how long the ladder keeps apart the versions of a match that failed.
	barTime = 5 * time.Minute
)

// jobKey names the build of a version, or a match.
type jobKey struct {
	version int64
	match   MatchID
}

type task struct {
	jobKey
	job runner.Job
}

type outcome struct {
	jobKey
	result      runner.Result
	took        time.Duration
	replayBytes int64
	err         error
}

// Run builds and plays until ctx ends, keeping as many jobs in flight as slots says, which may change
// and may be 0. Pushes go first, then the finals, then challenges and the ladder in turn. When ctx ends,
// the jobs under way are stopped and left in the queue, and Run returns once they have gone. Call it once.
func (c *Contest) Run(ctx context.Context, r runner.Runner, slots func() int) {
	c.jobs.update(func() { c.jobs.slots, c.jobs.running = slots, map[jobKey]jobInHand{} })
	defer c.jobs.update(func() { c.jobs.slots, c.jobs.running = nil, nil })
	var fitter sync.WaitGroup
	defer fitter.Wait()
	fitter.Go(func() { c.keepFitting(ctx) })

	s := &scheduler{Contest: c, runner: r, finished: make(chan outcome)}
	ticker, forgiveness := time.NewTicker(tick), time.NewTicker(barTime)
	defer ticker.Stop()
	defer forgiveness.Stop()
	for ctx.Err() == nil {
		s.turn(ctx)
		select {
		case o := <-s.finished:
			s.collect(o)
		case <-forgiveness.C:
			c.mu.Lock()
			c.ladder.Forgive()
			c.mu.Unlock()
		case <-c.work:
		case <-ticker.C:
		case <-ctx.Done():
		}
	}
	for s.inFlight > 0 {
		s.collect(<-s.finished)
	}
	s.complain("cannot record results", s.record(context.WithoutCancel(ctx)))
}

type scheduler struct {
	*Contest
	runner   runner.Runner
	finished chan outcome
	inFlight int
	// unrecorded waits for the next transaction, so that a busy server syncs once for many results.
	unrecorded []outcome
	complained time.Time
}

// collect takes an outcome, and all others that are waiting.
func (s *scheduler) collect(o outcome) {
	for {
		if s.inFlight--; !errors.Is(o.err, errStopped) {
			s.unrecorded = append(s.unrecorded, o)
		}
		select {
		case o = <-s.finished:
		default:
			return
		}
	}
}

func (s *scheduler) turn(ctx context.Context) {
	s.complain("cannot record results", s.record(ctx))
	tasks, err := s.dispatch(ctx)
	s.complain("cannot start jobs", err)
	for _, t := range tasks {
		s.jobs.update(func() { s.jobs.running[t.jobKey] = jobInHand{s.now(), t.job.Urgent} })
		s.inFlight++
		go func() { s.finished <- s.attempt(ctx, t) }()
	}
}

// complain logs a failure that will be met again at every turn, but not at every turn.
func (s *scheduler) complain(what string, err error) {
	if err != nil && !errors.Is(err, context.Canceled) && time.Since(s.complained) > 10*time.Second {
		s.complained = time.Now()
		s.log.Error(what, "error", err)
	}
}

var errStopped = errors.New("the server is stopping")

func (s *scheduler) attempt(ctx context.Context, t task) outcome {
	o := outcome{jobKey: t.jobKey}
	for try, delay := 1, s.retryDelay; ; try, delay = try+1, 4*delay {
		began := time.Now()
		if o.result, o.err = s.runner.Run(ctx, t.job); o.err == nil {
			o.took = time.Since(began)
			if o.replayBytes, o.err = checkResult(t.job, o.result); o.err == nil {
				return o
			}
		}
		if ctx.Err() == nil {
			s.log.Warn("job failed", "kind", t.job.Kind, "match", int64(t.match), "bot", t.job.Bots[0].Name, "try", try, "error", o.err)
			if try == tries {
				return o
			}
			s.jobs.update(func() { s.jobs.retries++ })
		}
		if !runner.Sleep(ctx, delay) {
			o.err = errStopped
			return o
		}
	}
}

// checkResult refuses a result that does not answer its job, and returns its replay's size.
func checkResult(job runner.Job, result runner.Result) (replayBytes int64, err error) {
	if job.Kind == runner.Build {
		return 0, nil
	}
	if result.Match == nil || len(result.Match.Players) != len(job.Bots) {
		return 0, errors.New("the runner's result is not of this match")
	}
	for seat, p := range result.Match.Players {
		if p.Name != job.Bots[seat].Name || p.Rank < 1 || p.Rank > len(job.Bots) {
			return 0, fmt.Errorf("the runner's result has %.80q with rank %d in the seat of %s", p.Name, p.Rank, job.Bots[seat].Name)
		}
	}
	// A score that is not a number would fail the transaction of all the results beside it.
	if _, err := json.Marshal(result.Match); err != nil {
		return 0, err
	}
	if !result.ReplayKept {
		return 0, nil
	}
	info, err := os.Stat(job.ReplayPath)
	if err != nil {
		return 0, err
	}
	return info.Size(), nil
}

// record keeps the outcomes that it cannot write, and their slots with them, until it can.
func (s *scheduler) record(ctx context.Context) error {
	if len(s.unrecorded) == 0 {
		return nil
	}
	err := s.writeQuietly(ctx, func(tx *store.Tx) error {
		for _, o := range s.unrecorded {
			if o.version != 0 {
				s.recordBuild(tx, o)
			} else {
				s.recordMatch(tx, o)
			}
		}
		tx.OnCommit(func() {
			s.jobs.update(func() {
				for _, o := range s.unrecorded {
					delete(s.jobs.running, o.jobKey)
				}
			})
			s.unrecorded = nil
		})
		return nil
	})
	if err != nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.stage = nil
	}
	s.matchEnded.fire()
	return err
}

// recordMatch counts a match once: one that is no longer queued is left as it is.
func (c *Contest) recordMatch(tx *store.Tx, o outcome) {
	m := loadMatch(tx, o.match)
	if m == nil || m.state != Queued {
		if m != nil && m.replayBytes == 0 {
			c.remove(replayName(m.id))
		}
		return
	}
	c.changeMatch(tx, m, func() {
		m.finishedAt = c.millis()
		if o.err != nil {
			m.state, m.problem = Failed, plain.Shorten(o.err.Error(), 2000)
			return
		}
		m.state, m.result, m.took, m.worker = Done, o.result.Match, o.took.Milliseconds(), cmp.Or(plain.Line(plain.Shorten(o.result.Worker, MaxNote)), "local")
		c.setReplayBytes(tx, m, o.replayBytes)
	})
	award(tx, m)
	switch {
	case m.kind == TrialMatch:
		c.judgeTrial(tx, m)
	case m.kind == FinalMatch:
		c.recordFinal(tx, m)
	case m.kind == LadderMatch && m.state == Failed:
		c.mirror(tx, m.epoch, func() { c.ladder.Bar(m.seats) })
	}
}

// changeMatch saves a change to a match, with all that is summed from it.
func (c *Contest) changeMatch(tx *store.Tx, m *matchRow, change func()) {
	if m.kind == LadderMatch {
		c.changeLadderMatch(tx, m, change)
		return
	}
	change()
	saveMatch(tx, m)
}
