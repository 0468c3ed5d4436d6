package referee

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/sandbox"
)

// ErrClosed is the failure of a request to a game that has been closed.
var ErrClosed = errors.New("the game's referee has been stopped")

// pool holds a game's referees. Each match gets one to itself, so that a crash fails no other, until
// there are as many as its size. Beyond that they are shared, as by a learner's many matches.
type pool struct {
	game    string
	command func() (sandbox.Command, error)
	// setting may be nil.
	setting func() string
	timeout time.Duration
	log     io.Writer
	// size is the most processes that run at once.
	size int

	mu        sync.Mutex
	processes []*process
	// retired were started under a setting before current, and only finish what they hold.
	retired []*process
	current string
	lastID  int64
	closed  bool
}

func defaultPoolSize() int { return 2 * max(2, runtime.GOMAXPROCS(0)) }

// handle is a state, house bot or encoder within a referee.
type handle struct {
	process *process
	id      int64
	// closed is guarded by the pool's mutex.
	closed bool
}

// open returns a new handle, in the same process as near unless that is nil.
func (p *pool) open(near *handle) *handle {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.lastID++
	h := &handle{id: p.lastID}
	if near != nil {
		h.process = near.process
	} else {
		p.followSetting()
		h.process = p.leastBusy()
	}
	h.process.handles++
	return h
}

func (p *pool) followSetting() {
	if p.setting == nil {
		return
	}
	if now := p.setting(); now != p.current {
		p.current, p.retired, p.processes = now, append(p.retired, p.processes...), nil
	}
	p.retired = slices.DeleteFunc(p.retired, func(old *process) bool {
		if old.handles == 0 && old.child != nil {
			old.child.Close()
		}
		return old.handles == 0
	})
}

func (p *pool) leastBusy() *process {
	var best *process
	for _, candidate := range slices.Clone(p.processes) {
		if candidate.handles == 0 && candidate.hasExited() {
			// It died between matches, which need cost none of them.
			p.processes = slices.DeleteFunc(p.processes, func(other *process) bool { return other == candidate })
			candidate.child.Close()
		} else if best == nil || candidate.handles < best.handles {
			best = candidate
		}
	}
	if best == nil || best.handles > 0 && len(p.processes) < p.size {
		best = &process{pool: p}
		p.processes = append(p.processes, best)
	}
	return best
}

func (p *process) hasExited() bool {
	if p.child == nil {
		return false
	}
	select {
	case <-p.child.Done():
		return true
	default:
		return false
	}
}

// close never waits: the referee is told before its next request.
func (h *handle) close() {
	p := h.process
	p.pool.mu.Lock()
	defer p.pool.mu.Unlock()
	if !h.closed {
		h.closed, p.handles, p.dropped = true, p.handles-1, append(p.dropped, h.id)
	}
}

func (h *handle) isClosed() bool {
	h.process.pool.mu.Lock()
	defer h.process.pool.mu.Unlock()
	return h.closed
}

// call sends a request about the handle. Only one that allows it may be refused.
func (h *handle) call(r *request) (*reply, error) {
	if h.isClosed() {
		return nil, fmt.Errorf("%q was asked of a state that is closed", r.Type)
	}
	r.ID = h.id
	answer, err := h.process.call(r)
	if err == nil && answer.Refused != nil && !r.refusable {
		return nil, h.process.pool.bug(r.Type, "refused, which it may not", *answer.Refused)
	}
	return answer, err
}

// must is call for the methods that can fail only by panicking.
func (h *handle) must(r *request) *reply {
	answer, err := h.call(r)
	if err != nil {
		engine.Fail(err)
	}
	return answer
}

func (p *pool) takeDropped(from *process) (ids []int64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	ids, from.dropped = from.dropped, nil
	return ids
}

func (p *pool) launch(target *process) (*sandbox.Process, error) {
	if p.isClosed() {
		return nil, ErrClosed
	}
	command, err := p.command()
	var child *sandbox.Process
	if err == nil {
		child, err = sandbox.Start(command)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot start the referee of %s: %w", p.game, err)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if target.child = child; p.closed {
		return nil, ErrClosed
	}
	return child, nil
}

// remove keeps later matches from a process, and returns its child if it has one.
func (p *pool) remove(target *process) *sandbox.Process {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.processes = slices.DeleteFunc(p.processes, func(other *process) bool { return other == target })
	return target.child
}

func (p *pool) isClosed() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.closed
}

func (p *pool) Check() error {
	h := p.open(nil)
	defer func() {
		// The referee never heard of it, so there is nothing to drop.
		p.mu.Lock()
		defer p.mu.Unlock()
		h.process.handles--
	}()
	_, err := h.process.call(nil)
	return err
}

func (p *pool) Close() {
	p.mu.Lock()
	p.closed = true
	running := map[*process]*sandbox.Process{}
	for _, target := range slices.Concat(p.processes, p.retired) {
		running[target] = target.child
	}
	p.mu.Unlock()
	maps.DeleteFunc(running, func(_ *process, child *sandbox.Process) bool { return child == nil })
	var stopping sync.WaitGroup
	for target, child := range running {
		stopping.Go(func() { target.stop(child) })
	}
	stopping.Wait()
}
