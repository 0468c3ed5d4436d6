package player

import (
	"bytes"
	"time"

	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/protocol"
)

// request is a message on its way to being answered.
type request struct {
	// message is nil between steps.
	message []byte
	// began is zero until the bot's clock runs.
	began   time.Time
	written int
	// heard is true if something has come since.
	heard bool
	// action is that of a usual reply, and a part of the connection's buffer.
	action []byte
}

// Prepare implements match.Prompt. A confined bot costs far more to pause than to wait for, and an
// echo may block.
func (p *process) Prepare(turn *match.Turn) bool {
	c := p.program.conn
	if p.program.pipes == nil || p.messages.Seat.Echo != nil || len(c.pending()) > 0 || c.readErr != nil || turn.Time < shortestPromptStep {
		return false
	}
	message, err := p.messages.Step(&turn.Turn)
	p.request = request{message: message}
	return err == nil
}

// shortestPromptStep is longer than the referee waits by itself, so that only Act has a deadline to keep.
const shortestPromptStep = 2 * time.Millisecond

// Send implements match.Prompt.
func (p *process) Send() (descriptor int, ok bool) {
	r := &p.request
	r.began = p.program.wake()
	r.written = p.program.pipes.write(r.message)
	return p.program.pipes.descriptor, r.written == len(r.message)
}

// Receive implements match.Prompt. It does little, since the other seats' clocks may be running.
func (p *process) Receive(turn *match.Turn) match.Reception {
	r, c := &p.request, p.program.conn
	n, silent := p.program.pipes.read(c.room())
	if silent {
		return match.Silent
	}
	took := time.Since(r.began)
	c.received(n)
	r.heard = n > 0
	line, isWhole := bytes.CutSuffix(c.pending(), newline)
	if !isWhole || c.readErr != nil || len(line) > longestPromptReply || bytes.IndexByte(line, '\n') >= 0 {
		return match.Unusual
	}
	action, ok := protocol.ReadUsual(line, turn.Step)
	if !ok {
		return match.Unusual
	}
	c.next += n
	r.action = action
	p.program.finishTurn(turn, took)
	return match.Answered
}

// longestPromptReply takes some tens of microseconds to check.
const longestPromptReply = 16 << 10

// Take implements match.Prompt.
func (p *process) Take(turn *match.Turn) {
	takeReply(p.messages.Seat, turn, protocol.Reply{Kind: protocol.Answer, Action: p.request.action})
	p.request = request{}
}
