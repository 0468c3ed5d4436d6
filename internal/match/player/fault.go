package player

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"syscall"
	"time"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/sandbox"
	"github.com/bout-arena/bout/internal/text/plain"
)

const (
	// exitTimeout is how long to wait for the exit status of a bot whose pipe has closed.
	exitTimeout = time.Second
	// maxReasonLength bounds what a legacy adapter says.
	maxReasonLength = 300
)

var errNoConnection = errors.New("it never connected")

// forfeit ends a program that failed its turn with err, and works out why it did. The result is a
// [match.Fault], unless the machine is to blame.
func (p *program) forfeit(turn *match.Turn, err error) error {
	fault := p.diagnose(turn, err)
	p.stop()
	if err := p.process.Exit().Err; err != nil {
		return err
	}
	// Whatever the symptom was, a limit of the sandbox is the cause.
	if reason := p.process.Exit().OverLimit; reason != "" {
		fault = &match.Fault{Status: match.OverLimit, Reason: reason}
	}
	if turn.Step == match.BeforeFirstStep && fault.Status != match.OverLimit {
		fault.Status = match.FailedToStart
	}
	if c := p.conn; c != nil && !c.socket && len(c.pending()) > 0 {
		p.log.writeLine(c.pending()[:min(len(c.pending()), tailBytes/2)])
	}
	turn.Log = p.log.take(turn.Log)
	fault.LogTail = p.log.tail()
	if fault.Status != match.OverLimit {
		fault.LastLine = lastLine(fault.LogTail)
		if isLate(err) {
			fault.Reason += replyHint(fault.LastLine)
		}
	}
	return fault
}

func isLate(err error) bool {
	return errors.Is(err, errTimeout) || errors.Is(err, errNotReading) || errors.Is(err, errNoConnection)
}

func (p *program) diagnose(turn *match.Turn, err error) *match.Fault {
	if p.log.count(0) != nil {
		err = errTooMuchOutput
	}
	said := plain.Shorten(err.Error(), maxReasonLength)
	// An error that a legacy adapter has wrapped says where in its protocol the bot failed.
	detail := ""
	if errors.Unwrap(err) != nil {
		detail = " (" + said + ")"
	}
	switch {
	case errors.Is(err, game.ErrOverLimit):
		return &match.Fault{Status: match.OverLimit, Reason: said}
	case isLate(err):
		return &match.Fault{Status: match.Timeout, Reason: p.lateReason(turn, err) + detail + p.flushHint(err)}
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, errInputClosed):
		return &match.Fault{Status: match.Crashed, Reason: p.goneReason(turn, err) + detail}
	}
	return &match.Fault{Status: match.Crashed, Reason: "broke the protocol", Quotes: match.Quotes{Detail: said}}
}

func (p *program) lateReason(turn *match.Turn, err error) string {
	allowed := turn.Time.Round(time.Millisecond)
	if errors.Is(err, errNoConnection) {
		return fmt.Sprintf("did not connect to its port within %v", allowed)
	}
	reason := fmt.Sprintf("ran out of time: no reply within %v", allowed)
	if turn.Step == match.BeforeFirstStep {
		reason = fmt.Sprintf("was not ready within %v", allowed)
	}
	switch c := p.conn; {
	case errors.Is(err, errNotReading), !c.socket && sandbox.Unread(c.w) > 0:
		return reason + ", and it is not reading its input"
	case !c.socket && len(bytes.TrimSpace(c.pending())) > 0:
		return reason + ", and its last output does not end in a newline"
	}
	return reason
}

// flushHint recognises a bot that took its first messages in, and then put nothing out.
func (p *program) flushHint(err error) string {
	c := p.conn
	if !errors.Is(err, errTimeout) || p.hasPlayed || c == nil || c.received || !c.socket && sandbox.Unread(c.w) > 0 {
		return ""
	}
	return "; if it did write a reply, it forgot to flush its output"
}

func (p *program) goneReason(turn *match.Turn, err error) string {
	when := " without replying"
	if p.conn == nil {
		when = " before it connected"
	} else if turn.Step == match.BeforeFirstStep {
		when = " before it was ready"
	}
	switch {
	case p.goneWithin(exitTimeout):
		return p.process.Exit().String() + when
	case p.conn != nil && p.conn.socket:
		return "closed its connection" + when
	case errors.Is(err, errInputClosed):
		return "closed its standard input" + when
	}
	return "closed its standard output" + when
}

// replyHint recognises a last line that was meant as a reply.
func replyHint(line string) string {
	switch {
	case strings.Contains(line, `'action':`), strings.Contains(line, `'ready':`):
		return "; it printed a Python dict, which is not JSON: use json.dumps"
	case line == "}":
		return "; a reply must be on one line, so do not indent its JSON"
	}
	return ""
}

func execReason(err *sandbox.ExecError) string {
	reason := "could not be started: " + err.Error()
	switch {
	case errors.Is(err, fs.ErrPermission):
		return fmt.Sprintf("%s; try: chmod +x %q", reason, err.Path)
	case errors.Is(err, syscall.ENOEXEC):
		return reason + "; a script needs a first line such as #!/bin/sh, and a program must be built for this machine"
	case errors.Is(err, fs.ErrNotExist):
		return reason + "; if it is a script, check the program that its #! line names"
	}
	return reason
}
