package legacy

import (
	"bytes"
	"encoding/binary"
	"math"
	"unicode/utf8"

	"github.com/bout-arena/bout/games/vinyl"
)

const seats = 2

// Sizes in bytes. That of a text includes the NUL that ends it.
const (
	wordSize          = 4
	nameSize          = 14
	teamNameSize      = 33
	artworkSize       = 64
	messageSize       = 512
	announcementsSize = 2048
	setupSize         = wordSize + teamNameSize + nameSize + vinyl.ShipsPerSeat*(2*wordSize+nameSize)
	ordersSize        = messageSize + vinyl.ShipsPerSeat*5*wordSize
)

// fixedScale is the number of units of a fixed-point number in 1.
const fixedScale = 1000

// writer appends the protocol's types to a message.
type writer []byte

func (w writer) word(x uint32) writer { return binary.BigEndian.AppendUint32(w, x) }

// fixed saturates, as changed rules can give numbers that the protocol has no room for.
func (w writer) fixed(x float64) writer {
	x *= fixedScale
	if math.Abs(x) > math.MaxInt32 {
		x = math.Copysign(math.MaxInt32, x)
	}
	return w.word(uint32(int32(x)))
}

func (w writer) zeros(n int) writer { return append(w, make([]byte, n)...) }

// name cuts a name between characters to leave room for the NUL.
func (w writer) name(text string) writer {
	if len(text) >= nameSize {
		end := nameSize - 1
		for end > 0 && !utf8.RuneStart(text[end]) {
			end--
		}
		text = text[:end]
	}
	var field [nameSize]byte
	copy(field[:], text)
	return append(w, field[:]...)
}

// reader takes the protocol's types from a message that is known to be long enough.
type reader struct {
	rest []byte
	// unended is set by a text without a NUL, which the client library never sends.
	unended bool
}

func (r *reader) take(n int) []byte {
	field := r.rest[:n]
	r.rest = r.rest[n:]
	return field
}

func (r *reader) fixed() float64 {
	return float64(int32(binary.BigEndian.Uint32(r.take(wordSize)))) / fixedScale
}

// text drops what follows the NUL, which is whatever the bot had in memory.
func (r *reader) text(size int) []byte {
	text, _, ended := bytes.Cut(r.take(size), []byte{0})
	r.unended = r.unended || !ended
	return text
}
