package cli

import (
	"fmt"
	"strings"

	"github.com/jedib0t/go-pretty/v6/table"

	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/text/plain"
)

// printResult treats all of the result as untrusted, since it may come from anyone's replay.
func (a *app) printResult(r *match.Result) {
	rules := r.Preset
	if r.Map != "" {
		rules += ", map " + r.Map
	}
	a.printf("%s, preset %s, seed %d, %s\n\n", plain.Line(r.Game), plain.Line(rules), r.Seed, count(r.Steps, "step"))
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
