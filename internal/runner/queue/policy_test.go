package queue

import (
	"context"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/sandbox"
)

func TestAWorkerFollowsANewPolicyAndKeepsItsJob(t *testing.T) {
	t.Parallel()
	h := newTestBrokerWithLease(t, 3*time.Second)
	started, finish := make(chan bool, maxTries), make(chan bool)
	var lacksFolder atomic.Bool
	var lastMemory atomic.Int64
	config := h.workerConfig("one", nil)
	config.NewRunner = func(policy sandbox.Policy) (runner.Runner, map[string]string, error) {
		if lacksFolder.Load() {
			return nil, nil, errors.New("no such folder")
		}
		return runFunc(func(ctx context.Context, job runner.Job) (runner.Result, error) {
			if lastMemory.Store(int64(policy.Match.MemoryMiB)); job.Seed == 1 {
				started <- true
				<-finish
			}
			return local.Run(ctx, job)
		}), nil, nil
	}
	h.startWorker(t, config)
	var running sync.WaitGroup
	running.Go(func() {
		if _, err := h.Run(t.Context(), houseJob(1)); err != nil {
			t.Errorf("the job that was running: %v", err)
		}
	})
	<-started

	lacksFolder.Store(true)
	h.SetPolicy(sandbox.Policy{Match: sandbox.Limits{MemoryMiB: 77}}, 2)
	h.await(t, func(s *Status) bool { return h.Slots() == 0 && strings.Contains(s.Workers[0].Note, "no such folder") })
	close(finish)
	running.Wait()

	lacksFolder.Store(false)
	h.await(t, func(s *Status) bool { return h.Slots() == 2 && s.Workers[0].Note == "" })
	// A slot that was already waiting for a job may run one more as before.
	for range config.Machine.Slots + 1 {
		if _, err := h.Run(t.Context(), houseJob(2)); err != nil {
			t.Fatal(err)
		} else if lastMemory.Load() == 77 {
			return
		}
	}
	t.Errorf("jobs still run with %d MiB, want 77", lastMemory.Load())
}
