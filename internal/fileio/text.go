package fileio

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxTextSize bounds a file that ReadText takes: rules, a map or a manifest.
const MaxTextSize = 1 << 20

// ErrNotUTF8 is the error for text in another encoding.
var ErrNotUTF8 = errors.New("this is not UTF-8 text; save the file as plain text with the encoding UTF-8")

// ReadText returns a small file's text as UTF-8 with LF line ends. The file is UTF-8, unless a
// byte-order mark says that it is UTF-16. Anything else is refused, with the line.
func ReadText(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, Unreadable(path, err)
	}
	defer file.Close()
	return ReadTextFrom(path, file)
}

// ReadTextFrom is ReadText for a file's content, whose path is for messages.
func ReadTextFrom(path string, content io.Reader) ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(NewTextReader(content), MaxTextSize+1))
	if err != nil {
		return nil, Unreadable(path, err)
	}
	if len(text) > MaxTextSize {
		return nil, fmt.Errorf("%s is larger than %d MiB; is it the right file?", path, MaxTextSize>>20)
	}
	text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	for i, line := range bytes.Split(text, []byte("\n")) {
		if !IsText(line) {
			return nil, fmt.Errorf("%s:%d: %w", path, i+1, ErrNotUTF8)
		}
	}
	return text, nil
}

// IsText reports whether data is UTF-8 without NUL bytes, which UTF-16 and binary files are full of.
func IsText(data []byte) bool { return utf8.Valid(data) && bytes.IndexByte(data, 0) < 0 }

// Unreadable describes a failure to open or read a file, naming it once.
func Unreadable(path string, err error) error {
	return fmt.Errorf("cannot read %s: %w", path, Cause(err))
}

// NewTextReader drops a byte-order mark, and turns what follows UTF-16's into UTF-8. It passes
// everything else on unchecked, as it arrives.
func NewTextReader(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}
