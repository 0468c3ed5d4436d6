package queue

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/runner"
	"github.com/bout-arena/bout/internal/sandbox"
)

const (
	retryDelay = 250 * time.Millisecond
	// beatsPerLease lets a few heartbeats be lost or late.
	beatsPerLease = 5
)

// WorkerConfig describes a worker.
type WorkerConfig struct {
	Client  *Client
	Machine Machine
	Games   engine.Games
	// NewRunner returns the runner for a server's policy, with Machine.Slots slots, and the toolchains usable
	// under that policy. Its error ends a worker that is joining. A job whose result sets Lacks is left for another worker.
	NewRunner func(sandbox.Policy) (run runner.Runner, toolchains map[string]string, err error)
	// OpenGame returns the [GameFolder] with a hash, under the policy that NewRunner was last given.
	OpenGame func(ctx context.Context, hash string) (*engine.Game, error)
	// FitMemory uses only as many of Machine.Slots as this machine's memory can hold under a server's policy.
	FitMemory bool
	Log       *slog.Logger
}

type worker struct {
	WorkerConfig
	id      string
	digests map[string]string
	// maxSlots is Machine.Slots as it was given.
	maxSlots int
	// tempDir holds replays until they are sent.
	tempDir string
	leaving atomic.Bool
	// session is nil until the queue has been reached.
	session atomic.Pointer[session]

	mu sync.Mutex
	// running has an entry for each running job.
	running map[*ticket]context.CancelFunc
}

// session is the connection to one run of the server.
type session struct {
	stream    string
	lease     time.Duration
	conn      *nats.Conn
	consumers map[string]jetstream.Consumer // by subject
	// The rest follow from the server's policy. With a problem, there are no slots.
	policy  sandbox.Policy
	seats   int
	runner  runner.Runner
	slots   int
	problem string
}

// Work takes jobs until drain ends, then finishes the running ones, unless ctx ends too. It
// reconnects after any outage, and returns a *RefusedError if the server refuses it.
func Work(ctx, drain context.Context, config WorkerConfig) (err error) {
	w := &worker{WorkerConfig: config, id: rand.Text(), maxSlots: config.Machine.Slots, running: map[*ticket]context.CancelFunc{}}
	if w.Log == nil {
		w.Log = slog.New(slog.DiscardHandler)
	}
	if w.digests, err = gameDigests(ctx, w.Games); err != nil {
		return err
	}
	if w.tempDir, err = os.MkdirTemp("", "bout-worker-"); err != nil {
		return fmt.Errorf("%w; set TMPDIR to a folder that you can write", err)
	}
	defer os.RemoveAll(w.tempDir)

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	defer context.AfterFunc(drain, func() { w.leaving.Store(true) })()
	var slots sync.WaitGroup
	for slot := range w.maxSlots {
		slots.Go(func() { w.serveSlot(ctx, slot) })
	}
	go func() {
		slots.Wait()
		stop()
	}()
	err = w.heartbeatLoop(ctx)
	stop()
	slots.Wait()
	if s := w.session.Load(); s != nil {
		s.conn.Close()
	}
	if err == nil {
		w.deregister(ctx)
	}
	return err
}

// heartbeatLoop sends heartbeats until ctx ends or the server refuses.
func (w *worker) heartbeatLoop(ctx context.Context) error {
	for lastLogged := "-"; ; {
		delay, err := w.sendHeartbeat(ctx)
		if _, refused := errors.AsType[*RefusedError](err); refused {
			return err
		}
		switch {
		case ctx.Err() != nil:
		case err != nil && err.Error() != lastLogged:
			lastLogged = err.Error()
			w.Log.Warn("cannot reach the server; trying again", "error", err)
		case err == nil && lastLogged != "":
			lastLogged = ""
			w.Log.Info("taking jobs", "server", w.Client.server.String(), "slots", w.Machine.Slots)
		}
		if !runner.Sleep(ctx, delay) {
			return nil
		}
	}
}

