package replay

import (
	"errors"
	"io"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// window reaches back over many frames, each of which is much like the last.
const window = 512 << 10

var encoders sync.Pool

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
