package referee

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/engine/codec"
	"github.com/bout-arena/bout/internal/sandbox"
	"github.com/bout-arena/bout/internal/text/plain"
)

const (
	// maxOutputBytes bounds a reply, and what is written to standard error over one request.
	maxOutputBytes = 16 << 20
	// startupTime is added to the timeout of the first request.
	startupTime = time.Minute
	// grace is how long a referee gets to exit, and what it has written to arrive.
	grace = time.Second
)

// process is one running referee, which answers one request at a time. It is started by its first.
type process struct {
	pool *pool

	// The pool's mutex guards these.
	child *sandbox.Process
	// handles counts those that are open, and dropped lists those that the referee has yet to be told of.
	handles int
	dropped []int64

	// mu is held over a request.
	mu     sync.Mutex
	stdout *bufio.Reader
	stderr *errorLog
	line   []byte
	// failure is set once the process has been ended.
	failure error
}

// call sends a request and reads its reply. A refusal is left in the reply for the caller.
func (p *process) call(request *request) (*reply, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.failure != nil {
		return nil, p.failure
	}
	if p.stdout == nil {
		if err := p.start(); err != nil {
			return nil, err
		}
	}
	timeout := p.pool.timeout
	if ids := p.pool.takeDropped(p); len(ids) > 0 {
		if _, err := p.exchange(dropRequest(ids), timeout); err != nil {
			return nil, err
		}
	}
	if request == nil {
		return nil, nil
	}
	return p.exchange(request, timeout)
}

func (p *process) start() error {
	child, err := p.pool.launch(p)
	if err != nil {
		p.end(err)
		return err
	}
	p.stdout, p.stderr = bufio.NewReaderSize(child.Stdout, 64<<10), watchErrors(child)
	if _, err = p.exchange(&request{Type: "hello", Protocol: Protocol}, startupTime+p.pool.timeout); err != nil {
		p.end(err)
	}
	return err
}

func (p *process) exchange(request *request, timeout time.Duration) (*reply, error) {
	var err error
	if p.line, err = request.appendLine(p.line[:0]); err != nil {
		return nil, err
	}
	deadline := time.Now().Add(timeout)
	_ = p.child.Stdin.SetWriteDeadline(deadline)
	// A referee that has gone is better explained by what it has written.
	if _, err := p.child.Stdin.Write(p.line); errors.Is(err, os.ErrDeadlineExceeded) {
		return nil, p.fail(request, "did not read its input for %v", timeout)
	}
	line, err := p.readLine(deadline)
	switch {
	case errors.Is(err, os.ErrDeadlineExceeded):
		return nil, p.fail(request, "gave no reply in %v (it must end each with a newline and flush it; timeout in game.toml allows it longer)", timeout)
	case errors.Is(err, bufio.ErrTooLong):
		return nil, p.fail(request, "wrote a line of more than %d MiB", maxOutputBytes>>20)
	case err != nil:
		return nil, p.fail(request, "%s", p.howItEnded())
	}
	answer, err := parseReply(line, request.Type)
	if err != nil {
		return nil, p.fail(request, "%v", err)
	}
	if extra, _ := p.stdout.Peek(p.stdout.Buffered()); len(extra) > 0 {
		extra, _, _ = bytes.Cut(extra, []byte("\n"))
		return nil, p.fail(request, "%v", strayOutput(extra))
	}
	p.stderr.forward(p.pool.log)
	if answer.Error != nil {
		return nil, p.pool.bug(request.Type, "raised an error", *answer.Error)
	}
	return answer, nil
}

func (p *process) readLine(deadline time.Time) ([]byte, error) {
	_ = p.child.Stdout.SetReadDeadline(deadline)
	p.line = p.line[:0]
	for extended := false; ; {
		part, err := p.stdout.ReadSlice('\n')
		p.line = append(p.line, part...)
		switch {
		case len(p.line) > maxOutputBytes:
			return nil, bufio.ErrTooLong
		case errors.Is(err, os.ErrDeadlineExceeded) && !extended:
			// Perhaps it was bout that stood still, as after Ctrl-Z.
			extended = true
			_ = p.child.Stdout.SetReadDeadline(time.Now().Add(min(grace, p.pool.timeout)))
		case !errors.Is(err, bufio.ErrBufferFull):
			return p.line, err
		}
	}
}

