package queue

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"sync"
	"time"

	json "github.com/go-json-experiment/json/v1"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/sandbox"
	"github.com/bout-arena/bout/internal/text/program"
)

// BrokerConfig describes a Broker.
type BrokerConfig struct {
	// Dir is a folder for NATS. Nothing in it matters once the broker has stopped.
	Dir string
	// Games must be played by every worker exactly as by this binary.
	Games engine.Games
	// Folder may be nil.
	Folder GameFolder
	// Policy is what workers confine bots with.
	Policy sandbox.Policy
	// Seats is how many bots a worker should expect in a match.
	Seats int
	// ValidToken reports whether a token is the workers'. It is asked again every second, so that a
	// replaced token cuts off those who hold the old one.
	ValidToken func(token string) bool
	// OpenBot returns the packed bot with a hash.
	OpenBot func(hash string) (io.ReadCloser, error)
	// AllowUnconfined accepts workers that have no sandbox.
	AllowUnconfined bool
	// Lease is how long a worker may be silent before its jobs go to others. The default is 15 s.
	Lease time.Duration
	Log   *slog.Logger
}

// Broker is a runner.Runner that hands its jobs to workers: urgent ones first, and otherwise in order of arrival.
type Broker struct {
	config  BrokerConfig
	nats    *natsServer
	digests map[string]string
	// folderDigest is that of the Folder's game.
	folderDigest string
	// localToken is for the server's own workers, which go on working when the workers' token is replaced.
	localToken string
	started    time.Time

	mu      sync.Mutex
	pending map[string]*pendingJob
	workers map[string]*WorkerStatus
}

// pendingJob is a job whose Run has not returned. Its fields are guarded by the broker's lock.
type pendingJob struct {
	job   runner.Job
	since time.Time
	// sequence is the ticket's number in the stream, or 0 while it is not queued.
	sequence uint64
	// lastError is the latest failure that a worker reported.
	lastError string
	// lacking holds, by worker ID, the missing program that made that worker skip the job.
	lacking map[string]string
	// unschedulableSince is when the last eligible worker skipped the job, or zero while there is one.
	unschedulableSince time.Time
	// failedOn holds the IDs of the workers that reported a failure. failures counts those of the current ticket.
	failedOn map[string]bool
	failures int

	// doneMu, and not the broker's lock, guards done: only the first of two results is accepted.
	doneMu   sync.Mutex
	done     bool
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
	b := &Broker{config: config, localToken: rand.Text(), pending: map[string]*pendingJob{}, workers: map[string]*WorkerStatus{}}
	if b.digests, err = gameDigests(ctx, config.Games); err != nil {
		return nil, err
	}
	if err := b.sampleFolder(ctx); err != nil {
		return nil, err
	}
	if b.nats, err = startNATS(ctx, config.Dir, config.Lease, b.validToken, b.onMaxDeliveries); err != nil {
		return nil, fmt.Errorf("start the queue: %w", err)
	}
	b.started = time.Now()
	return b, nil
}

// SetPolicy replaces the config's Policy and Seats. Each worker follows from its next heartbeat, and finishes its jobs as it began them.
func (b *Broker) SetPolicy(policy sandbox.Policy, seats int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.config.Policy, b.config.Seats = policy, seats
}

// LocalToken is the token for workers inside this process.
func (b *Broker) LocalToken() string { return b.localToken }

func (b *Broker) validToken(token string) bool {
	return token != "" && (sameToken(token, b.localToken) || b.config.ValidToken(token))
}

// Close stops the queue. No Run may be under way.
func (b *Broker) Close() { b.nats.close() }

// The backoff before a skipped job is queued again doubles from the minimum to the maximum.
const (
	minBackoff = 10 * time.Millisecond
	maxBackoff = time.Second
)

// Run implements runner.Runner. With no worker, it waits for one.
func (b *Broker) Run(ctx context.Context, job runner.Job) (runner.Result, error) {
	id, p := rand.Text(), &pendingJob{
		job: job, since: time.Now(), lacking: map[string]string{}, failedOn: map[string]bool{},
		outcomes: make(chan outcome, 1),
	}
	b.mu.Lock()
	b.pending[id] = p
	b.mu.Unlock()
	defer b.remove(id, p)

	job.ReplayPath = ""
	data, err := json.Marshal(ticket{ID: id, Job: job})
	if err != nil {
		return runner.Result{}, err
	}
	for delay := minBackoff; ; delay = min(2*delay, maxBackoff) {
		got, err := b.enqueue(ctx, p, data)
		switch {
		case err != nil:
			return runner.Result{}, err
		case got.Result != nil:
			return *got.Result, nil
		case got.Error != "":
			if !b.shouldRetryElsewhere(p) {
				return runner.Result{}, errors.New(got.Error)
			}
			b.deleteTicket(p)
		case b.needsUnknownProgram(p, got.Lacks):
			return runner.Result{BuildFailed: true, BuildLog: fmt.Sprintf(
				"the bot needs %q, which the contest's machines lack; check its bout.toml, or ask the organiser", got.Lacks)}, nil
		case b.shouldStopWaiting(p):
			return runner.Result{}, fmt.Errorf("no worker has %q; see: %s", got.Lacks, program.Command("admin workers"))
		}
		if !runner.Sleep(ctx, delay) {
			return runner.Result{}, ctx.Err()
		}
	}
}

// enqueue puts a ticket on the queue, and waits for its outcome.
func (b *Broker) enqueue(ctx context.Context, p *pendingJob, ticket []byte) (outcome, error) {
	// Publishing is not cancelled, since a ticket cannot be deleted without its sequence number.
	sequence, err := b.nats.publish(context.WithoutCancel(ctx), subjectOf(&p.job), ticket)
	if err != nil {
		return outcome{}, err
	}
	b.setSequence(p, sequence)
	select {
	case got := <-p.outcomes:
		if got.Error == "" {
			b.setSequence(p, 0) // The worker's acknowledgement removes the ticket.
		}
		return got, nil
	case <-ctx.Done():
		return outcome{}, ctx.Err()
	}
}

func (b *Broker) setSequence(p *pendingJob, sequence uint64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	p.sequence = sequence
}

// deleteTicket takes a job's ticket off the queue.
func (b *Broker) deleteTicket(p *pendingJob) {
	b.mu.Lock()
	sequence := p.sequence
	p.sequence, p.failures = 0, 0
	b.mu.Unlock()
	if sequence != 0 {
		// If this fails, a worker takes the ticket, and is told to abandon it once the job is done.
		_ = b.nats.stream.DeleteMsg(context.Background(), sequence)
	}
}

// remove ends a Run. Once it returns, nothing more is written to the job's replay.
func (b *Broker) remove(id string, p *pendingJob) {
	p.doneMu.Lock()
	p.done = true
	p.doneMu.Unlock()
	b.mu.Lock()
	delete(b.pending, id)
	b.mu.Unlock()
	b.deleteTicket(p)
}

// onMaxDeliveries fails the job whose ticket has been delivered maxTries times.
func (b *Broker) onMaxDeliveries(sequence uint64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, p := range b.pending {
		if p.sequence != sequence {
			continue
		}
		cause := "each died or fell silent"
		if p.lastError != "" {
			cause = "the last error was: " + p.lastError
		}
		p.notify(outcome{Error: fmt.Sprintf("workers took the job %d times and did not finish it; %s", maxTries, cause)})
	}
}

// notify passes an outcome to Run. It returns false if Run has not yet received the previous one.
func (p *pendingJob) notify(o outcome) bool {
	select {
	case p.outcomes <- o:
		return true
	default:
		return false
	}
}
