package queue

import (
	"context"
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"time"

	json "github.com/go-json-experiment/json/v1"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/bout-arena/bout/internal/runner"
)

const (
	// pollInterval is how often an idle slot looks for jobs that came with no wake message: redelivered ones.
	pollInterval = 500 * time.Millisecond
	// failureBackoff keeps a faulty worker, which fails fastest, from using up every job's tries.
	failureBackoff = 2 * time.Second
	// reportTimeout is how long a worker retries sending a result to a server that is down.
	reportTimeout = 2 * time.Minute
)

// serveSlot asks for a job only when it is free to run one.
func (w *worker) serveSlot(ctx context.Context, slot int) {
	for ctx.Err() == nil && !w.leaving.Load() {
		s := w.session.Load()
		if s == nil || !s.conn.IsConnected() {
			runner.Sleep(ctx, 10*time.Millisecond)
			continue
		}
		if slot >= s.slots {
			runner.Sleep(ctx, pollInterval)
		} else if message, err := s.nextJob(); err != nil {
			runner.Sleep(ctx, retryDelay)
		} else if message != nil {
			w.runJob(ctx, s, message)
		}
	}
}

// nextJob waits for a wake message or for pollInterval, and returns the job of highest priority, or nil.
func (s *session) nextJob() (jetstream.Msg, error) {
	if wake, err := s.consumers[wakeSubject].Next(jetstream.FetchMaxWait(pollInterval)); err == nil {
		_ = wake.Ack() // If this is lost, a slot is woken needlessly.
	} else if !errors.Is(err, nats.ErrTimeout) {
		return nil, err
	}
	for _, subject := range priorities {
		batch, err := s.consumers[subject].FetchNoWait(1)
		if err != nil {
			return nil, err
		}
		if message := <-batch.Messages(); message != nil {
			return message, nil
		}
	}
	return nil, nil
}

func (w *worker) runJob(ctx context.Context, s *session, message jetstream.Msg) {
	t := new(ticket)
	if err := json.Unmarshal(message.Data(), t); err != nil {
		w.Log.Error("cannot read a job", "error", err)
		_ = message.Nak()
		return
	}
	job, release := w.renewLease(ctx, t, s, message)
	t.Job.ReplayPath = filepath.Join(w.tempDir, rand.Text())
	defer os.Remove(t.Job.ReplayPath)

	got := outcome{Worker: w.id}
	result, err := s.runner.Run(job, t.Job)
	switch {
	case result.Lacks != "":
		got.Lacks = result.Lacks
	case err != nil:
		got.Error = err.Error()
	default:
		got.Result = &result
	}
	delivered := job.Err() == nil && w.sendOutcome(job, t, got)
	abandoned := job.Err() != nil && ctx.Err() == nil
	release()

	if abandoned || delivered && got.Error == "" {
		// If this is lost, the job is handed out again, and then abandoned.
		_ = message.Ack()
		return
	}
	_ = message.Nak()
	if ctx.Err() == nil {
		w.Log.Error("a job failed, and goes back to the queue", "error", got.Error)
		runner.Sleep(ctx, min(failureBackoff, s.lease))
	}
}

// renewLease renews a job's lease until release is called. The context ends if the server cancels the job.
func (w *worker) renewLease(ctx context.Context, t *ticket, s *session, message jetstream.Msg) (job context.Context, release func()) {
	job, cancel := context.WithCancel(ctx)
	w.mu.Lock()
	w.running[t] = cancel
	w.mu.Unlock()
	go func() {
		for runner.Sleep(job, s.lease/beatsPerLease) {
			_ = message.InProgress()
		}
	}()
	return job, func() {
		cancel()
		w.mu.Lock()
		defer w.mu.Unlock()
		delete(w.running, t)
	}
}

// sendOutcome sends an outcome, with retries, and reports whether the server received it.
func (w *worker) sendOutcome(ctx context.Context, t *ticket, got outcome) bool {
	for began := time.Now(); ; {
		err := w.Client.report(ctx, t.ID, got, t.Job.ReplayPath)
		if err == nil {
			return true
		}
		if time.Since(began) > reportTimeout || !runner.Sleep(ctx, retryDelay) {
			w.Log.Warn("cannot send a result", "error", err)
			return false
		}
	}
}
