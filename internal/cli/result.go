package cli

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/jedib0t/go-pretty/v6/text"

	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/text/plain"
)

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
		for _, textColumn := range textColumns {
			if name == textColumn {
				align = text.AlignLeft
			}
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

// printResult treats all of the result as untrusted, since it may come from anyone's replay.
func (a *app) printResult(r *match.Result) {
	a.printf("%s, preset %s, seed %d, %s\n\n", plain.Line(r.Game), plain.Line(r.Preset), r.Seed, count(r.Steps, "step"))
	var rows []table.Row
	for seat, p := range r.Players {
		rows = append(rows, table.Row{seat, plain.Line(p.Name), p.Rank, formatScore(p.Score), formatMs(p.ThinkMs), p.Rejected, plain.Line(string(p.Status))})
	}
	a.printTable(table.Row{"seat", "bot", "rank", "score", "think time", "ignored", "status"}, rows, "bot", "status")
	for _, p := range r.Players {
		if notes := a.notesOn(r.Game, &p); notes != "" {
			a.printf("\n%s", plain.Text(notes))
		}
	}
	a.printf("\n%s\n%s\n", plain.Line(r.Verdict()), plain.Line(r.Explanation()))
}

func (a *app) notesOn(gameName string, p *match.PlayerResult) string {
	var notes strings.Builder
	if len(p.Achievements) > 0 {
		fmt.Fprintf(&notes, "%s earned: %s\n", p.Name, strings.Join(a.games.AchievementTitles(gameName, p.Achievements), "; "))
	}
	if len(p.CommonErrors) > 0 {
		fmt.Fprintf(&notes, "%s had %s ignored, most often for:\n", p.Name, count(p.Rejected, "order"))
		for _, e := range p.CommonErrors {
			fmt.Fprintf(&notes, "  %5d × %s\n", e.Count, e.Error)
		}
	}
	if p.Status != match.OK {
		when := "before the first step"
		if p.ForfeitStep != nil {
			when = fmt.Sprint("at step ", *p.ForfeitStep)
		}
		fmt.Fprintf(&notes, "%s forfeited %s: %s\n", p.Name, when, describeForfeit(match.Fault{Reason: p.Reason, Quotes: p.Quotes, LogTail: p.LogTail}))
	}
	return notes.String()
}

// describeForfeit shows the end of the log, if it is known, in place of its last line.
func describeForfeit(f match.Fault) string {
	if f.LogTail == "" {
		return f.Error()
	}
	f.LastLine = ""
	return f.Error() + "\nThe end of its log:\n  | " + strings.ReplaceAll(f.LogTail, "\n", "\n  | ")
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
