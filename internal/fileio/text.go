package fileio

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxTextSize bounds a file that ReadText takes: rules, a map or a manifest.
const MaxTextSize = 1 << 20

// ReadText returns a small file's text as UTF-8 with LF line ends and no byte-order mark.
func ReadText(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, Unreadable(path, err)
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(NewTextReader(file), MaxTextSize+1))
	switch {
	case err != nil:
		return nil, Unreadable(path, err)
	case len(text) > MaxTextSize:
		return nil, fmt.Errorf("%s is larger than %d MiB; is it the right file?", path, MaxTextSize>>20)
	case bytes.IndexByte(text, 0) >= 0:
		return nil, fmt.Errorf("%s is not a text file; save it as plain text", path)
	case !utf8.Valid(text):
		// This is what older Windows editors call ANSI. Every byte has a meaning in it.
		text, _ = charmap.Windows1252.NewDecoder().Bytes(text)
	}
	return bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n")), nil
}

// Unreadable describes a failure to open or read a file, naming it once.
func Unreadable(path string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return fmt.Errorf("cannot read %s: %w", path, err)
}

// NewTextReader turns UTF-16, with or without a byte-order mark, into UTF-8, and drops UTF-8's mark.
// It waits for no more than the first three bytes, and leaves line ends alone.
func NewTextReader(r io.Reader) io.Reader {
	buffered := bufio.NewReader(r)
	start, _ := buffered.Peek(3) // The next read meets the same error.
	order := unicode.LittleEndian
	switch {
	case bytes.HasPrefix(start, []byte("\xef\xbb\xbf")):
		_, _ = buffered.Discard(3)
		return buffered
	case len(start) < 2:
		return buffered
	case start[0] == 0xfe && start[1] == 0xff, start[0] == 0 && start[1] != 0:
		order = unicode.BigEndian
	case start[0] == 0xff && start[1] == 0xfe, start[0] != 0 && start[1] == 0:
	default:
		return buffered
	}
	return transform.NewReader(buffered, unicode.UTF16(order, unicode.UseBOM).NewDecoder())
}
