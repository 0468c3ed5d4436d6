package queue

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"os"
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
	retryPause = 250 * time.Millisecond
	// beatsPerLease lets a few heartbeats be lost or late.
	beatsPerLease = 5
)

// WorkerConfig describes a worker.
type WorkerConfig struct {
	Link    *Link
	Machine Machine
	Games   engine.Games
	// Equip returns the runner, with Machine.Slots slots, for a server's policy, and Machine.Toolchains
	// under it. Its error ends the worker. A job whose result says what the runner lacks is left for another worker.
	Equip func(sandbox.Policy) (run runner.Runner, toolchains map[string]string, err error)
	Log   *slog.Logger
}

type worker struct {
	WorkerConfig
	id   string
	play map[string]string
	// scratch holds replays until they are sent.
	scratch string
	leaving atomic.Bool
	// session is nil until the queue has been reached.
	session atomic.Pointer[session]

	mu sync.Mutex
	// running has an entry for each job in hand.
	running map[*ticket]context.CancelFunc
}

// session is the connection to one run of the server.
type session struct {
	stream   string
	lease    time.Duration
	conn     *nats.Conn
	consumer jetstream.Consumer
	runner   runner.Runner
}

// Work takes jobs until drain ends, then finishes those in hand, unless ctx ends too. It outlasts
// any absence of the server, and returns a *RefusedError if the server will not have it.
func Work(ctx, drain context.Context, config WorkerConfig) (err error) {
	w := &worker{WorkerConfig: config, id: rand.Text(), running: map[*ticket]context.CancelFunc{}}
	if w.Log == nil {
		w.Log = slog.New(slog.DiscardHandler)
	}
	if w.play, err = playDigests(ctx, w.Games); err != nil {
		return err
	}
	if w.scratch, err = os.MkdirTemp("", "bout-worker-"); err != nil {
		return fmt.Errorf("%w; set TMPDIR to a folder that you can write", err)
	}
	defer os.RemoveAll(w.scratch)

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	defer context.AfterFunc(drain, func() { w.leaving.Store(true) })()
	var slots sync.WaitGroup
	for range w.Machine.Slots {
		slots.Go(func() { w.serveSlot(ctx) })
	}
	go func() {
		slots.Wait()
		stop()
	}()
	err = w.keepInTouch(ctx)
	stop()
	slots.Wait()
	if s := w.session.Load(); s != nil {
		s.conn.Close()
	}
	if err == nil {
		w.sayGoodbye(ctx)
	}
	return err
}

// keepInTouch sends heartbeats until ctx ends or the server refuses.
func (w *worker) keepInTouch(ctx context.Context) error {
	for complaint := "-"; ; {
		gap, err := w.beat(ctx)
		if _, refused := errors.AsType[*RefusedError](err); refused {
			return err
		}
		switch {
		case ctx.Err() != nil:
		case err != nil && err.Error() != complaint:
			complaint = err.Error()
			w.Log.Warn("cannot reach the server; trying again", "error", err)
		case err == nil && complaint != "":
			complaint = ""
			w.Log.Info("taking jobs", "server", w.Link.server.String(), "slots", w.Machine.Slots)
		}
		if !runner.Sleep(ctx, gap) {
			return nil
		}
	}
}

func (w *worker) heartbeat() *heartbeat {
	beat := &heartbeat{Protocol: protocolVersion, ID: w.id, Machine: w.Machine, Play: w.play, Leaving: w.leaving.Load()}
	if s := w.session.Load(); s != nil && s.conn.IsConnected() {
		beat.Stream = s.stream
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	for t := range maps.Keys(w.running) {
		beat.Running = append(beat.Running, t.ID)
	}
	return beat
}

// beat returns how long to wait before the next.
func (w *worker) beat(ctx context.Context) (time.Duration, error) {
	answer, err := w.Link.beat(ctx, w.heartbeat())
	if err != nil {
		return retryPause, err
	}
	w.mu.Lock()
	for t, abandon := range w.running {
		if slices.Contains(answer.Abandon, t.ID) {
			abandon()
		}
	}
	w.mu.Unlock()
	lease := time.Duration(answer.LeaseMs) * time.Millisecond
	if s := w.session.Load(); s == nil || s.stream != answer.Stream || s.conn.IsClosed() {
		next := &session{stream: answer.Stream, lease: lease}
		if next.runner, w.Machine.Toolchains, err = w.Equip(answer.Policy); err != nil {
			w.sayGoodbye(ctx)
			return 0, &RefusedError{Reason: err.Error()}
		}
		if err := w.join(ctx, next); err != nil {
			return retryPause, fmt.Errorf("join the queue: %w; a proxy in front of the server must pass WebSockets", err)
		}
		return 0, nil // Its slots count once the server hears that it has joined.
	}
	return lease / beatsPerLease, nil
}

func (w *worker) join(ctx context.Context, next *session) error {
	conn, err := w.Link.dial(next.lease)
	if err != nil {
		return err
	}
	next.conn = conn
	js, err := jetstream.New(conn)
	if err == nil {
		next.consumer, err = js.Consumer(ctx, next.stream, consumerName)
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

func (w *worker) sayGoodbye(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	beat := w.heartbeat()
	beat.Gone = true
	_, _ = w.Link.beat(ctx, beat)
}
