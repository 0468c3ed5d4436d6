package sheet

import (
	"bytes"
	"encoding/csv"
	"io"
	"strings"
	"unicode"

	"github.com/bout-arena/bout/internal/text/plain"
)

// Text keeps a spreadsheet from taking any of a user's text for a formula. That includes what follows a
// semicolon, where Excel splits a line in much of Europe, quoted or not. Applying it twice changes nothing.
func Text(s string) string {
	parts := strings.Split(s, ";")
	for i, part := range parts {
		if bare := strings.TrimLeft(part, ` "`); plain.Cell(bare) != bare {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}

// Write writes CSV in UTF-8. Unless it is all ASCII it starts with a byte-order mark, without which
// Excel takes it for the system's legacy encoding. Pass users' text through [Text].
func Write(w io.Writer, rows [][]string) error {
	var text bytes.Buffer
	if err := csv.NewWriter(&text).WriteAll(rows); err != nil {
		return err
	}
	mark := ""
	if bytes.ContainsFunc(text.Bytes(), func(r rune) bool { return r > unicode.MaxASCII }) {
		mark = "\ufeff"
	}
	_, err := w.Write(append([]byte(mark), text.Bytes()...))
	return err
}
