package replay

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// window reaches back over many frames, each of which is much like the last.
const window = 512 << 10

func newPacker(level zstd.EncoderLevel) (*zstd.Encoder, error) {
	return zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(window), zstd.WithEncoderLevel(level))
}

var packers sync.Pool

// pack compresses a header and the frames that follow it.
func pack(w io.Writer, header *Header, frames func(io.Writer) error) (err error) {
	packer, pooled := packers.Get().(*zstd.Encoder)
	if !pooled {
		if packer, err = newPacker(zstd.SpeedDefault); err != nil {
			return err
		}
	}
	defer packers.Put(packer)
	line, err := appendLine(nil, header)
	if err != nil {
		return err
	}
	return packWith(packer, w, line, frames)
}

func packWith(packer *zstd.Encoder, w io.Writer, header []byte, frames func(io.Writer) error) error {
	packer.Reset(w)
	_, err := packer.Write(header)
	// The header gets a block of its own, so that a listing unpacks nothing else.
	if err = errors.Join(err, packer.Flush()); err != nil {
		return err
	}
	if err := frames(packer); err != nil {
		return err
	}
	return packer.Close()
}

const (
	// sizeGoal is what a replay should fit in. The slower levels, which take up to ten times as long
	// and save up to a third, are spent only on the few replays that they can bring within it.
	sizeGoal = 300_000
	// maxTightened bounds the unpacked size of those, and so the time and memory.
	maxTightened = 16 << 20
)

// slowerLevels are tried in turn, each on a replay that is still too large, but no larger than its reach.
var slowerLevels = []struct {
	level zstd.EncoderLevel
	reach int
}{{zstd.SpeedBetterCompression, sizeGoal * 1.6}, {zstd.SpeedBestCompression, sizeGoal * 1.3}}

// tighten returns the same replay, packed within sizeGoal if that can be done.
func tighten(packed []byte) ([]byte, error) {
	for _, slower := range slowerLevels {
		if len(packed) <= sizeGoal || len(packed) > slower.reach {
			break
		}
		repacked, err := repack(packed, slower.level)
		if err != nil {
			return nil, err
		}
		if len(repacked) < len(packed) {
			packed = repacked
		}
	}
	return packed, nil
}

func repack(packed []byte, level zstd.EncoderLevel) ([]byte, error) {
	unpacker, err := zstd.NewReader(bytes.NewReader(packed), zstd.WithDecoderConcurrency(1))
	if err != nil {
		return nil, err
	}
	defer unpacker.Close()
	lines := bufio.NewReader(unpacker)
	header, err := lines.ReadBytes('\n')
	if err != nil {
		return nil, err
	}
	packer, err := newPacker(level)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = packWith(packer, &out, header, func(w io.Writer) error { return copyAll(w, lines) })
	return out.Bytes(), err
}

// copyAll hides the packer's ReadFrom, which would end a block at each call.
func copyAll(packer io.Writer, from io.Reader) error {
	_, err := io.Copy(struct{ io.Writer }{packer}, from)
	return err
}