func (w *worker) heartbeat() *heartbeat {
	beat := &heartbeat{Protocol: protocolVersion, ID: w.id, Machine: w.Machine, Digests: w.digests, Leaving: w.leaving.Load()}
	if s := w.session.Load(); s != nil && s.conn.IsConnected() {
		beat.Stream, beat.Problem = s.stream, s.problem
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	for t := range w.running {
		beat.Running = append(beat.Running, t.ID)
	}
	return beat
}

// sendHeartbeat also joins the queue if need be. It returns how long to wait before the next heartbeat.
func (w *worker) sendHeartbeat(ctx context.Context) (time.Duration, error) {
	answer, err := w.Client.beat(ctx, w.heartbeat())
	if err != nil {
		return retryDelay, err
	}
	w.mu.Lock()
	for t, abandon := range w.running {
		if slices.Contains(answer.Abandon, t.ID) {
			abandon()
		}
	}
	w.mu.Unlock()
	lease := time.Duration(answer.LeaseMs) * time.Millisecond
	switch s := w.session.Load(); {
	case s == nil || s.stream != answer.Stream || s.conn.IsClosed():
		next := &session{stream: answer.Stream, lease: lease, consumers: map[string]jetstream.Consumer{}}
		if err := w.adoptPolicy(next, answer); err != nil {
			w.deregister(ctx)
			return 0, &RefusedError{Reason: err.Error()}
		}
		if err := w.checkGame(ctx, answer.Game); err != nil {
			return retryDelay, err
		}
		if err := w.join(ctx, next); err != nil {
			return retryDelay, fmt.Errorf("join the queue: %w; a proxy in front of the server must pass WebSockets", err)
		}
		return 0, nil // Its slots count once the server hears that it has joined.
	case s.problem != "" || s.seats != answer.Seats || !reflect.DeepEqual(s.policy, answer.Policy):
		// The worker stays even if it cannot follow, since the organiser may undo the change, or copy a folder here.
		next := &session{stream: s.stream, lease: s.lease, conn: s.conn, consumers: s.consumers}
		if err := w.adoptPolicy(next, answer); err != nil {
			next.problem = err.Error()
		}
		if w.session.Store(next); next.problem != s.problem && next.problem != "" {
			w.Log.Error("cannot follow the contest's new sandbox settings; taking no jobs until it can", "error", next.problem)
		}
	}
	return lease / beatsPerLease, nil
}

// adoptPolicy gives a session the runner and the slots for the server's policy.
func (w *worker) adoptPolicy(next *session, answer *heartbeatReply) error {
	run, toolchains, err := w.NewRunner(answer.Policy)
	if err != nil {
		return err
	}
	if w.FitMemory {
		if w.Machine.Slots = runner.FitMemory(w.maxSlots, &answer.Policy, answer.Seats); w.Machine.Slots < w.maxSlots {
			w.Log.Info("this machine's memory holds fewer jobs than it has cores for", "slots", w.Machine.Slots, "cores", w.maxSlots)
		}
	}
	next.policy, next.seats, next.runner, next.slots, w.Machine.Toolchains = answer.Policy, answer.Seats, run, w.Machine.Slots, toolchains
	return nil
}

func (w *worker) join(ctx context.Context, next *session) error {
	conn, err := w.Client.dial(next.lease)
	if err != nil {
		return err
	}
	next.conn = conn
	js, err := jetstream.New(conn)
	for _, subject := range append([]string{wakeSubject}, priorities...) {
		if err == nil {
			next.consumers[subject], err = js.Consumer(ctx, next.stream, subject)
		}
	}
	if err != nil {
		conn.Close()
		return err
	}
	if old := w.session.Swap(next); old != nil {
		old.conn.Close()
	}
	return nil
}

func (w *worker) deregister(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	beat := w.heartbeat()
	beat.Gone = true
	_, _ = w.Client.beat(ctx, beat)
}
