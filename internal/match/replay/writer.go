package replay

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"

	jsonv1 "github.com/go-json-experiment/json/v1"

	"github.com/bout-arena/bout/internal/engine/codec"
	"github.com/bout-arena/bout/internal/fileio"
	"github.com/bout-arena/bout/internal/match"
)

// Recorder keeps the frames of a match until its end, because the result, which a replay starts
// with, is known last.
type Recorder struct {
	spool        spool
	frames, size int
	budgets      []budget
	// kept and line are the frame in hand, less what its budgets hold back.
	kept match.Frame
	line []byte
}

// NewRecorder returns a recorder for one match. The caller must Close it.
func NewRecorder() (*Recorder, error) {
	// A long match will need the folder, and should not find that out halfway.
	if _, err := os.Stat(os.TempDir()); err != nil {
		return nil, unrecordable(err)
	}
	return &Recorder{spool: newSpool()}, nil
}

// Close discards what was recorded.
func (r *Recorder) Close() { r.spool.close() }

// Watch is a match.Watcher.
func (r *Recorder) Watch(frame *match.Frame) (err error) {
	if frame.Setup != nil {
		r.budgets = make([]budget, len(frame.Setup.Players))
	}
	kept, seats := &r.kept, r.kept.Seats[:0]
	seats = append(seats, frame.Seats...)
	*kept = *frame
	kept.Seats = seats
	for i := range kept.Seats {
		r.budgets[kept.Seats[i].Seat].spend(r.frames, &kept.Seats[i])
	}
	if r.line, err = appendLine(r.line[:0], kept); err != nil {
		return err
	}
	r.frames, r.size = r.frames+1, r.size+len(r.line)
	// Half the limits leaves room for the ends of logs and drawings, however they are escaped.
	if len(r.line) > maxLine/2 || r.size > maxSize-maxLine {
		return fmt.Errorf("the match is too large for a replay, which holds %d MiB unpacked; play it without one", maxSize>>20)
	}
	return r.spool.add(r.line)
}

func appendLine(dst []byte, v any) ([]byte, error) {
	dst, err := codec.Append(dst, v)
	if err != nil {
		return dst, fmt.Errorf("encode a line of the replay: %w", err)
	}
	return append(dst, '\n'), nil
}

// Save writes the replay of the finished match to path.
func (r *Recorder) Save(path string, result *match.Result) error {
	return fileio.WriteAtomic(path, func(w io.Writer) error { return r.Pack(w, result) })
}

// Pack writes the replay of the finished match to w.
func (r *Recorder) Pack(w io.Writer, result *match.Result) error {
	return pack(w, NewHeader(result), r.copyFrames)
}

// copyFrames copies the spool, putting back the ends of the logs and drawings that were cut.
func (r *Recorder) copyFrames(w io.Writer) error {
	frames := bufio.NewReader(r.spool.reader())
	for n := 0; n < r.frames && r.holdsBack(); n++ {
		line, err := frames.ReadBytes('\n')
		if err == nil {
			line, err = r.restore(n, line)
		}
		if err == nil {
			_, err = w.Write(line)
		}
		if err != nil {
			return err
		}
	}
	// The wrapper hides the encoder's ReadFrom, which would end a block at each call.
	_, err := io.Copy(struct{ io.Writer }{w}, frames)
	return err
}

func (r *Recorder) holdsBack() bool {
	for i := range r.budgets {
		if r.budgets[i].holdsBack() {
			return true
		}
	}
	return false
}

func (r *Recorder) restore(n int, line []byte) ([]byte, error) {
	var frame *match.Frame
	for seat := range r.budgets {
		log, draw := r.budgets[seat].release(n)
		if log == "" && draw == "" {
			continue
		}
		if frame == nil {
			if err := jsonv1.Unmarshal(line, &frame); err != nil {
				return nil, err
			}
		}
		for i := range frame.Seats {
			if d := &frame.Seats[i]; d.Seat == seat {
				if d.Log += log; draw != "" {
					d.Draw = json.RawMessage(draw)
				}
			}
		}
	}
	if frame == nil {
		return line, nil
	}
	return appendLine(nil, frame)
}
