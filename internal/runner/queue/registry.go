package queue

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/bout-arena/bout/internal/text/clip"
	"github.com/bout-arena/bout/internal/text/plain"
	"github.com/bout-arena/bout/internal/text/program"
)

const (
	maxWorkers = 1000
	maxSlots   = 1024
	// workerRetention is how long a worker that is silent or refused stays listed.
	workerRetention = 10 * time.Minute
)

// WorkerState says whether a worker takes jobs.
type WorkerState string

// The states of a worker.
const (
	Working WorkerState = "working"
	Leaving WorkerState = "leaving"
	Silent  WorkerState = "silent"
	Refused WorkerState = "refused"
)

// WorkerStatus is what the server knows of one worker.
type WorkerStatus struct {
	Machine
	State WorkerState `json:"state"`
	// Note says why it was refused, or why it last skipped or failed a job.
	Note     string    `json:"note,omitempty"`
	Running  int       `json:"running"`
	Done     int       `json:"done"`
	LastSeen time.Time `json:"lastSeen"`
}

const notJoined = "has yet to reach the queue; if that lasts, see that any proxy passes WebSockets"

const unableNote = "cannot follow the new sandbox settings, and waits until it can: "

// handleHeartbeat records a heartbeat, and answers it. Its error is the reason for refusing the worker.
func (b *Broker) handleHeartbeat(beat *heartbeat) (*heartbeatReply, error) {
	refusal := b.checkWorker(beat)
	b.mu.Lock()
	defer b.mu.Unlock()
	maps.DeleteFunc(b.workers, func(_ string, worker *WorkerStatus) bool { return time.Since(worker.LastSeen) > workerRetention })
	worker, known := b.workers[beat.ID]
	if !known {
		if len(b.workers) >= maxWorkers {
			return nil, fmt.Errorf("the server already knows %d workers", maxWorkers)
		}
		worker = new(WorkerStatus)
		b.workers[beat.ID] = worker
		attrs := []any{"worker", beat.Machine.Name, "slots", beat.Machine.Slots}
		if refusal != nil {
			attrs = append(attrs, "refusal", refusal)
		}
		b.config.Log.Info("worker joins", attrs...)
	}
	worker.Machine, worker.State, worker.Running, worker.LastSeen = beat.Machine, Working, len(beat.Running), time.Now()
	switch {
	case refusal != nil:
		worker.State, worker.Note = Refused, refusal.Error()
		return nil, refusal
	case beat.Gone:
		delete(b.workers, beat.ID)
		b.config.Log.Info("worker has left", "worker", worker.Name)
	case beat.Leaving:
		worker.State = Leaving
	case beat.Problem != "":
		worker.State, worker.Note = Silent, unableNote+plain.Shorten(beat.Problem, 1000)
	case beat.Stream != b.nats.name:
		worker.State = Silent
		worker.Note = cmp.Or(worker.Note, notJoined)
	case worker.Note == notJoined, strings.HasPrefix(worker.Note, unableNote):
		worker.Note = ""
	}
	abandon := slices.DeleteFunc(beat.Running, func(id string) bool { return b.pending[id] != nil })
	return &heartbeatReply{Stream: b.nats.name, LeaseMs: b.config.Lease.Milliseconds(), Policy: b.config.Policy, Seats: b.config.Seats, Game: b.offer(), Abandon: abandon}, nil
}

// checkWorker returns why a worker cannot be accepted, or nil.
func (b *Broker) checkWorker(beat *heartbeat) error {
	remedy := "; run the server's own " + program.Name() + " on it"
	if beat.Protocol != protocolVersion {
		return fmt.Errorf("it speaks version %d of the workers' protocol, and the server version %d%s", beat.Protocol, protocolVersion, remedy)
	}
	for _, game := range b.config.Games.Names() {
		if digest, has := beat.Digests[game]; !has {
			return fmt.Errorf("its bout does not have the game %s%s", game, remedy)
		} else if digest != b.digests[game] {
			return fmt.Errorf("it would play %s differently (%.60s) from the server (%s)%s", game, digest, b.digests[game], remedy)
		}
	}
	switch {
	case beat.Unfit != "":
		return errors.New(clip.Error(beat.Unfit))
	case beat.Machine.Sandbox == "" && !b.config.AllowUnconfined:
		return errors.New("it has no sandbox, and this contest runs no pushed code without one; see: " + program.Command("doctor"))
	case beat.Machine.Slots < 1 || beat.Machine.Slots > maxSlots:
		return fmt.Errorf("it must run from 1 to %d jobs at once, not %d", maxSlots, beat.Machine.Slots)
	}
	return nil
}

func (b *Broker) stateOf(worker *WorkerStatus) WorkerState {
	if worker.State != Refused && time.Since(worker.LastSeen) > b.config.Lease {
		return Silent
	}
	return worker.State
}

// workerSlots is how many jobs the workers run at once.
func (b *Broker) workerSlots() (slots int) {
	for _, worker := range b.workers {
		if b.stateOf(worker) == Working {
			slots += worker.Slots
		}
	}
	return slots
}

// Slots is how many calls of Run keep every worker busy. Jobs that no worker can do take up no slot.
func (b *Broker) Slots() int {
	b.mu.Lock()
	defer b.mu.Unlock()
	slots := b.workerSlots()
	if slots == 0 {
		return 0
	}
	return slots + b.countUnschedulable()
}

// Status is the state of the queue and its workers.
type Status struct {
	Workers []WorkerStatus `json:"workers"`
	// Queued jobs have not been taken, and the oldest has waited OldestSeconds. Running ones have.
	Queued        int     `json:"queued"`
	Running       int     `json:"running"`
	OldestSeconds float64 `json:"oldestSeconds"`
	// Missing lists the programs that jobs wait for and no worker has.
	Missing []string `json:"missing"`
}

// Status describes the queue now.
func (b *Broker) Status(ctx context.Context) (*Status, error) {
	delivered, err := b.nats.delivered(ctx)
	if err != nil {
		return nil, err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	status, missing := &Status{Workers: []WorkerStatus{}}, map[string]bool{}
	for _, worker := range b.workers {
		status.Workers = append(status.Workers, *worker)
		status.Workers[len(status.Workers)-1].State = b.stateOf(worker)
	}
	slices.SortFunc(status.Workers, func(a, b WorkerStatus) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), a.LastSeen.Compare(b.LastSeen))
	})
	for _, p := range b.pending {
		schedulable := b.schedulable(p)
		if schedulable && p.sequence != 0 && p.sequence <= delivered[subjectOf(&p.job)] {
			status.Running++
			continue
		}
		status.Queued++
		status.OldestSeconds = max(status.OldestSeconds, time.Since(p.since).Seconds())
		for _, program := range p.lacking {
			if !schedulable {
				missing[program] = true
			}
		}
	}
	status.Missing = append([]string{}, slices.Sorted(maps.Keys(missing))...)
	return status, nil
}
