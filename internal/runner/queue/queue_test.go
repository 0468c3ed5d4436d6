package queue

import (
	"context"
	"errors"
	"io"
	"net/http/httptest"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match/replay"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/sandbox"
	"github.com/bout-arena/bout/internal/testutil/toy"
)

var toyGame = engine.New(toy.Def(), toy.House(), nil)

type runFunc func(context.Context, runner.Job) (runner.Result, error)

func (f runFunc) Run(ctx context.Context, job runner.Job) (runner.Result, error) { return f(ctx, job) }

var local = runner.NewLocal(runner.LocalConfig{Games: engine.Games{toyGame}, Slots: 8, NoReuse: true})

type testBroker struct {
	*Broker
	url     string
	revoked atomic.Bool
}

func newTestBroker(t testing.TB) *testBroker { return newTestBrokerWithLease(t, 5*time.Second) }

func newTestBrokerWithLease(t testing.TB, lease time.Duration) *testBroker {
	t.Helper()
	h := new(testBroker)
	var err error
	h.Broker, err = NewBroker(t.Context(), BrokerConfig{
		Dir: t.TempDir(), Games: engine.Games{toyGame}, Lease: lease,
		ValidToken: func(token string) bool { return token == "secret" && !h.revoked.Load() },
		OpenBot:    func(hash string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader("bot " + hash)), nil },
	})
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(h.Handler())
	h.url = server.URL
	t.Cleanup(func() { h.Close(); server.Close() })
	return h
}

func (h *testBroker) workerConfig(name string, run runner.Runner) WorkerConfig {
	newRunner := func(sandbox.Policy) (runner.Runner, map[string]string, error) { return run, nil, nil }
	client, _ := NewClient(h.url, "secret")
	return WorkerConfig{Client: client, Games: engine.Games{toyGame}, NewRunner: newRunner, Machine: Machine{Name: name, Sandbox: "yes", Slots: 2}}
}

// startWorker starts a worker that ends with the test, and returns what makes it finish and leave.
func (h *testBroker) startWorker(t testing.TB, config WorkerConfig) (stop func() error) {
	drain, leave := context.WithCancel(context.Background())
	done := make(chan error, 1)
	go func() { done <- Work(t.Context(), drain, config) }()
	stop = sync.OnceValue(func() error { leave(); return <-done })
	t.Cleanup(func() { _ = stop() })
	return stop
}

func houseJob(seed int64) runner.Job {
	rules, _ := toyGame.Rules("")
	terms, _ := runner.NewTerms(rules, rules.Clock())
	return terms.MatchJob(seed, runner.Bot{Name: "a", House: "random"}, runner.Bot{Name: "b", House: "random"})
}

func (h *testBroker) await(t *testing.T, holds func(*Status) bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(5 * time.Millisecond) {
		status, err := h.Status(t.Context())
		if err == nil && holds(status) {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("the status stays at %+v, %v", status, err)
		}
	}
}

