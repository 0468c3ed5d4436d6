// Package scheduler decides which builds and matches run next, hands them to a runner, and has their
// outcomes recorded. It also describes and pauses that work.
package scheduler

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"sync"
	"time"

	json "github.com/go-json-experiment/json/v1"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/datadir"
	"github.com/bout-arena/bout/internal/contest/finals"
	"github.com/bout-arena/bout/internal/contest/ladder"
	"github.com/bout-arena/bout/internal/contest/matches"
	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/contest/submissions"
	"github.com/bout-arena/bout/internal/runner"
)

const (
	// maxAttempts is how often a job is tried before it is marked as the server's failure.
	maxAttempts = 3
	// pollInterval is how soon the scheduler sees what nothing wakes it for: more slots, or more disk.
	pollInterval = 250 * time.Millisecond
	// blockInterval is how long the ladder keeps apart the versions of a match that failed.
	blockInterval = 5 * time.Minute
)

// Config names what a scheduler works with.
type Config struct {
	DB          *store.Store
	Dir         *datadir.Dir
	Settings    settings.Current
	Submissions *submissions.Service
	Matches     *matches.Service
	Ladder      *ladder.Service
	Finals      *finals.Service
	Log         *slog.Logger
	// RetryDelay is the wait before a failed job is tried again, which then grows.
	RetryDelay time.Duration
}

// Service schedules a contest's jobs.
type Service struct {
	c    Config
	jobs jobs

	// Only Run's goroutine uses the rest.
	// unrecorded waits for the next transaction, so that a busy server syncs once for many results.
	unrecorded []outcome
	// ladderFirst means that a challenge has started since the ladder's last match did.
	ladderFirst bool
	// finalsLast means that a finals match has started since the last ladder match or challenge.
	finalsLast bool
	challenges roundRobin
	lastLogged time.Time
}

// New returns a scheduler, which starts nothing until Run.
func New(c Config) *Service { return &Service{c: c} }

type task struct {
	jobKey
	job runner.Job
}

type outcome struct {
	jobKey
	matches.Outcome
	job runner.Job
}

// Run builds and plays until ctx ends, keeping as many jobs in flight as slots says, which may change
// and may be 0. Pushes go first, then the finals, then challenges and the ladder in turn. When ctx ends,
// the jobs under way are stopped and left in the queue, and Run returns once they have gone. Call it once.
func (s *Service) Run(ctx context.Context, r runner.Runner, slots func() int) {
	s.jobs.reset(slots)
	defer s.jobs.reset(nil)
	var background sync.WaitGroup
	defer background.Wait()
	background.Go(func() { s.c.Ladder.KeepFitted(ctx) })

	finished, inFlight := make(chan outcome), 0
	poll, unblock := time.Tick(pollInterval), time.Tick(blockInterval)
	for ctx.Err() == nil {
		s.logThrottled("cannot record results", s.record(ctx))
		tasks, err := s.dispatch(ctx)
		s.logThrottled("cannot start jobs", err)
		for _, t := range tasks {
			inFlight++
			go func() { finished <- s.attempt(ctx, r, t) }()
		}
		select {
		case o := <-finished:
			inFlight -= s.collect(o, finished)
		case <-unblock:
			s.c.DB.Locked(s.c.Ladder.Unblock)
		case <-s.c.DB.Written():
		case <-poll:
		case <-ctx.Done():
		}
	}
	for inFlight > 0 {
		inFlight -= s.collect(<-finished, finished)
	}
	s.logThrottled("cannot record results", s.record(context.WithoutCancel(ctx)))
}

// collect takes an outcome and all others that are waiting, and returns their number.
func (s *Service) collect(o outcome, more <-chan outcome) int {
	for n := 1; ; n++ {
		if !errors.Is(o.Err, errStopped) {
			s.unrecorded = append(s.unrecorded, o)
		}
		select {
		case o = <-more:
		default:
			return n
		}
	}
}

// logThrottled logs a recurring error at most every ten seconds.
func (s *Service) logThrottled(message string, err error) {
	if err != nil && !errors.Is(err, context.Canceled) && time.Since(s.lastLogged) > 10*time.Second {
		s.lastLogged = time.Now()
		s.c.Log.Error(message, "error", err)
	}
}

var errStopped = errors.New("the server is stopping")

// attempt runs a job, and tries again with backoff if the server fails at it.
func (s *Service) attempt(ctx context.Context, r runner.Runner, t task) outcome {
	o := outcome{jobKey: t.jobKey, job: t.job}
	for try, delay := 1, s.c.RetryDelay; ; try, delay = try+1, 4*delay {
		began := time.Now()
		if o.Result, o.Err = r.Run(ctx, t.job); o.Err == nil {
			o.Took = time.Since(began)
			if o.ReplayBytes, o.Err = checkResult(t.job, o.Result); o.Err == nil {
				return o
			}
		}
		if ctx.Err() == nil {
			s.c.Log.Warn("job failed", "kind", t.job.Kind, "match", int64(t.match), "bot", t.job.Bots[0].Name, "try", try, "error", o.Err)
			if try == maxAttempts {
				return o
			}
			s.jobs.retries.Add(1)
		}
		if !runner.Sleep(ctx, delay) {
			o.Err = errStopped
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
func (s *Service) record(ctx context.Context) error {
	if len(s.unrecorded) == 0 {
		return nil
	}
	return s.c.DB.WriteSilently(ctx, func(tx *store.Tx) error {
		for _, o := range s.unrecorded {
			tx.OnCommit(func() { s.jobs.remove(o.jobKey) })
			if o.version != 0 {
				s.c.Submissions.RecordBuild(tx, o.version, o.Result, o.Err)
				continue
			}
			if m := tx.Match(o.match); m != nil && o.Err != nil {
				o.Err = fmt.Errorf("%w\n%s", o.Err, s.howToRepeat(tx, m, &o.job))
			}
			switch m := s.c.Matches.Record(tx, o.match, o.Outcome); {
			case m == nil:
			case m.Kind == api.TrialMatch:
				s.c.Submissions.RecordTrial(tx, m)
			case m.Kind == api.FinalMatch:
				s.c.Finals.Record(tx, m)
			}
		}
		tx.OnCommit(func() { s.unrecorded = nil })
		return nil
	})
}
