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
	h := newHall(t)
	const ordinary = 5
	placed := func(after uint64) (n int) {
		h.mu.Lock()
		defer h.mu.Unlock()
		for _, w := range h.waiting {
			if w.sequence > after {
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
	h.await(t, func(*Status) bool { return placed(0) == ordinary })
	run(ordinary, true)
	h.await(t, func(*Status) bool { return placed(ordinary) == ordinary+1 })

	var urgent []bool
	config := h.workerConfig("one", runFunc(func(ctx context.Context, job runner.Job) (runner.Result, error) {
		urgent = append(urgent, job.Urgent)
		return local.Run(ctx, job)
	}))
	config.Machine.Slots = 1
	dismiss := h.hire(t, config)
	jobs.Wait()
	if err := dismiss(); err != nil || len(urgent) != ordinary+1 || !urgent[0] {
		t.Errorf("the jobs that were played were urgent: %v; %v", urgent, err)
	}
}

func TestASickWorkerDoesNotUseUpAJobsTries(t *testing.T) {
	t.Parallel()
	h := newHall(t)
	started, finish := make(chan bool), make(chan bool)
	occupy := sync.OnceFunc(func() { close(started); <-finish })
	healthy := h.workerConfig("healthy", runFunc(func(ctx context.Context, job runner.Job) (runner.Result, error) {
		occupy()
		return local.Run(ctx, job)
	}))
	healthy.Machine.Slots = 1
	h.hire(t, healthy)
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
	sick := h.workerConfig("sick", runFunc(func(context.Context, runner.Job) (runner.Result, error) {
		failures.Add(1)
		return runner.Result{}, errors.New("disk full")
	}))
	sick.Machine.Slots = 8
	h.hire(t, sick)
	jobs.Go(run)
	h.await(t, func(*Status) bool { return failures.Load() > maxTries || t.Failed() })
	close(finish)
	jobs.Wait()
}

func TestABuildWaitsOnlySoLongForAToolchain(t *testing.T) {
	t.Parallel()
	h := newHallWithLease(t, 400*time.Millisecond)
	h.hire(t, h.workerConfig("bare", lacksJava))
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
	h := newHallWithLease(t, time.Hour)
	h.hire(t, h.workerConfig("bare", lacksJava))
	h.await(t, func(*Status) bool { return h.Slots() == 2 })
	h.mu.Lock()
	for id := range h.workers {
		for n := range maxStuck + 10 {
			h.waiting[fmt.Sprint(n)] = &waiter{lacking: map[string]string{id: "javac"}}
		}
	}
	h.mu.Unlock()
	if free := h.Slots() - (maxStuck + 10); free != 2 {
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
		w := &waiter{job: runner.Job{Kind: runner.Build}, lacking: map[string]string{"bare": "ruby"}}
		if got := b.hopeless(w, "ruby"); got != c.want {
			t.Errorf("%+v: %v", c, got)
		}
	}
}

func TestAWorkerThatCannotReachTheQueueHasNoSlots(t *testing.T) {
	t.Parallel()
	h := newHall(t)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.Header.Del("Upgrade")
		h.Handler().ServeHTTP(w, r)
	}))
	t.Cleanup(proxy.Close)
	config := h.workerConfig("proxied", local)
	config.Link, _ = NewLink(proxy.URL, "secret\r\n")
	h.hire(t, config)
	h.await(t, func(s *Status) bool {
		return len(s.Workers) == 1 && s.Workers[0].State == Silent && strings.Contains(s.Workers[0].Note, "WebSockets") && h.Slots() == 0
	})
}

func TestAForgottenWorkerIsNotToldThatItsResultCounts(t *testing.T) {
	t.Parallel()
	h := newHall(t)
	h.waiting["job"] = new(waiter)
	link, _ := NewLink(h.url, "secret")
	if link.report(t.Context(), "job", outcome{Worker: "forgotten", Result: new(runner.Result)}, "") == nil {
		t.Error("the result was dropped, and the worker thanked")
	}
}
