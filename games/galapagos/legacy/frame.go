package legacy

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/bout-arena/bout/game"
)

const (
	headerSize = 4
	// maxFrameSize is the platform's limit on a line from any other bot.
	maxFrameSize = 1 << 20
	// readSize holds a whole turn of most bots.
	readSize = 16 << 10
)

// link exchanges frames: a big-endian length, then that many bytes of one s-expression.
type link struct {
	conn io.ReadWriter
	// in[next:] has been read from conn, and not yet parsed.
	in   []byte
	next int
	// received is the latest message, valid until the next.
	received message
	out      []byte
}

func (l *link) receive() error {
	payload, err := l.payload()
	if err != nil {
		return err
	}
	return l.received.parse(payload)
}

// payload returns the next frame's, valid until the next call.
func (l *link) payload() ([]byte, error) {
	if err := l.fill(headerSize); err != nil {
		return nil, err
	}
	size := binary.BigEndian.Uint32(l.in[l.next:])
	if size > maxFrameSize {
		// The length itself is not quoted: from a bot that has lost its framing, it is four bytes of text.
		return nil, fmt.Errorf("%w: the bot announced a message of more than %d bytes; each begins with its length, as 4 bytes, big-endian",
			game.ErrOverLimit, maxFrameSize)
	}
	if err := l.fill(headerSize + int(size)); err != nil {
		return nil, err
	}
	start := l.next + headerSize
	l.next = start + int(size)
	return l.in[start:l.next], nil
}

// fill reads until n bytes are waiting.
func (l *link) fill(n int) error {
	if len(l.in)-l.next >= n {
		return nil
	}
	return l.read(n)
}

func (l *link) read(n int) error {
	l.in, l.next = l.in[:copy(l.in, l.in[l.next:])], 0
	l.in = slices.Grow(l.in, max(n, readSize)-len(l.in))
	got, err := io.ReadAtLeast(l.conn, l.in[len(l.in):cap(l.in)], n-len(l.in))
	l.in = l.in[:len(l.in)+got]
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = io.EOF
	}
	switch {
	case err == nil:
	case len(l.in) > 0:
		return fmt.Errorf("the bot sent only part of a message: %w", err)
	case errors.Is(err, io.EOF):
		return fmt.Errorf("the bot closed the connection: %w", err)
	}
	return err
}

// frame returns an empty frame, to which a payload is appended before send.
func (l *link) frame() []byte { return append(l.out[:0], make([]byte, headerSize)...) }

// send makes a single write, since the contest's library takes a length with a single read.
func (l *link) send(frame []byte) error {
	binary.BigEndian.PutUint32(frame, uint32(len(frame)-headerSize))
	l.out = frame
	_, err := l.conn.Write(frame)
	return err
}
