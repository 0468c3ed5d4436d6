package queue

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"sync"
	"time"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/sandbox"
)

// BrokerConfig describes a Broker.
type BrokerConfig struct {
	// Dir is a folder for NATS. Nothing in it matters once the broker has stopped.
	Dir string
	// Games are those that every worker must play as this binary does.
	Games engine.Games
	// Policy is what workers confine bots with.
	Policy sandbox.Policy
	// Admits reports whether a token is the workers'. It is asked again every second, so that a
	// replaced token cuts off those who hold the old one.
	Admits func(token string) bool
	// OpenBot returns the packed bot with a hash.
	OpenBot func(hash string) (io.ReadCloser, error)
	// AllowUnconfined admits workers that have no sandbox.
	AllowUnconfined bool
	// Lease is how long a worker may be silent before its jobs go to others. The default is 15 s.
	Lease time.Duration
	Log   *slog.Logger
}

// Broker is a runner.Runner that hands its jobs to workers: urgent ones first, and otherwise as they come.
type Broker struct {
	config BrokerConfig
	bus    *bus
	play   map[string]string
	// localToken is for the server's own workers, whom a replaced token must not stop.
	localToken string
	started    time.Time

	mu      sync.Mutex
	waiting map[string]*waiter
	workers map[string]*WorkerStatus
}

// waiter is a call of Run. Its fields are guarded by the broker's lock.
type waiter struct {
	job   runner.Job
	since time.Time
	// sequence is the ticket's place in the stream, or 0 while it is not there.
	sequence uint64
	// lastError is the latest failure that a worker reported.
	lastError string
	// lacking maps the workers that passed the job over to the program that each lacks.
	lacking map[string]string
	// unservedSince is when the last worker that might do the job passed it over, or else zero.
	unservedSince time.Time
	// failedOn holds the workers that reported a failure, and failures counts those of the present ticket.
	failedOn map[string]bool
	failures int
	// overtaken asks for the ticket to go to the back of the queue.
	overtaken chan struct{}
	// settling is held while an outcome is taken, so that of two the second finds the job settled.
	settling sync.Mutex
	settled  bool
	outcomes chan outcome
}

// NewBroker starts the queue. The caller must Close it.
func NewBroker(ctx context.Context, config BrokerConfig) (_ *Broker, err error) {
	if config.Lease == 0 {
		config.Lease = 15 * time.Second
	}
	if config.Log == nil {
		config.Log = slog.New(slog.DiscardHandler)
	}
	b := &Broker{config: config, localToken: rand.Text(), waiting: map[string]*waiter{}, workers: map[string]*WorkerStatus{}}
	if b.play, err = playDigests(ctx, config.Games); err != nil {
		return nil, err
	}
	if b.bus, err = startBus(ctx, config.Dir, config.Lease, b.admits, b.exhausted); err != nil {
		return nil, fmt.Errorf("start the queue: %w", err)
	}
	b.started = time.Now()
	return b, nil
}

// LocalToken is the token for workers inside this process.
func (b *Broker) LocalToken() string { return b.localToken }

func (b *Broker) admits(token string) bool {
	return token != "" && (sameToken(token, b.localToken) || b.config.Admits(token))
}

// Close stops the queue. No Run may be under way.
func (b *Broker) Close() { b.bus.close() }

// The pause before a job that was passed over is offered again doubles between these.
const (
	shortestPause = 10 * time.Millisecond
	longestPause  = time.Second
)

