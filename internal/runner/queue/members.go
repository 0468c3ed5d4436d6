package queue

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/bout-arena/bout/internal/text/program"
)

const (
	maxWorkers = 1000
	maxSlots   = 1024
	// remembered is how long a worker that is silent or refused stays listed.
	remembered = 10 * time.Minute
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
	// Note says why it was refused, or last passed a job over or failed one.
	Note     string    `json:"note,omitempty"`
	Running  int       `json:"running"`
	Done     int       `json:"done"`
	LastSeen time.Time `json:"lastSeen"`
}

const notJoined = "has yet to reach the queue; if that lasts, see that any proxy passes WebSockets"

// greet takes a heartbeat. Its error is the reason for a refusal.
func (b *Broker) greet(beat *heartbeat) (*welcome, error) {
	refusal := b.objection(beat)
	b.mu.Lock()
	defer b.mu.Unlock()
	maps.DeleteFunc(b.workers, func(_ string, m *WorkerStatus) bool { return time.Since(m.LastSeen) > remembered })
	m, known := b.workers[beat.ID]
	if !known {
		if len(b.workers) >= maxWorkers {
			return nil, fmt.Errorf("the server already knows %d workers", maxWorkers)
		}
		m = new(WorkerStatus)
		b.workers[beat.ID] = m
		about := []any{"worker", beat.Machine.Name, "slots", beat.Machine.Slots}
		if refusal != nil {
			about = append(about, "refusal", refusal)
		}
		b.config.Log.Info("worker joins", about...)
	}
	m.Machine, m.State, m.Running, m.LastSeen = beat.Machine, Working, len(beat.Running), time.Now()
	switch {
	case refusal != nil:
		m.State, m.Note = Refused, refusal.Error()
		return nil, refusal
	case beat.Gone:
		delete(b.workers, beat.ID)
		b.config.Log.Info("worker has left", "worker", m.Name)
	case beat.Leaving:
		m.State = Leaving
	case beat.Stream != b.bus.name:
		m.State = Silent
		m.Note = cmp.Or(m.Note, notJoined)
	case m.Note == notJoined:
		m.Note = ""
	}
	abandon := slices.DeleteFunc(beat.Running, func(id string) bool { return b.waiting[id] != nil })
	return &welcome{Stream: b.bus.name, LeaseMs: b.config.Lease.Milliseconds(), Policy: b.config.Policy, Abandon: abandon}, nil
}

func (b *Broker) objection(beat *heartbeat) error {
	remedy := "; run the server's own " + program.Name() + " on it"
	if beat.Protocol != protocolVersion {
		return fmt.Errorf("it speaks version %d of the workers' protocol, and the server version %d%s", beat.Protocol, protocolVersion, remedy)
	}
	for _, game := range b.config.Games.Names() {
		if play, has := beat.Play[game]; !has {
			return fmt.Errorf("its bout does not have the game %s%s", game, remedy)
		} else if play != b.play[game] {
			return fmt.Errorf("it would play %s differently (%.60s) from the server (%s)%s", game, play, b.play[game], remedy)
		}
	}
	switch {
	case beat.Machine.Sandbox == "" && !b.config.AllowUnconfined:
		return errors.New("it has no sandbox, and this contest runs no pushed code without one; see: bout doctor")
	case beat.Machine.Slots < 1 || beat.Machine.Slots > maxSlots:
		return fmt.Errorf("it must run from 1 to %d jobs at once, not %d", maxSlots, beat.Machine.Slots)
	}
	return nil
}

func (b *Broker) stateOf(m *WorkerStatus) WorkerState {
	if m.State != Refused && time.Since(m.LastSeen) > b.config.Lease {
		return Silent
	}
	return m.State
}

// workerSlots is how many jobs the workers run at once.
func (b *Broker) workerSlots() (slots int) {
	for _, m := range b.workers {
		if b.stateOf(m) == Working {
			slots += m.Slots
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
	return slots + b.stuck()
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
	delivered, err := b.bus.delivered(ctx)
	if err != nil {
		return nil, err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	status, missing := &Status{Workers: []WorkerStatus{}}, map[string]bool{}
	for _, m := range b.workers {
		status.Workers = append(status.Workers, *m)
		status.Workers[len(status.Workers)-1].State = b.stateOf(m)
	}
	slices.SortFunc(status.Workers, func(a, b WorkerStatus) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), a.LastSeen.Compare(b.LastSeen))
	})
	for _, w := range b.waiting {
		served := b.canBeServed(w)
		if served && w.sequence != 0 && w.sequence <= delivered {
			status.Running++
			continue
		}
		status.Queued++
		status.OldestSeconds = max(status.OldestSeconds, time.Since(w.since).Seconds())
		for _, program := range w.lacking {
			missing[program] = missing[program] || !served
		}
	}
	maps.DeleteFunc(missing, func(_ string, unserved bool) bool { return !unserved })
	status.Missing = append([]string{}, slices.Sorted(maps.Keys(missing))...)
	return status, nil
}
