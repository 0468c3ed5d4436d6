package cli

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	json "github.com/go-json-experiment/json/v1"
	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/jedib0t/go-pretty/v6/text"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/text/plain"
)

// report prints v with --json, and otherwise calls text.
func (a *app) report(v any, text func()) error {
	if !a.json {
		text()
		return nil
	}
	encoder := json.NewEncoder(a.Out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(v)
}

func (a *app) printf(format string, args ...any) { fmt.Fprintf(a.Out, format, args...) }

func (a *app) warn(format string, args ...any) {
	fmt.Fprintln(a.Err, "warning:", plain.Text(fmt.Sprintf(format, args...)))
}

// printNote prints progress to standard error, escaped, since the text may come from a server.
func (a *app) printNote(note string) { fmt.Fprintln(a.Err, plain.Line(note)) }

// printLine prints to standard output, escaped, since the text may come from a server.
func (a *app) printLine(format string, args ...any) {
	a.printf("%s\n", plain.Line(fmt.Sprintf(format, args...)))
}

// printTable prints rows under a heading. The columns that are named in textColumns align left, and
// the rest, which hold numbers, right.
func (a *app) printTable(heading table.Row, rows []table.Row, textColumns ...string) {
	t := table.NewWriter()
	style := table.StyleDefault
	style.Options, style.Format.Header = table.OptionsNoBordersAndSeparators, text.FormatDefault
	t.SetStyle(style)
	t.SuppressTrailingSpaces()
	var columns []table.ColumnConfig
	for i, name := range heading {
		align := text.AlignRight
		if slices.Contains(textColumns, fmt.Sprint(name)) {
			align = text.AlignLeft
		}
		columns = append(columns, table.ColumnConfig{Number: i + 1, Align: align, AlignHeader: align})
	}
	t.SetColumnConfigs(columns)
	t.AppendHeader(heading)
	for _, row := range rows {
		cells := make(table.Row, len(row))
		for i, cell := range row {
			cells[i] = plain.Isolate(fmt.Sprint(cell))
		}
		t.AppendRow(cells)
	}
	a.printf("%s\n", t.Render())
}

func formatScore(score float64) string {
	if score == math.Trunc(score) {
		return strconv.FormatFloat(score, 'f', 0, 64)
	}
	return strconv.FormatFloat(score, 'f', 2, 64)
}

func formatMs(ms float64) string {
	if ms >= 1000 {
		return fmt.Sprintf("%.2f s", ms/1000)
	}
	return fmt.Sprintf("%.1f ms", ms)
}

// count gives "1 step" or "2 steps".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

func formatTime(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.Local().Format("Jan _2 15:04:05")
}

func formatRating(r api.Rating) string {
	return fmt.Sprintf("%.0f ± %.0f", math.Round(r.Elo), math.Round(r.Elo)-math.Round(r.Low))
}

// formatVersion returns "" for 0, which means no version.
func formatVersion(number int) string {
	if number == 0 {
		return ""
	}
	return fmt.Sprint("v", number)
}

// tagList is a comma-separated list of labels, for a table's cell.
type tagList []string

func (m *tagList) add(holds bool, word string) {
	if holds {
		*m = append(*m, word)
	}
}

func (m tagList) String() string { return plain.Line(strings.Join(m, ", ")) }
