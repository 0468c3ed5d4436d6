// Package clip keeps the start and the end of text that may be of any length.
package clip

import (
	"fmt"
	"strings"
)

// Buffer is a writer that keeps the first Head and the last Tail bytes.
type Buffer struct {
	Head, Tail int

	head, tail []byte
	total      int
}

// Write never fails.
func (b *Buffer) Write(p []byte) (int, error) {
	b.total += len(p)
	room := min(b.Head-len(b.head), len(p))
	b.head = append(b.head, p[:room]...)
	rest := p[max(room, len(p)-b.Tail):]
	// Letting the tail grow to twice its size makes each byte move at most once.
	if len(b.tail)+len(rest) > 2*b.Tail {
		b.tail = append(b.tail[:0], b.tail[len(b.tail)-(b.Tail-len(rest)):]...)
	}
	b.tail = append(b.tail, rest...)
	return len(p), nil
}

// End returns what is kept after the head.
func (b *Buffer) End() []byte { return b.tail[max(0, len(b.tail)-b.Tail):] }

// Append adds what is kept to dst, with a marker in place of what is not.
func (b *Buffer) Append(dst []byte) []byte {
	dst = append(dst, b.head...)
	if cut := b.total - len(b.head) - len(b.End()); cut > 0 {
		dst = fmt.Appendf(dst, "\n[… %d bytes cut …]\n", cut)
	}
	return append(dst, b.End()...)
}

// Error bounds a message that may hold a traceback. It keeps both ends, since languages differ on where the cause stands.
func Error(message string) string {
	b := Buffer{Head: 1500, Tail: 2500}
	_, _ = b.Write([]byte(message))
	return strings.ToValidUTF8(string(b.Append(nil)), "\uFFFD")
}

// Reset empties the buffer.
func (b *Buffer) Reset() { b.head, b.tail, b.total = b.head[:0], b.tail[:0], 0 }