func TestWorkersGiveWhatALocalRunGives(t *testing.T) {
	t.Parallel()
	h, dir := newTestBroker(t), t.TempDir()
	var jobs sync.WaitGroup
	for seed := range int64(30) {
		jobs.Go(func() {
			job := houseJob(seed)
			want, _ := local.Run(t.Context(), job)
			job.Replays, job.ReplayPath = runner.KeepAll, filepath.Join(dir, want.Match.Fingerprint)
			got, err := h.Run(t.Context(), job)
			if err != nil || got.Match.Checksum != want.Match.Checksum {
				t.Errorf("seed %d: %+v, %v", seed, got, err)
				return
			}
			reader, err := replay.Open(job.ReplayPath)
			if err == nil {
				defer reader.Close()
				err = reader.Verify(t.Context(), engine.Games{toyGame})
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	h.await(t, func(s *Status) bool { return s.Queued == 30 && s.OldestSeconds > 0 && h.Slots() == 0 })
	h.startWorker(t, h.workerConfig("one", local))
	h.startWorker(t, h.workerConfig("two", local))
	jobs.Wait()
	h.await(t, func(s *Status) bool { return h.Slots() == 4 && s.Workers[0].Done+s.Workers[1].Done == 30 })
}

func TestAWorkerTakesOnlyTheJobsThatItsMemoryHolds(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the machine's memory is known only on Linux")
	}
	t.Parallel()
	h := newTestBroker(t)
	h.config.Seats = 1 << 20
	config := h.workerConfig("small", local)
	config.FitMemory = true
	h.startWorker(t, config)
	h.await(t, func(*Status) bool { return h.Slots() == 1 })
	if _, err := h.Run(t.Context(), houseJob(1)); err != nil {
		t.Error(err)
	}
}

func TestAWorkerThatWouldPlayDifferentlyIsRefused(t *testing.T) {
	t.Parallel()
	h := newTestBroker(t)
	changed := toy.House()
	changed[2].New = func(s game.Setup[toy.Rules]) game.Bot[toy.View, toy.Action] { return toy.House()[0].New(s) }
	for want, change := range map[string]func(*WorkerConfig){
		"would play toy differently": func(c *WorkerConfig) { c.Games = engine.Games{engine.New(toy.Def(), changed, nil)} },
		"does not have the game":     func(c *WorkerConfig) { c.Games = nil },
		"has no sandbox":             func(c *WorkerConfig) { c.Machine.Sandbox = "" },
		"not this contest's worker":  func(c *WorkerConfig) { c.Client.token = "guess" },
	} {
		config := h.workerConfig("odd", local)
		change(&config)
		err := Work(t.Context(), t.Context(), config)
		if _, refused := errors.AsType[*RefusedError](err); !refused || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	h.await(t, func(s *Status) bool { return len(s.Workers) == 3 && s.Workers[0].State == Refused && h.Slots() == 0 })
}

func TestARevokedTokenStopsItsWorkers(t *testing.T) {
	t.Parallel()
	h := newTestBroker(t)
	done := make(chan error)
	go func() { done <- Work(t.Context(), t.Context(), h.workerConfig("one", local)) }()
	if _, err := h.Run(t.Context(), houseJob(1)); err != nil {
		t.Fatal(err)
	}
	h.revoked.Store(true)
	if _, refused := errors.AsType[*RefusedError](<-done); !refused {
		t.Error("the worker was not refused")
	}
}

func TestAJobThatAlwaysFailsIsOurFailureAfterAFewTries(t *testing.T) {
	t.Parallel()
	h := newTestBroker(t)
	var tries atomic.Int32
	h.startWorker(t, h.workerConfig("faulty", runFunc(func(context.Context, runner.Job) (runner.Result, error) {
		tries.Add(1)
		return runner.Result{}, errors.New("disk on fire")
	})))
	if _, err := h.Run(t.Context(), houseJob(1)); err == nil || !strings.Contains(err.Error(), "disk on fire") || tries.Load() != maxTries {
		t.Errorf("after %d tries: %v", tries.Load(), err)
	}
}

func TestAJobWaitsForAWorkerThatHasItsToolchain(t *testing.T) {
	t.Parallel()
	h := newTestBroker(t)
	h.startWorker(t, h.workerConfig("bare", runFunc(func(_ context.Context, job runner.Job) (runner.Result, error) {
		return runner.Result{BuildFailed: true, Lacks: job.Bots[0].Name}, nil
	})))
	build := func(program string) (runner.Result, error) {
		return h.Run(t.Context(), houseJob(1).BuildJob(runner.Bot{Name: program, House: "idle"}))
	}
	if got, err := build("pyhton3"); err != nil || !got.BuildFailed || !strings.Contains(got.BuildLog, `"pyhton3"`) {
		t.Errorf("a misspelt program: %+v, %v", got, err)
	}
	var job sync.WaitGroup
	job.Go(func() {
		if got, err := build("javac"); err != nil || got.BuildFailed {
			t.Errorf("%+v, %v", got, err)
		}
	})
	h.await(t, func(s *Status) bool { return slices.Equal(s.Missing, []string{"javac"}) && h.Slots() == 3 })
	h.startWorker(t, h.workerConfig("full", local))
	job.Wait()
}

func TestALeavingWorkerFinishesItsJobAndACancelledJobIsAbandoned(t *testing.T) {
	t.Parallel()
	h := newTestBroker(t)
	started, finish := make(chan bool), make(chan bool)
	stop := h.startWorker(t, h.workerConfig("slow", runFunc(func(ctx context.Context, job runner.Job) (runner.Result, error) {
		started <- true
		if job.Seed == 1 {
			<-finish
			return local.Run(ctx, job)
		}
		<-ctx.Done()
		return runner.Result{}, ctx.Err()
	})))
	unwanted, cancel := context.WithCancel(t.Context())
	var calls sync.WaitGroup
	calls.Go(func() {
		if _, err := h.Run(t.Context(), houseJob(1)); err != nil {
			t.Error(err)
		}
	})
	calls.Go(func() { _, _ = h.Run(unwanted, houseJob(2)) })
	<-started
	<-started
	calls.Go(func() { _ = stop() })
	h.await(t, func(s *Status) bool { return s.Workers[0].State == Leaving })
	cancel()
	close(finish)
	calls.Wait()
	h.await(t, func(s *Status) bool { return len(s.Workers)+s.Queued+s.Running == 0 })
}
