package referee

import (
	"io"
	"strings"
	"sync"
	"time"

	"github.com/bout-arena/bout/internal/sandbox"
	"github.com/bout-arena/bout/internal/text/clip"
)

// errorLog holds what a referee has written to standard error since its last reply. That is passed on
// after the next, or else becomes part of the failure, and so is shown once.
type errorLog struct {
	child *sandbox.Process
	done  chan struct{}

	mu      sync.Mutex
	pending clip.Buffer
	bytes   int
}

func watchErrors(child *sandbox.Process) *errorLog {
	l := &errorLog{child: child, done: make(chan struct{}), pending: clip.Buffer{Head: 32 << 10, Tail: 32 << 10}}
	go func() {
		defer close(l.done)
		_, _ = io.Copy(l, child.Stderr)
	}()
	return l
}

func (l *errorLog) Write(text []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.bytes += len(text); l.bytes > maxOutputBytes {
		l.child.Kill()
	}
	return l.pending.Write(text)
}

func (l *errorLog) flooded() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.bytes > maxOutputBytes
}

func (l *errorLog) take() []byte {
	l.mu.Lock()
	defer l.mu.Unlock()
	text := l.pending.Append(nil)
	l.pending.Reset()
	l.bytes = 0
	return text
}

func (l *errorLog) forward(w io.Writer) {
	if text := l.take(); len(text) > 0 {
		_, _ = w.Write(text)
	}
}

// rest returns what is left, from a referee that has been killed.
func (l *errorLog) rest() string {
	_ = l.child.Stderr.SetReadDeadline(time.Now().Add(grace))
	<-l.done
	return string(l.take())
}

// clipTraceback keeps both ends, since Python puts the cause last and most others put it first.
func clipTraceback(text string) string {
	kept := clip.Buffer{Head: 2 << 10, Tail: 4 << 10}
	_, _ = io.WriteString(&kept, strings.TrimSpace(text))
	return strings.ToValidUTF8(string(kept.Append(nil)), "\uFFFD")
}
