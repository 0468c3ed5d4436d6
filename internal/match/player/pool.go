package player

import (
	"slices"
	"sync"
	"time"

	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/sandbox"
)

// Pool keeps reusable bots running between matches. It is safe for concurrent use.
type Pool struct {
	size int

	mu sync.Mutex
	// idle is in order of last use.
	idle []idleProgram
}

type idleProgram struct {
	command sandbox.Command
	program *program
}

func (i idleProgram) runs(c sandbox.Command) bool {
	return c.Dir == i.command.Dir && slices.Equal(c.Argv, i.command.Argv) && slices.Equal(c.Env, i.command.Env)
}

// NewPool returns a pool that keeps at most size idle processes. The caller must Close it.
func NewPool(size int) *Pool { return &Pool{size: size} }

// take returns nil if no process of this command is idle.
func (p *Pool) take(command sandbox.Command) *program {
	if p == nil {
		return nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	for i, idle := range slices.Backward(p.idle) {
		if idle.runs(command) {
			p.idle = slices.Delete(p.idle, i, i+1)
			return idle.program
		}
	}
	return nil
}

// Holds reports whether a process of this command is idle. p may be nil.
func (p *Pool) Holds(command sandbox.Command) bool {
	if p == nil {
		return false
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.ContainsFunc(p.idle, func(idle idleProgram) bool { return idle.runs(command) })
}

// Retire ends an idle process of this command, if there is one. p may be nil.
func (p *Pool) Retire(command sandbox.Command) {
	if idle := p.take(command); idle != nil {
		retire(idle, gracePeriod)
	}
}

func (p *Pool) put(command sandbox.Command, used *program) {
	p.mu.Lock()
	p.idle = append(p.idle, idleProgram{command, used})
	var oldest *program
	if len(p.idle) > p.size {
		oldest = p.idle[0].program
		p.idle = slices.Delete(p.idle, 0, 1)
	}
	p.mu.Unlock()
	if oldest != nil {
		retire(oldest, gracePeriod)
	}
}

// Close ends the idle bots. After a run that was not interrupted, they get the grace period to exit.
func (p *Pool) Close(interrupted bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	timeout := gracePeriod
	if interrupted {
		timeout = 0
	}
	var retiring sync.WaitGroup
	for _, idle := range p.idle {
		retiring.Go(func() { retire(idle.program, timeout) })
	}
	retiring.Wait()
	p.idle = nil
}

func retire(p *program, timeout time.Duration) {
	p.shutDown(new(match.Turn), time.Now().Add(timeout))
	p.close()
}
