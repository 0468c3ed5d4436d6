package queue

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/bout-arena/bout/internal/runner"
)

var lacksJava = runFunc(func(context.Context, runner.Job) (runner.Result, error) {
	return runner.Result{BuildFailed: true, Lacks: "javac"}, nil
})

func TestAnUrgentJobOvertakesThoseThatAreQueued(t *testing.T) {
	t.Parallel()
	h := newTestBroker(t)
	const ordinary = 5
	queued := func() (n int) {
		h.mu.Lock()
		defer h.mu.Unlock()
		for _, w := range h.pending {
			if w.sequence != 0 {
				n++
			}
		}
		return n
	}
	var jobs sync.WaitGroup
	run := func(seed int64, urgent bool) {
		job := houseJob(seed)
		job.Urgent = urgent
		jobs.Go(func() {
			if _, err := h.Run(t.Context(), job); err != nil {
				t.Error(err)
			}
		})
	}
	for seed := range int64(ordinary) {
		run(seed, false)
	}
	h.await(t, func(*Status) bool { return queued() == ordinary })
	run(ordinary, true)
	h.await(t, func(*Status) bool { return queued() == ordinary+1 })

	var urgent []bool
	started, checked := make(chan bool, ordinary+1), make(chan bool)
	release := sync.OnceFunc(func() { close(checked) })
	defer release()
	config := h.workerConfig("one", runFunc(func(ctx context.Context, job runner.Job) (runner.Result, error) {
		urgent = append(urgent, job.Urgent)
		started <- true
		<-checked
		return local.Run(ctx, job)
	}))
	config.Machine.Slots = 1
	stop := h.startWorker(t, config)
	<-started
	// A worker may take its first job before the server hears that it has joined.
	h.await(t, func(*Status) bool { return h.Slots() == 1 })
	if s, err := h.Status(t.Context()); err != nil || s.Running != 1 || s.Queued != ordinary {
		t.Errorf("while the urgent job runs, the status is %+v, %v", s, err)
	}
	release()
	jobs.Wait()
	if err := stop(); err != nil || len(urgent) != ordinary+1 || !urgent[0] {
		t.Errorf("the jobs that were played were urgent: %v; %v", urgent, err)
	}
}

func TestAFaultyWorkerDoesNotUseUpAJobsTries(t *testing.T) {
	t.Parallel()
	h := newTestBroker(t)
	started, finish := make(chan bool), make(chan bool)
	occupy := sync.OnceFunc(func() { close(started); <-finish })
	healthy := h.workerConfig("healthy", runFunc(func(ctx context.Context, job runner.Job) (runner.Result, error) {
		occupy()
		return local.Run(ctx, job)
	}))
	healthy.Machine.Slots = 1
	h.startWorker(t, healthy)
	var jobs sync.WaitGroup
	run := func() {
		if _, err := h.Run(t.Context(), houseJob(1)); err != nil {
			t.Error(err)
		}
	}
	jobs.Go(run)
	<-started
	h.await(t, func(*Status) bool { return h.Slots() == 1 })

	var failures atomic.Int32
	faulty := h.workerConfig("faulty", runFunc(func(context.Context, runner.Job) (runner.Result, error) {
		failures.Add(1)
		return runner.Result{}, errors.New("disk full")
	}))
	faulty.Machine.Slots = 8
	h.startWorker(t, faulty)
	jobs.Go(run)
	h.await(t, func(*Status) bool { return failures.Load() > maxTries || t.Failed() })
	close(finish)
	jobs.Wait()
}

func TestABuildWaitsOnlySoLongForAToolchain(t *testing.T) {
	t.Parallel()
	h := newTestBrokerWithLease(t, 400*time.Millisecond)
	h.startWorker(t, h.workerConfig("bare", lacksJava))
	job := houseJob(1)
	for {
		got, err := h.Run(t.Context(), job.BuildJob(job.Bots[0]))
		if err == nil {
			t.Fatalf("the bot is blamed: %+v", got)
		}
		// A busy machine may outlast so short a lease.
		if !strings.Contains(err.Error(), "fell silent") {
			if !strings.Contains(err.Error(), `no worker has "javac"`) {
				t.Error(err)
			}
			return
		}
	}
}

func TestMatchesThatNoWorkerCanPlayNeverFillTheSlots(t *testing.T) {
	t.Parallel()
	h := newTestBrokerWithLease(t, time.Hour)
	h.startWorker(t, h.workerConfig("bare", lacksJava))
	h.await(t, func(*Status) bool { return h.Slots() == 2 })
	h.mu.Lock()
	for id := range h.workers {
		for n := range maxUnschedulable + 10 {
			h.pending[fmt.Sprint(n)] = &pendingJob{lacking: map[string]string{id: "javac"}}
		}
	}
	h.mu.Unlock()
	if free := h.Slots() - (maxUnschedulable + 10); free != 2 {
		t.Errorf("%d slots are free", free)
	}
	if _, err := h.Run(t.Context(), houseJob(1)); err == nil || !strings.Contains(err.Error(), `no worker has "javac"`) {
		t.Errorf("one more such match: %v", err)
	}
}

func TestABotIsNotBlamedWhileAWorkerIsBrieflyAway(t *testing.T) {
	t.Parallel()
	now := time.Now()
	for _, c := range []struct {
		started, away time.Duration
		want          bool
	}{{time.Hour, 20 * time.Second, false}, {time.Hour, 5 * time.Minute, true}, {-time.Hour, 5 * time.Minute, false}} {
		b := &Broker{config: BrokerConfig{Lease: 15 * time.Second}, started: now.Add(-c.started), workers: map[string]*WorkerStatus{
			"bare": {State: Working, LastSeen: now}, "away": {State: Working, LastSeen: now.Add(-c.away)},
		}}
		w := &pendingJob{job: runner.Job{Kind: runner.Build}, lacking: map[string]string{"bare": "ruby"}}
		if got := b.needsUnknownProgram(w, "ruby"); got != c.want {
			t.Errorf("%+v: %v", c, got)
		}
	}
}

func TestAWorkerThatCannotReachTheQueueHasNoSlots(t *testing.T) {
	t.Parallel()
	h := newTestBroker(t)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.Header.Del("Upgrade")
		h.Handler().ServeHTTP(w, r)
	}))
	t.Cleanup(proxy.Close)
	config := h.workerConfig("proxied", local)
	config.Client, _ = NewClient(proxy.URL, "secret\r\n")
	h.startWorker(t, config)
	h.await(t, func(s *Status) bool {
		return len(s.Workers) == 1 && s.Workers[0].State == Silent && strings.Contains(s.Workers[0].Note, "WebSockets") && h.Slots() == 0
	})
}

func TestAForgottenWorkerIsNotToldThatItsResultCounts(t *testing.T) {
	t.Parallel()
	h := newTestBroker(t)
	h.pending["job"] = new(pendingJob)
	client, _ := NewClient(h.url, "secret")
	if client.report(t.Context(), "job", outcome{Worker: "forgotten", Result: new(runner.Result)}, "") == nil {
		t.Error("the result was dropped, and the worker got a 200")
	}
}