// howItEnded follows the end of the referee's output.
func (p *process) howItEnded() string {
	select {
	case <-p.child.Done():
	case <-time.After(grace):
		return "closed its standard output"
	}
	if p.stderr.flooded() {
		return fmt.Sprintf("wrote more than %d MiB to standard error", maxOutputBytes>>20)
	}
	if exit := p.child.Exit(); exit.Err == nil {
		return exit.String()
	}
	return "was ended by the machine: " + p.child.Exit().Err.Error()
}

// fail ends a referee that can no longer be trusted to answer the request in hand.
func (p *process) fail(request *request, format string, args ...any) error {
	what := fmt.Sprintf(format, args...)
	p.child.Kill()
	traceback := p.stderr.rest()
	if p.pool.isClosed() {
		p.end(ErrClosed)
		return ErrClosed
	}
	p.end(p.pool.bug(request.Type, what+", perhaps in another match", traceback))
	return p.pool.bug(request.Type, what, traceback)
}

// end fails all later requests.
func (p *process) end(failure error) {
	p.failure = failure
	if child := p.pool.remove(p); child != nil {
		child.Close()
	}
}

// stop lets an idle referee exit by itself, and kills a busy one.
func (p *process) stop(child *sandbox.Process) {
	if p.mu.TryLock() {
		if p.failure == nil {
			_ = child.Stdin.Close()
			select {
			case <-child.Done():
			case <-time.After(grace):
			}
		}
		child.Kill()
	} else {
		child.Kill()
		p.mu.Lock()
	}
	defer p.mu.Unlock()
	if p.failure == nil {
		_, _ = io.WriteString(p.pool.log, p.stderr.rest())
		p.end(ErrClosed)
	}
}

// parseReply's error is worded to follow "the referee".
func parseReply(line []byte, requestType string) (*reply, error) {
	line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff")))
	if !bytes.HasPrefix(line, []byte(`{`)) {
		return nil, strayOutput(line)
	}
	answer := new(reply)
	err := codec.Decode(mendUnicode(line), answer, codec.Options{})
	syntax, isSyntax := errors.AsType[*codec.SyntaxError](err)
	switch {
	case isSyntax && bytes.HasPrefix(line, []byte(`{"`)):
		return nil, fmt.Errorf("sent a reply that is %w, near `%s` (a reply is one line, and JSON has no NaN or Infinity)", err, excerpt(line[max(0, syntax.Offset-30):]))
	case isSyntax, err == nil && answer.Error == nil && answer.Type == "":
		return nil, strayOutput(line)
	case err != nil:
		return nil, fmt.Errorf("sent a reply in which %w", err)
	case answer.Error == nil && answer.Type != requestType:
		return nil, fmt.Errorf("sent a reply of the type %.40q", answer.Type)
	}
	return answer, nil
}

// mendUnicode replaces what is not a character, as when a referee has cut a bot's text in the middle of one.
// Views are passed on as they are, and some languages' readers would crash on it.
func mendUnicode(line []byte) []byte {
	if utf8.Valid(line) && !bytes.Contains(line, []byte(`\u`)) {
		return line
	}
	mended := jsontext.Value(bytes.Clone(line))
	if mended.Format(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true), jsontext.EscapeForJS(true)) != nil {
		return line
	}
	return mended
}

func strayOutput(line []byte) error {
	return fmt.Errorf("printed `%s`, which is no reply with a \"type\" (other text belongs on standard error)", excerpt(line))
}

func excerpt(text []byte) string {
	return plain.Shorten(plain.Line(string(text[:min(len(text), 400)])), 100)
}

// bug is a failure of the referee's own, in a request of some type.
func (p *pool) bug(requestType, what, traceback string) error {
	when := fmt.Sprintf("asked for %q", requestType)
	if requestType == "hello" {
		when = "on starting"
	}
	message := fmt.Sprintf("%s, the referee of %s %s", when, p.game, what)
	if traceback = clipTraceback(traceback); traceback != "" {
		message += "\n" + traceback
	}
	return &engine.PanicError{Value: message}
}
