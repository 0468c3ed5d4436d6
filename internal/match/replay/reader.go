package replay

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"sync"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	json "github.com/go-json-experiment/json/v1"
	"github.com/klauspost/compress/zstd"

	"github.com/bout-arena/bout/internal/fileio"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/text/program"
)

// Reader reads a replay frame by frame, in bounded memory, checking its form as it goes.
type Reader struct {
	Header Header

	name    string
	file    io.Closer
	decoder *zstd.Decoder
	lines   *bufio.Reader
	line    []byte
	number  int
	size    int
	renamed bool
	// last is the type of the last frame, and played counts the steps played so far.
	last     string
	played   int
	unplayed bool
}

// Open reads no further than the header. The caller must Close the reader.
func Open(path string) (*Reader, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fileio.Unreadable(path, err)
	}
	r, err := NewReader(path, file)
	if err != nil {
		_ = file.Close()
		return nil, err
	}
	r.file = file
	return r, nil
}

const zstdMagic = "\x28\xb5\x2f\xfd"

// NewReader is Open for a replay that is not a file. Errors call it name.
func NewReader(name string, packed io.Reader) (*Reader, error) {
	r := &Reader{name: name}
	buffered := bufio.NewReader(packed)
	switch magic, err := buffered.Peek(len(zstdMagic)); {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, fileio.Unreadable(name, err)
	case len(magic) == 0:
		return nil, r.fail(ErrNotReplay, "it is empty")
	case !bytes.HasPrefix([]byte(zstdMagic), magic):
		return nil, r.fail(ErrNotReplay, "it is another kind of file, or its start is damaged")
	case err != nil:
		return nil, r.fail(ErrCut, "")
	}
	var err error
	if r.decoder, err = getDecoder(buffered); err != nil {
		return nil, err
	}
	r.lines = bufio.NewReader(r.decoder)
	if err := r.readHeader(); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

// decoders are shared, because making one's window costs far more than reading a header.
var decoders sync.Pool

func getDecoder(packed io.Reader) (*zstd.Decoder, error) {
	if decoder, pooled := decoders.Get().(*zstd.Decoder); pooled {
		return decoder, decoder.Reset(packed)
	}
	return zstd.NewReader(packed, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow), zstd.WithDecoderLowmem(true))
}

// Close releases the reader. Only its Header may be used afterwards, and it may be closed again.
func (r *Reader) Close() {
	if r.decoder == nil {
		return
	}
	if r.decoder.Reset(nil) == nil {
		decoders.Put(r.decoder)
	}
	r.decoder, r.lines = nil, nil
	if r.file != nil {
		_ = r.file.Close()
	}
}

func (r *Reader) fail(kind error, detail string) error {
	if detail == "" {
		return fmt.Errorf("%s %w", r.name, kind)
	}
	return fmt.Errorf("%s %w: %s", r.name, kind, detail)
}

func (r *Reader) damaged(format string, args ...any) error {
	return r.fail(ErrDamaged, fmt.Sprintf("line %d ", r.number)+fmt.Sprintf(format, args...))
}

// readLine fills r.line, without the newline. It returns io.EOF at the end of the file.
func (r *Reader) readLine(limit int) error {
	r.line = r.line[:0]
	r.number++
	for {
		piece, err := r.lines.ReadSlice('\n')
		r.line, r.size = append(r.line, piece...), r.size+len(piece)
		_, isFile := errors.AsType[*fs.PathError](err)
		switch {
		case len(r.line) > limit:
			return r.fail(ErrOversized, fmt.Sprintf("line %d unpacks to more than the limit of %d MiB", r.number, limit>>20))
		case r.size > maxSize:
			return r.fail(ErrOversized, fmt.Sprintf("it unpacks to more than the limit of %d MiB", maxSize>>20))
		case errors.Is(err, zstd.ErrWindowSizeExceeded), errors.Is(err, zstd.ErrDecoderSizeExceeded):
			return r.fail(ErrOversized, fmt.Sprintf("unpacking it needs more than the limit of %d MiB", maxWindow>>20))
		case errors.Is(err, bufio.ErrBufferFull):
		case err == nil, errors.Is(err, io.EOF) && json.Valid(r.line):
			r.line = bytes.TrimSuffix(r.line, []byte{'\n'})
			return nil
		case errors.Is(err, io.EOF) && len(r.line) == 0:
			return io.EOF
		case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
			return r.fail(ErrCut, "")
		case isFile:
			return fileio.Unreadable(r.name, err)
		default:
			return r.fail(ErrDamaged, fmt.Sprintf("it does not unpack (%v); copy or download it again", err))
		}
	}
}

