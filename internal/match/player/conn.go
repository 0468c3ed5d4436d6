package player

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/sandbox"
)

const (
	// maxLine bounds a line of a bot's output, without its line end.
	maxLine = 1 << 20
	// smallMessage fits in an empty pipe on every system, so writing one never waits for a sound bot.
	smallMessage = 8 << 10
	// maxReadAhead bounds the output that is held while a long message is being written.
	maxReadAhead = 8 << 20
	// readSize is the least room that a read is given.
	readSize = 32 << 10
	// pollTimeout is the wait for input that is either there already or not coming.
	pollTimeout = 2 * time.Millisecond
)

var (
	errLineTooLong = fmt.Errorf("wrote a line of more than %d MiB, which is %w", maxLine>>20, game.ErrOverLimit)
	errTimeout     = errors.New("time ran out")
	errNotReading  = errors.New("its input is full")
	errInputClosed = errors.New("its input is closed")
)

// conn is a game.Conn on a pair of pipes or a socket.
type conn struct {
	r   sandbox.Reader
	w   sandbox.Writer
	log *botLog
	// socket is true for TCP.
	socket bool

	// buffer[next:] has been received but not consumed.
	buffer []byte
	next   int
	// readErr ends the input, once the buffer is consumed.
	readErr  error
	deadline time.Time
	overdue  bool
	clock    turnClock
	// received is true once something has arrived in this wait.
	received bool
	// pipeSize is the longest message that the pipe has been asked to hold.
	pipeSize int
}

// allow starts a wait that may last d.
func (c *conn) allow(d time.Duration) { c.until(time.Now().Add(d)) }

func (c *conn) until(deadline time.Time) {
	c.deadline, c.overdue, c.received, c.clock.maxRefund = deadline, false, false, c.clock.refund
	_ = c.r.SetReadDeadline(deadline)
}

func (c *conn) pending() []byte { return c.buffer[c.next:] }

// receive reads once into the buffer. It returns only a timeout: other errors wait in readErr.
func (c *conn) receive() (timedOut bool) {
	if c.socket {
		sandbox.QuickAck(c.r)
	}
	if c.next > 0 && (c.next == len(c.buffer) || cap(c.buffer)-len(c.buffer) < readSize) {
		c.buffer, c.next = append(c.buffer[:0], c.pending()...), 0
	}
	c.buffer = slices.Grow(c.buffer, readSize)
	n, err := c.r.Read(c.buffer[len(c.buffer):cap(c.buffer)])
	c.buffer = c.buffer[:len(c.buffer)+n]
	c.received = c.received || n > 0
	switch {
	case c.log.count(n) != nil:
		c.readErr = errTooMuchOutput
	case errors.Is(err, os.ErrDeadlineExceeded):
		return true
	case err != nil:
		// A reset connection and a closed pipe both mean that nothing more will come.
		c.readErr = io.EOF
	}
	return false
}

// receiveWithin is receive with a deadline of its own.
func (c *conn) receiveWithin(d time.Duration) {
	deadline := time.Now().Add(d)
	// A read that a busy machine lets begin after its deadline fails, even if input is waiting.
	if sandbox.Unread(c.r) > 0 {
		deadline = time.Time{}
	}
	_ = c.r.SetReadDeadline(deadline)
	c.receive()
	_ = c.r.SetReadDeadline(c.deadline)
}

// fill waits for more input.
func (c *conn) fill() error {
	switch {
	case c.readErr != nil:
		return c.readErr
	case c.overdue:
		return errTimeout
	}
	if c.receive() && !c.extend() {
		// On a busy machine the reply may have been waiting for us, so look once more.
		c.overdue = true
		c.receiveWithin(pollTimeout)
	}
	return nil
}

func (c *conn) Read(p []byte) (int, error) {
	for len(c.pending()) == 0 && len(p) > 0 {
		if err := c.fill(); err != nil {
			return 0, err
		}
	}
	n := copy(p, c.pending())
	c.next += n
	return n, nil
}

func (c *conn) ReadLine() ([]byte, error) {
	for searched := 0; ; {
		pending := c.pending()
		end := bytes.IndexByte(pending[searched:], '\n')
		switch {
		case end >= 0:
			c.next += searched + end + 1
			return checkLine(pending[:searched+end])
		case len(pending) > maxLine+len("\r"):
			return nil, errLineTooLong
		case len(pending) > 0 && errors.Is(c.readErr, io.EOF):
			c.next += len(pending)
			return checkLine(pending)
		}
		searched = len(pending)
		if err := c.fill(); err != nil {
			return nil, err
		}
	}
}

func checkLine(line []byte) ([]byte, error) {
	if line = bytes.TrimSuffix(line, []byte{'\r'}); len(line) > maxLine {
		return nil, errLineTooLong
	}
	return line, nil
}

func (c *conn) Wait(d time.Duration) (bool, error) {
	if len(c.pending()) == 0 && c.readErr == nil && (d > 0 || sandbox.Unread(c.r) != 0) {
		c.receiveWithin(max(pollTimeout, min(d, time.Until(c.deadline))))
	}
	switch {
	case len(c.pending()) > 0:
		return true, nil
	case c.readErr != nil:
		return false, c.readErr
	case time.Now().After(c.deadline) && !c.extend():
		return false, errTimeout
	}
	return false, nil
}

func (c *conn) Write(p []byte) (written int, _ error) {
	if len(p) > 64<<10 && len(p) > c.pipeSize && !c.socket {
		c.pipeSize = 2 * len(p)
		sandbox.SetPipeSize(c.w, min(len(p), maxLine))
	}
	for written < len(p) {
		// Even with no time left, a write that need not wait succeeds, and the bot is blamed for its silence.
		now := time.Now()
		limit := now.Add(10 * pollTimeout)
		if len(p) <= smallMessage && c.deadline.After(limit) {
			limit = c.deadline
		}
		_ = c.w.SetWriteDeadline(limit)
		n, err := c.w.Write(p[written:])
		switch written += n; {
		case err == nil:
			return written, nil
		case !errors.Is(err, os.ErrDeadlineExceeded):
			return written, errInputClosed
		case limit.Compare(c.deadline) >= 0 && !c.extend():
			return written, errNotReading
		}
		c.readAhead()
	}
	return written, nil
}

// readAhead frees a bot that is stuck in printing, and so cannot read, while we are stuck in writing.
func (c *conn) readAhead() {
	for before := -1; len(c.pending()) > before && len(c.pending()) < maxReadAhead && c.readErr == nil && time.Now().Before(c.deadline); {
		before = len(c.pending())
		c.receiveWithin(pollTimeout)
	}
}
