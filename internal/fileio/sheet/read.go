// Package sheet reads tables as spreadsheets save them, and writes tables that spreadsheets open safely.
package sheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/bout-arena/bout/internal/fileio"
)

const (
	// maxTitleRows is how many rows may stand above the header.
	maxTitleRows = 20
	// maxColumns and maxRows bound the memory that short rows are padded to.
	maxColumns = 200
	maxRows    = 20_000
)

const saveAsCSV = `save it as "CSV UTF-8"`

// Column is one that a table is searched for, by its name or an alias. Only their letters and digits count.
type Column struct {
	Name     string
	Aliases  []string
	Optional bool
}

// Table is the rows under a header, without the blank ones.
type Table struct {
	Header []string
	Rows   []Row
	// Index has the position of each column that was found, by its name.
	Index map[string]int
}

// Row has a cell for each of the header's, trimmed, unless it has a problem.
type Row struct {
	// Line is where it starts in the file, from 1.
	Line  int
	Cells []string
	// Problem says why it cannot be read, if it cannot.
	Problem string
}

// Cell returns "" for a column that the table does not have.
func (t *Table) Cell(r Row, column string) string {
	if i, found := t.Index[column]; found {
		return r.Cells[i]
	}
	return ""
}

// OtherColumns lists the headings that were not searched for.
func (t *Table) OtherColumns() []string {
	others := slices.Clone(t.Header)
	for _, i := range t.Index {
		others[i] = ""
	}
	return slices.DeleteFunc(others, func(heading string) bool { return heading == "" })
}

// separatorLine is Excel's way to name the separator.
var separatorLine = regexp.MustCompile(`^(?i)"?sep=([,;\t|])"?[,;\t ]*\n`)

// Read finds the header by its columns, which also tells the separator. Its error is fit to show.
func Read(data []byte, columns ...Column) (*Table, error) {
	text, err := decode(data)
	if err != nil {
		return nil, err
	}
	separators := ",;\t|"
	if named := separatorLine.FindStringSubmatch(text); named != nil {
		separators, text = named[1], text[len(named[0])-1:]
	}
	var nearest Row
	var nearestIndex map[string]int
	for _, separator := range separators {
		rows := split(text, separator)
		for i, row := range rows[:min(len(rows), maxTitleRows+1)] {
			index, twice := locate(row.Cells, columns)
			switch complete := len(missing(index, columns)) == 0; {
			case complete && twice != "":
				return nil, fmt.Errorf("line %d has two columns for %q; rename or delete one", row.Line, twice)
			case complete:
				return newTable(row.Cells, index, rows[i+1:], separator)
			case nearest.Line == 0 || len(index) > len(nearestIndex):
				nearest, nearestIndex = row, index
			}
		}
	}
	var names []string
	for _, c := range columns {
		names = append(names, c.Name)
	}
	if nearest.Line == 0 {
		return nil, fmt.Errorf("the file is empty; it starts with a row that names the columns, as in %s", strings.Join(names, ","))
	}
	return nil, fmt.Errorf("line %d has no column named %s; the file starts with a row that names the columns, as in %s",
		nearest.Line, strings.Join(missing(nearestIndex, columns), " or "), strings.Join(names, ","))
}

// decode returns UTF-8 with LF line ends. An encoding that no mark declares is not guessed, as a wrong guess garbles names.
func decode(data []byte) (string, error) {
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")) {
		return "", errors.New("the file is a workbook (.xlsx, .xls or .ods) or an archive, not CSV; open it, and " + saveAsCSV)
	}
	data, err := io.ReadAll(fileio.NewTextReader(bytes.NewReader(data)))
	if err != nil {
		return "", err
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return "", errors.New("the file is not text, or its encoding is UTF-32, or UTF-16 without a byte-order mark; " + saveAsCSV)
	}
	text := strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(string(data))
	// This finds invalid bytes, and also the sign that an earlier conversion left for them.
	if i := strings.IndexRune(text, unicode.ReplacementChar); i >= 0 {
		return "", fmt.Errorf("line %d is not UTF-8: its encoding may be Windows-1252 or another, which cannot be told apart; %s",
			1+strings.Count(text[:i], "\n"), saveAsCSV)
	}
	return text, nil
}

func newReader(text string, separator rune) *csv.Reader {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.FieldsPerRecord, r.TrimLeadingSpace = separator, -1, separator != '\t'
	return r
}

// split leaves out the blank rows.
func split(text string, separator rune) (rows []Row) {
	for r := newReader(text, separator); ; {
		start := r.InputOffset()
		cells, err := r.Read()
		if errors.Is(err, io.EOF) {
			return rows
		}
		var row Row
		if failure, ok := errors.AsType[*csv.ParseError](err); !ok {
			row.Line, _ = r.FieldPos(0)
		} else if row.Line = failure.StartLine; errors.Is(err, csv.ErrBareQuote) && failure.Line == row.Line {
			// Only this line is read leniently, since an unclosed quote would then swallow the rows after it.
			lenient := newReader(text[start:r.InputOffset()], separator)
			lenient.LazyQuotes = true
			cells, _ = lenient.Read()
		} else {
			cells, row.Problem = nil, `a quotation mark is not closed at the end of its cell; close it, and write one inside a cell as ""`
		}
		for _, cell := range cells {
			row.Cells = append(row.Cells, strings.TrimFunc(cell, isPadding))
		}
		if row.Problem != "" || slices.ContainsFunc(row.Cells, isFilled) {
			rows = append(rows, row)
		}
	}
}

func isFilled(cell string) bool { return cell != "" }

// isPadding includes what comes unseen with pasted text, and the end-of-file mark of DOS.
func isPadding(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune("\ufeff\u200b\u200e\u200f\x1a", r)
}

func foldHeading(heading string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, heading)
}

// locate finds columns in a row. An alias counts only if the name itself is not there. twice names a column that is ambiguous.
func locate(cells []string, columns []Column) (index map[string]int, twice string) {
	index = map[string]int{}
	for _, c := range columns {
		for _, names := range [][]string{{c.Name}, c.Aliases} {
			if _, found := index[c.Name]; found {
				break
			}
			for i, cell := range cells {
				if !slices.Contains(names, foldHeading(cell)) {
					continue
				}
				if _, found := index[c.Name]; found {
					twice = c.Name
				}
				index[c.Name] = i
			}
		}
	}
	return index, twice
}

func missing(index map[string]int, columns []Column) (names []string) {
	for _, c := range columns {
		if _, found := index[c.Name]; !found && !c.Optional {
			names = append(names, fmt.Sprintf("%q", c.Name))
		}
	}
	return names
}

func newTable(header []string, index map[string]int, rows []Row, separator rune) (*Table, error) {
	for header[len(header)-1] == "" {
		header = header[:len(header)-1]
	}
	if len(header) > maxColumns || len(rows) > maxRows {
		return nil, fmt.Errorf("the file has more than %d columns or %d rows; leave out those that are not needed", maxColumns, maxRows)
	}
	t := &Table{Header: header, Index: index}
	for _, row := range rows {
		if len(row.Cells) > len(header) && slices.ContainsFunc(row.Cells[len(header):], isFilled) {
			row.Problem = fmt.Sprintf("it has more cells than the header; name every column, and put quotation marks around a cell that holds %q", string(separator))
		}
		row.Cells = append(row.Cells, make([]string, max(len(header)-len(row.Cells), 0))...)[:len(header)]
		// Files that were joined repeat the header.
		if !slices.EqualFunc(row.Cells, header, strings.EqualFold) {
			t.Rows = append(t.Rows, row)
		}
	}
	return t, nil
}
