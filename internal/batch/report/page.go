// Package report presents the results of a run. A report is one page in the viewer's look, which needs
// no other file and no script, and links to replays by their paths within the run's folder. A
// tournament also has JSON and CSV.
package report

import (
	"embed"
	"html/template"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/bout-arena/bout/internal/text/program"
	"github.com/bout-arena/bout/internal/tournament"
	"github.com/bout-arena/bout/internal/viewer"
)

//go:embed *.tmpl *.css
var files embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"baseStyles": func() template.CSS { return template.CSS(viewer.BaseCSS) },
		"styles": func(name string) (template.CSS, error) {
			css, err := files.ReadFile(name)
			return template.CSS(css), err
		},
		"program": program.Name,
		"points":  tournament.FormatPoints,
		"score":   formatScore,
		"elo":     formatElo,
		"layout":  Chart.layout,
		"widths":  widths,
		"isPart":  func(row []string) bool { return len(row) > 0 && strings.HasPrefix(row[0], " ") },
	}).ParseFS(files, "*.tmpl"))
})

// Page is a report made of text, charts and tables. All of its text is escaped.
type Page struct {
	// Kicker says what was run, Headline what came of it, and Lead more about that.
	Kicker, Headline, Lead string
	Facts                  []Fact
	// Notes qualify the headline. Empty ones are left out.
	Notes    []string
	Sections []Section
}

// Fact is a figure at the top of a page.
type Fact struct{ Name, Value string }

// Section shows those of its parts that are set, in this order.
type Section struct {
	Title, Text string
	Findings    []string
	Charts      []Chart
	Table       *Table
	Matches     []MatchCard
	Code        string
}

// Table has names in its first column and figures in the rest. A name that starts with a space is
// shown as a part of the row above.
type Table struct {
	Heading []string
	Rows    [][]string
	// Bars, if set, has for each row its first two figures, to draw against each other.
	Bars [][]float64
}

// MatchCard presents one match. Link and Command may be empty.
type MatchCard struct{ Title, Text, Link, LinkText, Command string }

// WriteHTML writes the page.
func (p *Page) WriteHTML(w io.Writer) error {
	return templates().ExecuteTemplate(w, "page.html.tmpl", p)
}

// widths gives each amount as a percentage of the largest.
func widths(amounts []float64) (shares []string) {
	if len(amounts) == 0 || slices.Max(amounts) <= 0 {
		return nil
	}
	for _, amount := range amounts {
		shares = append(shares, percent(100*max(amount, 0)/slices.Max(amounts)))
	}
	return shares
}
