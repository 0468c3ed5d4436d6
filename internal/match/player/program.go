package player

import (
	"context"
	"errors"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/sandbox"
)

// gracePeriod is the time that a bot has after the end of a match, to save its files and exit.
const gracePeriod = 2 * time.Second

// botEnv keeps what a Python bot prints from sitting in a buffer, its folder free of caches, and
// its sets in the same order on every run.
func botEnv(confined bool) []string {
	env := []string{"PYTHONUNBUFFERED=1", "PYTHONDONTWRITEBYTECODE=1", "PYTHONUTF8=1"}
	// A confined bot does not inherit the user's choice.
	if confined || os.Getenv("PYTHONHASHSEED") == "" {
		env = append(env, "PYTHONHASHSEED=0")
	}
	return env
}

// program is a bot's process, with its log and the connection to it.
type program struct {
	process *sandbox.Process
	// conn is nil until a TCP bot has connected.
	conn *conn
	log  botLog
	// hasPlayed is true once it has answered a step, and so is known to flush.
	hasPlayed bool

	stderr stderrReader
	// drained is closed when standard error has ended.
	drained chan struct{}
	// unwatch detaches the program from the context of its match.
	unwatch func() bool
	closing sync.Once
}

// launch starts a bot. If it cannot be run at all, the error is a fault.
func launch(ctx context.Context, command sandbox.Command, seat match.Seat, turn *match.Turn) (*program, error) {
	command.Env = slices.Concat(botEnv(command.Confine != nil), command.Env)
	process, err := sandbox.Start(command)
	if cause, ok := errors.AsType[*sandbox.ExecError](err); ok {
		return nil, &match.Fault{Status: match.FailedToStart, Reason: execReason(cause)}
	} else if err != nil {
		return nil, err
	}
	p := &program{process: process, drained: make(chan struct{})}
	if !command.MergeOutput {
		p.conn = &conn{r: process.Stdout, w: process.Stdin, log: &p.log}
	}
	p.join(ctx, seat, turn)
	p.stderr.init(process.Stderr, p.logStderr)
	go func() {
		defer close(p.drained)
		p.stderr.drain()
	}()
	return p, nil
}

// join readies the program for a match.
func (p *program) join(ctx context.Context, seat match.Seat, turn *match.Turn) {
	p.log.reset(turn.Watched, seat.Echo)
	p.unwatch = context.AfterFunc(ctx, p.close)
}

func (p *program) logStderr(text []byte) {
	p.log.write(text)
	if p.log.count(len(text)) != nil {
		p.process.Kill()
	}
}

// resume ends a confined bot's pause. Its clock starts at the time returned, so that it is not charged for that.
func (p *program) resume() time.Time {
	p.process.Resume()
	return time.Now()
}

// finishTurn gives the turn its time, and the log that was written before the reply. A confined bot
// is then paused, so that it cannot slow its opponent.
func (p *program) finishTurn(turn *match.Turn) {
	turn.Took = p.conn.took()
	p.hasPlayed = p.hasPlayed || turn.Step != match.BeforeFirstStep
	p.process.Pause()
	if turn.Watched {
		p.stderr.catchUp()
		turn.Log = p.log.take(turn.Log)
	}
}

// shutDown closes the bot's input, lets it exit by itself until the deadline, and collects the rest of its log.
func (p *program) shutDown(turn *match.Turn, deadline time.Time) {
	_ = p.conn.w.Close()
	if !p.conn.socket {
		p.conn.until(deadline)
		for line, err := p.conn.ReadLine(); err == nil; line, err = p.conn.ReadLine() {
			p.log.writeLine(line)
		}
	}
	p.goneWithin(time.Until(deadline))
	p.stop()
	turn.Log = p.log.take(turn.Log)
}

func (p *program) goneWithin(d time.Duration) bool {
	timer := time.NewTimer(d)
	defer timer.Stop()
	select {
	case <-p.process.Done():
		return true
	case <-timer.C:
		return false
	}
}

// stop kills the tree and waits for the rest of its log.
func (p *program) stop() {
	p.process.Kill()
	<-p.process.Done()
	// Where a detached child can outlive the tree, it must not keep us waiting.
	_ = p.process.Stderr.SetReadDeadline(time.Now().Add(time.Second))
	<-p.drained
}

// close may be called from any goroutine, and makes every blocked call return.
func (p *program) close() {
	p.closing.Do(func() {
		p.process.Close()
		<-p.drained
	})
}

// release is close for the program's owner. It accepts a program that never started.
func (p *program) release() {
	if p != nil {
		p.unwatch()
		p.close()
	}
}
