package replay

import (
	"encoding/json"
	"fmt"
	"unicode/utf8"

	"github.com/bout-arena/bout/internal/match"
)

// maxKeptBytes bounds a bot's log in a replay, and likewise its drawings: half for the start, and half,
// less room for the markers, for the end.
const (
	maxKeptBytes = 1 << 20
	headBytes    = maxKeptBytes / 2
	tailBytes    = maxKeptBytes/2 - 256
)

var (
	logMarker  = fmt.Sprintf("\n[… log cut: a replay keeps its first and last %d KiB …]\n", headBytes>>10)
	drawMarker = fmt.Sprintf("[… drawings cut: a replay keeps their first and last %d KiB …]\n", headBytes>>10)
)

// budget limits one bot's log and drawings. Once the start has had its share, the rest is held back,
// and what is still held at the end of the match is put back in its frames.
type budget struct{ log, draw stream }

type stream struct {
	// spent is the start's share so far, or headBytes once anything has been held back.
	spent int
	held  []piece
	size  int
	// cutAt is the frame in which something was first dropped, plus 1.
	cutAt int
}

type piece struct {
	frame int
	text  string
}

// spend removes from a decision what is past the start's share.
func (b *budget) spend(frame int, d *match.Decision) {
	room := min(headBytes-b.log.spent, len(d.Log))
	if room < len(d.Log) {
		room = runeStart(d.Log, room)
		b.log.hold(frame, d.Log[room:], true)
	} else {
		b.log.spent += room
	}
	d.Log = d.Log[:room]

	if b.draw.spent+len(d.Draw) <= headBytes {
		b.draw.spent += len(d.Draw)
	} else {
		b.draw.hold(frame, string(d.Draw), false)
		d.Draw = json.RawMessage(nil)
	}
}

// hold queues text, and drops the oldest that is past the end's share.
func (s *stream) hold(frame int, text string, divisible bool) {
	s.spent = headBytes
	s.held, s.size = append(s.held, piece{frame, text}), s.size+len(text)
	for s.size > tailBytes {
		oldest := &s.held[0]
		if s.cutAt == 0 {
			s.cutAt = oldest.frame + 1
		}
		drop := len(oldest.text)
		if excess := s.size - tailBytes + utf8.UTFMax; divisible && excess < drop {
			drop = runeStart(oldest.text, excess)
		}
		if oldest.text, s.size = oldest.text[drop:], s.size-drop; oldest.text == "" {
			*oldest, s.held = piece{}, s.held[1:]
		}
	}
}

func runeStart(text string, at int) int {
	for at > 0 && !utf8.RuneStart(text[at]) {
		at--
	}
	return at
}

func (b *budget) holdsBack() bool {
	return len(b.log.held)+len(b.draw.held)+b.log.cutAt+b.draw.cutAt > 0
}

// release returns what belongs in a frame. It is called for each frame in order.
func (b *budget) release(frame int) (log, draw string) {
	log, logCut := b.log.release(frame)
	draw, drawCut := b.draw.release(frame)
	if logCut {
		log = logMarker + log
	}
	if drawCut {
		log += drawMarker
	}
	return log, draw
}

func (s *stream) release(frame int) (text string, cut bool) {
	if cut = s.cutAt == frame+1; cut {
		s.cutAt = 0
	}
	if len(s.held) > 0 && s.held[0].frame == frame {
		text, s.held = s.held[0].text, s.held[1:]
	}
	return text, cut
}
