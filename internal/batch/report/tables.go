package report

import (
	"fmt"
	"html"
	"html/template"
	"math"
	"net/url"
	"strings"

	"github.com/bout-arena/bout/internal/tournament"
)

const (
	// shades is the number of steps from losing everything to winning everything.
	shades = 8
	// maxLabelled is the widest cross-table whose cells say whom they are about.
	maxLabelled = 40
)

// crossTable has a row for each entrant, and a column for each bot that it can meet.
type crossTable struct {
	Columns []*Standing
	Rows    []crossRow
	Dense   bool
}

type crossRow struct {
	*Standing
	Cells template.HTML
}

// newCrossTable writes the cells itself: a template would take a second over a large field's.
func newCrossTable(s *Summary) *crossTable {
	t := &crossTable{Columns: s.Columns(), Dense: len(s.Columns()) > maxLabelled}
	for _, b := range s.Standings {
		var cells strings.Builder
		for _, opponent := range t.Columns {
			points, outOf := s.Versus(b, opponent)
			if outOf == 0 {
				cells.WriteString("<td>")
				continue
			}
			text := tournament.FormatPoints(points)
			fmt.Fprintf(&cells, "<td class=s%.0f", math.Round(shades*points/float64(outOf)))
			if !t.Dense {
				fmt.Fprintf(&cells, ` title="%s took %s of %d from %s"`, html.EscapeString(b.Name), text, outOf, html.EscapeString(opponent.Name))
			}
			if m := s.Sample.Between(b, opponent); m != nil {
				text = fmt.Sprintf(`<a href="%s">%s</a>`, html.EscapeString(href(m)), text)
			}
			cells.WriteString(">" + text)
		}
		t.Rows = append(t.Rows, crossRow{b, template.HTML(cells.String())})
	}
	return t
}

// href spells a replay's path so that it can only be a relative link.
func href(m *Match) string {
	return (&url.URL{Path: strings.TrimLeft(m.Replay, "/")}).String()
}

// swissTable has a row for each bot, and a column for each round.
type swissTable struct {
	Rounds []tournament.Round
	Rows   []swissRow
}

type swissRow struct {
	*Standing
	Cells []swissCell
}

type swissCell struct {
	Opponent, Points, Outcome, Replay string
	Bye                               bool
}

func newSwissTable(s *Summary) *swissTable {
	t := &swissTable{Rounds: s.Tournament.Rounds()}
	cells := map[string][]swissCell{}
	for _, round := range t.Rounds {
		for _, p := range round.Pairings {
			for i, own := range p.Sides {
				other := p.Sides[1-i]
				cell := swissCell{Opponent: other.Name, Bye: other.Bye}
				if len(p.Matches) > 0 {
					cell.Points = tournament.FormatPoints(own.Points) + "–" + tournament.FormatPoints(other.Points)
					cell.Outcome = outcome(own.Points, other.Points)
					if m := s.Sample.ByID(p.Matches[min(i, len(p.Matches)-1)]); m != nil {
						cell.Replay = m.Replay
					}
				}
				cells[own.Name] = append(cells[own.Name], cell)
			}
		}
	}
	for _, b := range s.Standings {
		t.Rows = append(t.Rows, swissRow{b, cells[b.Name]})
	}
	return t
}
