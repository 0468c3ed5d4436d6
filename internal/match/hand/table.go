// Package hand seats people in a match. A [Table] gives the match a player for each of them, and
// gives each of them the seat's views, takes their orders, asks house bots for them, and undoes steps.
// It knows nothing of browsers.
package hand

import (
	"bytes"
	"errors"
	"slices"
	"sync"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/replay"
)

// ErrUndone voids an attempt at a match in which steps have been taken back. The remedy is to play it
// again from what [Table.Begin] returns.
var ErrUndone = errors.New("steps were undone")

// Config is a match in which some seats are people's.
type Config struct {
	Rules *engine.Rules
	Seed  int64
	Clock game.Clock
	Names []string
	// Seats lists the people's seats.
	Seats []int
	// Prefix is as in match.Config. It cannot be undone.
	Prefix [][][]byte
}

// Table follows a match on a replica of its state, so that people are served at any time, whichever
// seat the match is waiting for.
type Table struct {
	Config
	// People is in the order of Seats.
	People []*Person

	mu      sync.Mutex
	replica *replica
	// history holds the actions played, by step and seat. Its items never change.
	history [][][]byte
	// undos counts the times that history was cut, and undone is true if the match has yet to learn of it.
	undos  int
	undone bool
	// undoTo is the step to which someone has asked to go back.
	undoTo int
	// leaving is true once the people have gone, and leftAt lists the steps at which they then forfeited.
	leaving bool
	leftAt  []int
	// forfeits holds, by seat, the status of a bot that has forfeited in this attempt.
	forfeits []match.Status
	// version counts changes, and changed is closed at the next.
	version int
	changed chan struct{}

	recorder *replay.Recorder
	// ended is true from the match's last frame.
	ended   bool
	result  *match.Result
	replay  []byte
	failure string
}

// NewTable seats the people. The caller plays the match, and then calls Finish.
func NewTable(config Config) (*Table, error) {
	t := &Table{Config: config, changed: make(chan struct{}), forfeits: make([]match.Status, len(config.Names))}
	for _, seat := range config.Seats {
		t.People = append(t.People, &Person{Table: t, Seat: seat, advisers: map[string]*adviser{}})
	}
	return t, t.restore(config.Prefix)
}

// restore makes these the steps played, and forgets all orders.
func (t *Table) restore(history [][][]byte) (err error) {
	defer engine.Recover(&err)
	if t.replica, err = newReplica(&t.Config); err != nil {
		return err
	}
	t.history = nil
	for _, p := range t.People {
		p.reset(len(history))
		if err := p.look(nil); err != nil {
			return err
		}
	}
	for _, actions := range history {
		if err := t.advance(actions); err != nil {
			return err
		}
	}
	return nil
}

func (t *Table) advance(actions [][]byte) error {
	events, err := t.replica.step(actions)
	if err != nil {
		return err
	}
	t.history = append(t.history, actions)
	for _, p := range t.People {
		p.order, p.wantsUndo = nil, false
		if err := p.look(events); err != nil {
			return err
		}
	}
	return nil
}

func (t *Table) notify() {
	t.version++
	close(t.changed)
	t.changed = make(chan struct{})
}

// Begin starts an attempt at the match, and returns its prefix: all that has been played so far.
func (t *Table) Begin() (prefix [][][]byte, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.closeRecorder()
	t.undone = false
	clear(t.forfeits)
	t.recorder, err = replay.NewRecorder()
	return slices.Clone(t.history), err
}

func (t *Table) closeRecorder() {
	if t.recorder != nil {
		t.recorder.Close()
		t.recorder = nil
	}
}

// Watch is the match.Watcher of each attempt.
func (t *Table) Watch(frame *match.Frame) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.undone {
		return ErrUndone
	}
	defer t.notify()
	t.ended = frame.Type == match.EndFrame
	actions := make([][]byte, len(t.Names))
	for _, d := range frame.Seats {
		if actions[d.Seat] = bytes.Clone(d.Action); d.Forfeit != nil {
			t.forfeits[d.Seat] = d.Forfeit.Status
		}
	}
	// The table has had the steps of the prefix, and a frame without a position was not played.
	if frame.Step == len(t.history) && frame.State != nil {
		if err := t.advance(actions); err != nil {
			return err
		}
	}
	return t.recorder.Watch(frame)
}

// Leave makes each person forfeit when next asked, so that the match ends and can be saved. It does
// nothing, and returns false, if they have given no order.
func (t *Table) Leave() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.leaving = slices.ContainsFunc(t.People, func(p *Person) bool { return len(p.decisions) > 0 })
	t.notify()
	return t.leaving
}

// LeftAt returns the step at which a person first forfeited by leaving, if any has.
func (t *Table) LeftAt() (step int, left bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.leftAt) == 0 {
		return 0, false
	}
	return t.leftAt[0], true
}

// Finish ends the match with its result, or if that is nil with the error that stopped it.
func (t *Table) Finish(result *match.Result, cause error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	defer t.notify()
	defer t.closeRecorder()
	var packed bytes.Buffer
	if t.ended = true; result != nil {
		cause = t.recorder.Pack(&packed, result)
	}
	if cause != nil {
		t.failure = cause.Error()
		return
	}
	t.result, t.replay = result, packed.Bytes()
}

// Replay returns the bytes of the match's replay file, or nil until the match has ended.
func (t *Table) Replay() []byte {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.replay
}

// undoIfAgreed goes back once every person wants to, to the last order of whoever asked first.
func (t *Table) undoIfAgreed() error {
	if slices.ContainsFunc(t.People, func(p *Person) bool { return !p.wantsUndo }) {
		return nil
	}
	t.undos, t.undone = t.undos+1, true
	return t.restore(t.history[:t.undoTo])
}
