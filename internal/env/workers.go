package env

import (
	"cmp"
	"context"
	"sync"

	"github.com/bout-arena/bout/internal/engine"
)

// job is what one call does to each slot.
type job func(*slot, context.Context) error

// workers do a job to all the slots. Each keeps to its own share, which then stays in its core's cache.
// The caller of run is the first of them.
type workers struct {
	shares [][]*slot
	errs   []error
	// wake has a channel for each worker but the first.
	wake          []chan func(share int)
	busy, running sync.WaitGroup
}

func startWorkers(slots []*slot, threads int) *workers {
	threads = min(threads, len(slots))
	w := &workers{errs: make([]error, threads)}
	for i := range threads {
		w.shares = append(w.shares, slots[i*len(slots)/threads:(i+1)*len(slots)/threads])
		if i > 0 {
			wake := make(chan func(int), 1)
			w.wake = append(w.wake, wake)
			w.running.Go(func() {
				for work := range wake {
					work(i)
					w.busy.Done()
				}
			})
		}
	}
	return w
}

// run returns the error of the first slot that has one.
func (w *workers) run(ctx context.Context, do job) error {
	work := func(share int) { w.errs[share] = runShare(ctx, w.shares[share], do) }
	w.busy.Add(len(w.wake))
	for _, wake := range w.wake {
		wake <- work
	}
	work(0)
	w.busy.Wait()
	return cmp.Or(w.errs...)
}

func runShare(ctx context.Context, share []*slot, do job) (err error) {
	defer engine.Recover(&err)
	for _, s := range share {
		if err := do(s, ctx); err != nil {
			return err
		}
	}
	return nil
}

func (w *workers) stop() {
	for _, wake := range w.wake {
		close(wake)
	}
	w.running.Wait()
}
