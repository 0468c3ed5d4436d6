package replay

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/klauspost/compress/zstd"

	"github.com/bout-arena/bout/internal/atomicfile"
	"github.com/bout-arena/bout/internal/codec"
	"github.com/bout-arena/bout/internal/match"
)

// Recorder keeps the frames of a match in a temporary file, because the result, which a replay
// starts with, is known last.
type Recorder struct {
	spool  *os.File
	writer *bufio.Writer
	// unlinked is true where the spool has no name left to litter with.
	unlinked bool

	frames, size int
	line         []byte
	seats        []match.Decision
	budgets      []budget
}

// NewRecorder returns a recorder for one match. The caller must Close it.
func NewRecorder() (*Recorder, error) {
	spool, err := os.CreateTemp("", "bout-replay-")
	if err != nil {
		return nil, fmt.Errorf("cannot record a replay: %w; set TMPDIR to a folder that you can write", err)
	}
	return &Recorder{spool: spool, writer: bufio.NewWriterSize(spool, 64<<10), unlinked: os.Remove(spool.Name()) == nil}, nil
}

// Close discards what was recorded.
func (r *Recorder) Close() {
	_ = r.spool.Close()
	if !r.unlinked {
		_ = os.Remove(r.spool.Name())
	}
}

// Watch is a match.Watcher.
func (r *Recorder) Watch(frame *match.Frame) (err error) {
	if frame.Setup != nil {
		r.budgets = make([]budget, len(frame.Setup.Players))
	}
	kept := *frame
	r.seats = append(r.seats[:0], frame.Seats...)
	kept.Seats = r.seats
	for i := range kept.Seats {
		r.budgets[kept.Seats[i].Seat].spend(r.frames, &kept.Seats[i])
	}
	if r.line, err = appendLine(r.line[:0], &kept); err != nil {
		return err
	}
	r.frames, r.size = r.frames+1, r.size+len(r.line)
	// Half the limits leaves room for the ends of logs and drawings, however they are escaped.
	if len(r.line) > maxLine/2 || r.size > maxSize-maxLine {
		return fmt.Errorf("the match is too large for a replay, which holds %d MiB unpacked; play it without one", maxSize>>20)
	}
	if _, err := r.writer.Write(r.line); err != nil {
		return fmt.Errorf("cannot record a replay: %w", err)
	}
	return nil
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
	return atomicfile.Write(path, func(w io.Writer) error { return r.Pack(w, result) })
}

// Pack writes the replay of the finished match to w.
func (r *Recorder) Pack(w io.Writer, result *match.Result) error {
	if err := r.writer.Flush(); err != nil {
		return fmt.Errorf("cannot record a replay: %w", err)
	}
	return pack(w, NewHeader(result), r.copyFrames)
}

// copyFrames copies the spool, putting back the ends of the logs and drawings that were cut.
func (r *Recorder) copyFrames(w io.Writer) error {
	frames := bufio.NewReaderSize(io.NewSectionReader(r.spool, 0, int64(r.size)), 64<<10)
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
	_, err := frames.WriteTo(struct{ io.Writer }{w})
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
			if err := json.Unmarshal(line, &frame); err != nil {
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

var packers sync.Pool

// pack compresses a header and the frames that follow it.
func pack(w io.Writer, header *Header, frames func(io.Writer) error) (err error) {
	packer, pooled := packers.Get().(*zstd.Encoder)
	if !pooled {
		if packer, err = zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(512<<10), zstd.WithLowerEncoderMem(true)); err != nil {
			return err
		}
	}
	defer packers.Put(packer)
	packer.Reset(w)
	line, err := appendLine(nil, header)
	if err != nil {
		return err
	}
	_, err = packer.Write(line)
	// The header gets a block of its own, so that a listing unpacks nothing else.
	if err = errors.Join(err, packer.Flush()); err != nil {
		return err
	}
	if err := frames(packer); err != nil {
		return err
	}
	return packer.Close()
}
