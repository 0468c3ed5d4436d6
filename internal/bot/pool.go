package bot

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/bout-arena/bout/internal/bot/language"
	"github.com/bout-arena/bout/internal/bot/workspace"
	"github.com/bout-arena/bout/internal/match/player"
	"github.com/bout-arena/bout/internal/sandbox"
	"github.com/bout-arena/bout/internal/text/plain"
)

// Bounds on the copies that wait for another match. As many as there may be idle processes are exempt from the first two.
const (
	maxIdleCopies = 512
	maxIdleBytes  = 2 << 30
	maxIdleTime   = 10 * time.Minute
)

// Pool keeps what a match leaves for the next: the processes of reusable bots, and copies of bots' files.
// It is safe for concurrent use.
type Pool struct {
	// processes is nil if none is reused.
	processes *player.Pool
	minIdle   int

	mu sync.Mutex
	// idle is in order of last use.
	idle      []*botCopy
	idleBytes int64
}

// botCopy is a built bot's files, for one seat at a time.
type botCopy struct {
	*workspace.Copy
	bot *Bot
	// command starts the bot in the copy.
	command sandbox.Command
	// used is when its last match ended, and zero before its first.
	used time.Time
}

// NewPool returns a pool that keeps at most this many idle processes. The caller must Close it.
func NewPool(processes int) *Pool {
	p := &Pool{minIdle: processes}
	if processes > 0 {
		p.processes = player.NewPool(processes)
	}
	return p
}

// take returns an idle copy of a bot, or a new one.
func (p *Pool) take(b *Bot) (*botCopy, error) {
	p.mu.Lock()
	for i, c := range slices.Backward(p.idle) {
		if c.bot == b {
			p.idle, p.idleBytes = slices.Delete(p.idle, i, i+1), p.idleBytes-c.Size()
			p.mu.Unlock()
			return c, nil
		}
	}
	p.mu.Unlock()
	files, err := workspace.New(b.top, b.source.environmentLinks())
	if err != nil {
		return nil, err
	}
	move := func(words []string) (moved []string) {
		for _, word := range words {
			moved = append(moved, strings.ReplaceAll(word, b.top, files.Dir))
		}
		return moved
	}
	command := b.Command
	command.Argv, command.Env, command.Dir = move(command.Argv), move(command.Env), strings.Replace(command.Dir, b.top, files.Dir, 1)
	return &botCopy{Copy: files, bot: b, command: command}, nil
}

func (p *Pool) put(c *botCopy) {
	c.used = time.Now()
	p.mu.Lock()
	p.idle, p.idleBytes = append(p.idle, c), p.idleBytes+c.Size()
	var stale []*botCopy
	for len(p.idle) > 1 {
		oldest, crowded := p.idle[0], len(p.idle) > maxIdleCopies || p.idleBytes > maxIdleBytes
		if c.used.Sub(oldest.used) < maxIdleTime && (!crowded || len(p.idle) <= p.minIdle) {
			break
		}
		stale, p.idle, p.idleBytes = append(stale, oldest), p.idle[1:], p.idleBytes-oldest.Size()
	}
	p.mu.Unlock()
	for _, c := range stale {
		p.discard(c)
	}
}

// restore undoes what the bot has written, having ended the process that may be writing still.
func (p *Pool) restore(c *botCopy) error {
	p.processes.Retire(c.command)
	undone, err := c.Restore()
	if b := c.bot; len(undone) > 0 && !b.writes.Swap(true) && !b.source.untrusted {
		for i, name := range undone {
			undone[i] = b.source.shownName(name)
		}
		fmt.Fprintln(b.progress, plain.Line(fmt.Sprintf(
			"note: bot %s wrote %s in a copy of its folder, which is reset after each match; to keep a file, write a new one by an absolute path", b.Name, language.JoinNames(undone))))
	}
	return err
}

func (p *Pool) discard(c *botCopy) {
	if p.processes.Retire(c.command); !c.bot.writes.Load() && c.Changed() {
		_ = p.restore(c) // It is only to tell the user.
	}
	c.Close()
}

// Close ends the idle bots, and deletes their copies. After a run that was not interrupted, they get a moment to exit.
func (p *Pool) Close(interrupted bool) {
	if p.processes != nil {
		p.processes.Close(interrupted)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, c := range p.idle {
		p.discard(c)
	}
	p.idle, p.idleBytes = nil, 0
}
