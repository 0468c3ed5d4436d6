package replay

import (
	"errors"
	"io"
	"sync"

	"github.com/klauspost/compress/zstd"

	"github.com/bout-arena/bout/internal/match"
)

// window reaches back over many frames, each of which is much like the last.
const window = 512 << 10

var encoders sync.Pool

// PackLines writes a replay from its header and its frames' lines, each with its line end.
func PackLines(w io.Writer, header *Header, lines [][]byte) error {
	return pack(w, header, func(w io.Writer) error {
		for _, line := range lines {
			if _, err := w.Write(line); err != nil {
				return err
			}
		}
		return nil
	})
}

// Repack rewrites the replay, from a reader that has read only its header.
func (r *Reader) Repack(w io.Writer) error {
	return pack(w, &r.Header, func(w io.Writer) error {
		return r.Each(func(*match.Frame) error {
			_, err := w.Write(append(r.Line(), '\n'))
			return err
		})
	})
}

// pack compresses a header and the frames that follow it.
func pack(w io.Writer, header *Header, frames func(io.Writer) error) error {
	line, err := appendLine(nil, header)
	if err != nil {
		return err
	}
	encoder, pooled := encoders.Get().(*zstd.Encoder)
	if !pooled {
		if encoder, err = zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(window)); err != nil {
			return err
		}
	}
	defer encoders.Put(encoder)
	encoder.Reset(w)
	_, err = encoder.Write(line)
	// The header gets a block of its own, so that a listing decompresses nothing else.
	if err = errors.Join(err, encoder.Flush()); err != nil {
		return err
	}
	if err := frames(encoder); err != nil {
		return err
	}
	return encoder.Close()
}
