package queue

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/bout-arena/bout/internal/runner"
)

const (
	// pullTime is how long one request for a job stands. It is left to run out and never withdrawn,
	// since a job already on its way would then wait out its lease.
	pullTime = 500 * time.Millisecond
	// failurePause keeps a sick machine, which fails fastest, from using up every job's tries.
	failurePause = 2 * time.Second
	// reportPatience is how long a result is held for a server that is away.
	reportPatience = 2 * time.Minute
)

// serveSlot asks for a job only when it is free to run one.
func (w *worker) serveSlot(ctx context.Context) {
	for ctx.Err() == nil && !w.leaving.Load() {
		s := w.session.Load()
		if s == nil || !s.conn.IsConnected() {
			runner.Sleep(ctx, 10*time.Millisecond)
			continue
		}
		message, err := s.consumer.Next(jetstream.FetchMaxWait(pullTime))
		switch {
		case err == nil:
			w.take(ctx, s, message)
		case !errors.Is(err, nats.ErrTimeout):
			runner.Sleep(ctx, retryPause)
		}
	}
}

func (w *worker) take(ctx context.Context, s *session, message jetstream.Msg) {
	t := new(ticket)
	if err := json.Unmarshal(message.Data(), t); err != nil {
		w.Log.Error("cannot read a job", "error", err)
		_ = message.Nak()
		return
	}
	job, release := w.hold(ctx, t, s, message)
	t.Job.ReplayPath = filepath.Join(w.scratch, rand.Text())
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
	delivered := job.Err() == nil && w.deliver(job, t, got)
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
		runner.Sleep(ctx, min(failurePause, s.lease))
	}
}

// hold keeps a job's lease until release is called. The context ends if the server gives the job up.
func (w *worker) hold(ctx context.Context, t *ticket, s *session, message jetstream.Msg) (job context.Context, release func()) {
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

// deliver reports whether the server has the outcome.
func (w *worker) deliver(ctx context.Context, t *ticket, got outcome) bool {
	for began := time.Now(); ; {
		err := w.Link.report(ctx, t.ID, got, t.Job.ReplayPath)
		if err == nil {
			return true
		}
		if time.Since(began) > reportPatience || !runner.Sleep(ctx, retryPause) {
			w.Log.Warn("cannot hand in a result", "error", err)
			return false
		}
	}
}