// Run implements runner.Runner. With no worker, it waits for one.
func (b *Broker) Run(ctx context.Context, job runner.Job) (runner.Result, error) {
	id, w := rand.Text(), &waiter{
		job: job, since: time.Now(), lacking: map[string]string{}, failedOn: map[string]bool{},
		overtaken: make(chan struct{}, 1), outcomes: make(chan outcome, 1),
	}
	b.mu.Lock()
	b.waiting[id] = w
	b.mu.Unlock()
	defer b.forget(id, w)

	job.ReplayPath = ""
	data, err := json.Marshal(ticket{ID: id, Job: job})
	if err != nil {
		return runner.Result{}, err
	}
	for gap := shortestPause; ; gap = min(2*gap, longestPause) {
		got, err := b.offer(ctx, w, data)
		switch {
		case err != nil:
			return runner.Result{}, err
		case got.Result != nil:
			return *got.Result, nil
		case got.Error != "":
			if !b.mayBeSickWorker(w) {
				return runner.Result{}, errors.New(got.Error)
			}
			b.withdraw(w)
		case b.hopeless(w, got.Lacks):
			return runner.Result{BuildFailed: true, BuildLog: fmt.Sprintf(
				"the bot needs %q, which the contest's machines lack; check its bout.toml, or ask the organiser", got.Lacks)}, nil
		case b.inTheWay(w):
			return runner.Result{}, fmt.Errorf("no worker has %q; see: bout admin workers", got.Lacks)
		}
		if !runner.Sleep(ctx, gap) {
			return runner.Result{}, ctx.Err()
		}
	}
}

// offer puts a ticket on the queue, and waits for what becomes of it.
func (b *Broker) offer(ctx context.Context, w *waiter, ticket []byte) (outcome, error) {
	for {
		select {
		case <-w.overtaken: // That was meant for an earlier ticket.
		default:
		}
		// A ticket whose place is not known could not be withdrawn, so this is not cut short.
		ack, err := b.bus.js.Publish(context.WithoutCancel(ctx), jobSubject, ticket)
		if err != nil {
			return outcome{}, fmt.Errorf("queue a job: %w", err)
		}
		b.place(w, ack.Sequence)
		if w.job.Urgent {
			b.makeWay(ctx, ack.Sequence)
		}
		select {
		case got := <-w.outcomes:
			if got.Error == "" {
				b.place(w, 0) // The worker's acknowledgement removes it.
			}
			return got, nil
		case <-w.overtaken:
			b.withdraw(w)
		case <-ctx.Done():
			return outcome{}, ctx.Err()
		}
	}
}

// makeWay sends behind an urgent ticket the others that no worker has taken, since a stream has no
// priorities. One that is taken just then may be played twice, and counts once.
func (b *Broker) makeWay(ctx context.Context, urgent uint64) {
	b.mu.Lock()
	crowded := len(b.waiting) > b.workerSlots()
	b.mu.Unlock()
	if !crowded {
		return
	}
	delivered, err := b.bus.delivered(ctx)
	if err != nil {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, w := range b.waiting {
		if !w.job.Urgent && delivered < w.sequence && w.sequence < urgent {
			select {
			case w.overtaken <- struct{}{}:
			default:
			}
		}
	}
}

func (b *Broker) place(w *waiter, sequence uint64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	w.sequence = sequence
}

// withdraw takes a job's ticket off the queue.
func (b *Broker) withdraw(w *waiter) {
	b.mu.Lock()
	sequence := w.sequence
	w.sequence, w.failures = 0, 0
	b.mu.Unlock()
	if sequence != 0 {
		// If this fails, a worker takes the ticket, and is told to abandon it once the job is done.
		_ = b.bus.stream.DeleteMsg(context.Background(), sequence)
	}
}

// forget ends a Run. Once it returns, nothing more is written to the job's replay.
func (b *Broker) forget(id string, w *waiter) {
	w.settling.Lock()
	w.settled = true
	w.settling.Unlock()
	b.mu.Lock()
	delete(b.waiting, id)
	b.mu.Unlock()
	b.withdraw(w)
}

// exhausted fails the job that JetStream has stopped handing out.
func (b *Broker) exhausted(sequence uint64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, w := range b.waiting {
		if w.sequence != sequence {
			continue
		}
		cause := "each died or fell silent"
		if w.lastError != "" {
			cause = "the last error was: " + w.lastError
		}
		w.tell(outcome{Error: fmt.Sprintf("workers took the job %d times and did not finish it; %s", maxTries, cause)})
	}
}

// tell wakes Run, unless it has yet to take an earlier outcome.
func (w *waiter) tell(o outcome) bool {
	select {
	case w.outcomes <- o:
		return true
	default:
		return false
	}
}
