package client

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/fileio"
	"github.com/bout-arena/bout/internal/fileio/sheet"
)

// TokenFile hands out the tokens of imports. A token is given only once, so the file never loses one.
type TokenFile struct {
	path string
	// stored is what the file held, if anything.
	stored []byte
	table  *sheet.Table
	// replaced means that a token of stored is no longer in table.
	replaced, changed bool
}

// NewTokenFile returns an empty one, for [TokenFile.Write].
func NewTokenFile() *TokenFile {
	table := &sheet.Table{Header: api.TokenColumns, Index: map[string]int{}}
	for i, name := range api.TokenColumns {
		table.Index[name] = i
	}
	return &TokenFile{table: table}
}

// OpenTokenFile reads the tokens that a path has. It refuses one that holds anything else, or cannot be written.
func OpenTokenFile(path string) (f *TokenFile, err error) {
	f = NewTokenFile()
	if f.path = path; fileio.IsFile(path) {
		if f.stored, err = os.ReadFile(path); err != nil {
			return nil, fileio.Unreadable(path, err)
		}
	}
	if len(f.stored) > 0 {
		var columns []sheet.Column
		for _, name := range api.TokenColumns {
			columns = append(columns, sheet.Column{Name: name})
		}
		f.table, err = sheet.Read(f.stored, columns...)
		if err != nil || slices.ContainsFunc(f.table.Rows, func(r sheet.Row) bool { return r.Problem != "" }) {
			return nil, fmt.Errorf("%s exists, and is not a file of tokens that can be added to; name another with -o", path)
		}
	}
	if info, err := os.Stat(path); err == nil && os.SameFile(info, nullDevice()) {
		return nil, errors.New("the tokens cannot be shown again, so name a file that keeps them")
	}
	return f, fileio.CheckWritable(path)
}

func nullDevice() os.FileInfo {
	info, _ := os.Stat(os.DevNull)
	return info
}

// Add puts in the new tokens, each in place of any that its member had, and returns their number.
func (f *TokenFile) Add(members []api.ImportedMember) (added int) {
	type key struct{ team, member string }
	t, rows := f.table, map[key]sheet.Row{}
	for _, row := range t.Rows {
		rows[key{sheet.Text(t.Cell(row, "team")), sheet.Text(t.Cell(row, "member"))}] = row
	}
	for _, m := range members {
		if m.Token == "" {
			continue
		}
		k := key{sheet.Text(m.Team), sheet.Text(m.Member)}
		row, found := rows[k]
		if delete(rows, k); !found {
			row.Cells = make([]string, len(t.Header))
			t.Rows = append(t.Rows, row)
		}
		row.Cells[t.Index["team"]], row.Cells[t.Index["member"]], row.Cells[t.Index["token"]] = k.team, k.member, m.Token
		f.replaced, f.changed = f.replaced || found, true
		added++
	}
	return added
}

// Write writes it as CSV.
func (f *TokenFile) Write(w io.Writer) error {
	rows := [][]string{f.table.Header}
	for _, row := range f.table.Rows {
		cells := make([]string, len(row.Cells))
		for i, cell := range row.Cells {
			cells[i] = sheet.Text(cell)
		}
		rows = append(rows, cells)
	}
	return sheet.Write(w, rows)
}

// Save writes it for its owner's eyes alone. A token that was replaced may be another contest's, and
// still good, so the earlier file is then kept under the name that is returned.
func (f *TokenFile) Save() (earlier string, err error) {
	if len(f.stored) > 0 && !f.changed {
		return "", nil
	}
	if f.replaced {
		for n := 1; earlier == "" || fileio.Exists(earlier); n++ {
			earlier = fmt.Sprintf("%s.old-%d.csv", strings.TrimSuffix(f.path, ".csv"), n)
		}
		err := fileio.WritePrivate(earlier, func(w io.Writer) error {
			_, err := w.Write(f.stored)
			return err
		})
		if err != nil {
			return "", err
		}
	}
	return earlier, fileio.WritePrivate(f.path, f.Write)
}
