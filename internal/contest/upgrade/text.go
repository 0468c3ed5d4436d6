package upgrade

import (
	"bytes"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/bout-arena/bout/internal/fileio"
)

var byteOrderMark = []byte("\ufeff")

// toUTF8 returns a file's text as the first release read it, if that differs from how it is read now.
// That release took a file with one zero among its first two bytes for UTF-16, any other that was not
// UTF-8 for Windows-1252, and passed over a second byte-order mark in a map.
func toUTF8(data []byte) (text []byte, changed bool) {
	// Neither these readers nor the decoders can fail: they replace what they cannot decode.
	now, _ := io.ReadAll(fileio.NewTextReader(bytes.NewReader(data)))
	text = now
	switch {
	case len(data) < 2 || (data[0] == 0) == (data[1] == 0):
	case data[0] == 0:
		text, _ = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder().Bytes(data)
	default:
		text, _ = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder().Bytes(data)
	}
	if !utf8.Valid(text) {
		text, _ = charmap.Windows1252.NewDecoder().Bytes(text)
	}
	text = bytes.TrimPrefix(text, byteOrderMark)
	return text, fileio.IsText(text) && !bytes.Equal(text, now)
}
