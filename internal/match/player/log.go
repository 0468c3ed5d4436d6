package player

import (
	"bytes"
	"fmt"
	"strings"
	"sync"

	"github.com/bout-arena/bout/game"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/text/clip"
	"github.com/bout-arena/bout/internal/text/plain"
)

const (
	// maxOutput bounds all that a bot writes in one match.
	maxOutput = 256 << 20
	// stepLogBytes is what is kept of each end of one step's log. A replay bounds the match's total.
	stepLogBytes = 512 << 10
	// A forfeit shows this much of the end of the log.
	tailBytes, tailLines = 2 << 10, 20
	quotedCharacters     = 200
)

var errTooMuchOutput = fmt.Errorf("wrote more than %d MiB of output in one match, which is %w", maxOutput>>20, game.ErrOverLimit)

// botLog gathers a bot's text from both its outputs, and counts all that it writes.
type botLog struct {
	mu sync.Mutex
	// step holds the text since the last take, if anyone will take it.
	step   clip.Buffer
	kept   bool
	recent clip.Buffer
	output int
	echo   *match.Echo
}

// reset starts a match.
func (l *botLog) reset(kept bool, echo *match.Echo) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.step, l.recent = clip.Buffer{Head: stepLogBytes, Tail: stepLogBytes}, clip.Buffer{Tail: tailBytes}
	l.kept, l.output, l.echo = kept, 0, echo
}

// count adds to the total of output.
func (l *botLog) count(n int) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.output += n; l.output > maxOutput {
		return errTooMuchOutput
	}
	return nil
}

func (l *botLog) write(pieces ...[]byte) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, text := range pieces {
		l.echo.Write(text)
		_, _ = l.recent.Write(text)
		if l.kept {
			_, _ = l.step.Write(text)
		}
	}
}

var newline = []byte{'\n'}

func (l *botLog) writeLine(line []byte) {
	if line != nil {
		l.write(line, newline)
	}
}

// take moves the text since the last take to dst.
func (l *botLog) take(dst []byte) []byte {
	l.mu.Lock()
	defer l.mu.Unlock()
	dst = l.step.Append(dst)
	l.step.Reset()
	return dst
}

// tail returns the last lines.
func (l *botLog) tail() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	text := bytes.TrimRight(l.recent.End(), " \t\r\n")
	lines := strings.Split(strings.ToValidUTF8(string(text), "\uFFFD"), "\n")
	return strings.Join(lines[max(0, len(lines)-tailLines):], "\n")
}

func lastLine(tail string) string {
	return plain.Shorten(strings.TrimSpace(tail[strings.LastIndexByte(tail, '\n')+1:]), quotedCharacters)
}
