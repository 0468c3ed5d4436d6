package cli

import (
	"bytes"
	"fmt"
	"io"
	"strconv"
	"sync"

	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/text/plain"
)

// maxEchoedLine is where a line with no end is broken.
const maxEchoedLine = 4 << 10

// logEcho serves --log: it prints the bots' logs line by line, each with its bot and step.
type logEcho struct {
	out   io.Writer
	names []string

	mu sync.Mutex
	// partial holds each seat's unfinished line.
	partial []partialLine
}

type partialLine struct {
	step int
	text []byte
}

func newLogEcho(out io.Writer, names []string) *logEcho {
	return &logEcho{out: out, names: names, partial: make([]partialLine, len(names))}
}

func (e *logEcho) write(seat, step int, text []byte) {
	e.mu.Lock()
	defer e.mu.Unlock()
	line := &e.partial[seat]
	if line.step != step {
		e.finish(seat)
	}
	for piece := range bytes.Lines(text) {
		line.step, line.text = step, append(line.text, piece...)
		if piece[len(piece)-1] == '\n' || len(line.text) >= maxEchoedLine {
			e.finish(seat)
		}
	}
}

func (e *logEcho) finish(seat int) {
	line := &e.partial[seat]
	if len(line.text) == 0 {
		return
	}
	when := strconv.Itoa(line.step)
	if line.step == match.BeforeFirstStep {
		when = "start"
	}
	fmt.Fprintf(e.out, "[%s %s] %s\n", plain.Line(e.names[seat]), when, plain.Text(string(bytes.TrimRight(line.text, "\r\n"))))
	line.text = line.text[:0]
}

// flush prints the lines that never ended.
func (e *logEcho) flush() {
	e.mu.Lock()
	defer e.mu.Unlock()
	for seat := range e.partial {
		e.finish(seat)
	}
}