// A bot's own JSON, in its drawings and stored state, may repeat a key or hold bad Unicode.
var lenient = jsonv2.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))

func (r *Reader) readHeader() error {
	if err := r.readLine(maxHeader); errors.Is(err, io.EOF) {
		return r.fail(ErrCut, "")
	} else if err != nil {
		return err
	}
	// The version comes first, since a newer header may have another shape.
	var kind struct {
		Format        string `json:"format"`
		FormatVersion int    `json:"formatVersion"`
	}
	switch err := jsonv2.Unmarshal(r.line, &kind, lenient); {
	case err != nil || kind.Format != formatName || kind.FormatVersion < 1:
		return r.fail(ErrNotReplay, "it holds something else, or its first line is damaged")
	case kind.FormatVersion > FormatVersion:
		return r.fail(ErrNewer, fmt.Sprintf("version %d, where this %s reads up to %d; upgrade bout", kind.FormatVersion, program.Name(), FormatVersion))
	}
	if err := jsonv2.Unmarshal(r.line, &r.Header, lenient); err != nil {
		return r.damaged("is not a header (%v)", err)
	}
	if len(r.Header.Players) == 0 || r.Header.Steps < 0 {
		return r.damaged("has no result")
	}
	return nil
}

// Line returns the JSON of the header or frame last read, valid until the next call of Next.
func (r *Reader) Line() []byte { return r.line }

// Next returns the next frame. After the end frame, once the whole file has proved sound, it returns io.EOF.
func (r *Reader) Next() (*match.Frame, error) {
	switch err := r.readLine(maxLine); {
	case errors.Is(err, io.EOF) && r.last != match.EndFrame:
		return nil, r.fail(ErrCut, "")
	case err != nil:
		return nil, err
	}
	frame := new(match.Frame)
	if err := jsonv2.Unmarshal(r.line, frame, lenient); err != nil {
		return nil, r.damaged("is not a frame (%.200v)", err)
	}
	if !r.inOrder(frame) {
		return nil, r.damaged("is out of order")
	}
	seats := len(r.Header.Players)
	if setup := frame.Setup; frame.Type == match.StartFrame && (setup == nil || len(setup.Players) != seats || len(setup.IDs) != seats) {
		return nil, r.damaged("does not set up %d seats", seats)
	}
	if r.renamed && frame.Setup != nil {
		frame.Setup.Players = r.Header.Names()
	}
	if len(frame.Seats) > seats || slices.ContainsFunc(frame.Seats, func(d match.Decision) bool { return d.Seat < 0 || d.Seat >= seats }) {
		return nil, r.damaged("names a seat that does not exist")
	}
	return frame, nil
}

func (r *Reader) inOrder(frame *match.Frame) bool {
	last := r.last
	r.last = frame.Type
	underWay := last == match.StartFrame || last == match.StepFrame
	switch frame.Type {
	case match.StartFrame:
		return last == "" && frame.State != nil
	case match.StepFrame:
		ok := underWay && !r.unplayed && frame.Step == r.played
		if r.unplayed = frame.State == nil; !r.unplayed {
			r.played++
		}
		return ok && r.played <= r.Header.Steps
	case match.EndFrame:
		return underWay && r.played == r.Header.Steps
	}
	return false
}

// Each calls visit with every frame that is left.
func (r *Reader) Each(visit func(*match.Frame) error) error {
	for {
		frame, err := r.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = visit(frame)
		}
		if err != nil {
			return err
		}
	}
}
