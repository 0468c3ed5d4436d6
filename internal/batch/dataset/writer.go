package dataset

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/bout-arena/bout/internal/engine/codec"
	"github.com/bout-arena/bout/internal/text/plain"
)

// Format is how a table is written.
type Format string

// The formats.
const (
	CSV   Format = "csv"
	JSONL Format = "jsonl"
)

// writer writes a table's rows. A cell is nil, a string, a json.RawMessage or anything else that encodes to JSON.
type writer struct {
	out     io.Writer
	columns []string
	// csv is nil for JSON Lines.
	csv  *csv.Writer
	rows int

	line  []byte
	cells []string
}

func newWriter(out io.Writer, format Format, columns []string) (*writer, error) {
	w := &writer{out: out, columns: columns}
	if format == JSONL {
		return w, nil
	}
	w.csv = csv.NewWriter(out)
	return w, w.csv.Write(columns)
}

func (w *writer) row(cells ...any) error {
	if w.rows++; w.csv != nil {
		return w.csvRow(cells)
	}
	w.line = w.line[:0]
	separator := byte('{')
	for i, cell := range cells {
		var err error
		w.line, _ = jsontext.AppendQuote(append(w.line, separator), w.columns[i]) // A column's name is valid text.
		if w.line, err = appendCell(append(w.line, ':'), cell); err != nil {
			return err
		}
		separator = ','
	}
	w.line = append(w.line, '}', '\n')
	_, err := w.out.Write(w.line)
	return err
}

func (w *writer) csvRow(cells []any) (err error) {
	w.cells = w.cells[:0]
	for _, cell := range cells {
		text, isText := cell.(string)
		if isText {
			text = plain.Cell(plain.Line(text))
		} else if w.line, err = appendCell(w.line[:0], cell); err != nil {
			return err
		} else if string(w.line) != "null" {
			text = string(w.line)
		}
		w.cells = append(w.cells, text)
	}
	return w.csv.Write(w.cells)
}

func appendCell(dst []byte, cell any) ([]byte, error) {
	raw, isRaw := cell.(json.RawMessage)
	switch {
	case cell == nil, isRaw && len(raw) == 0:
		return append(dst, "null"...), nil
	case isRaw:
		// A reader of JSON stops at bad Unicode, which a replay tolerates.
		return append(dst, strings.ToValidUTF8(string(raw), "\uFFFD")...), nil
	}
	return codec.Append(dst, cell)
}

func (w *writer) flush() error {
	if w.csv == nil {
		return nil
	}
	w.csv.Flush()
	return w.csv.Error()
}
