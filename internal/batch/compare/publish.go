package compare

import (
	"context"
	"strings"

	"github.com/bout-arena/bout/internal/batch"
	"github.com/bout-arena/bout/internal/batch/report"
	"github.com/bout-arena/bout/internal/batch/runfolder"
)

// Publish gives each of the worst losses its command, and writes the report if the batch has a folder.
func (s *Summary) Publish(ctx context.Context, b *batch.Batch, commands *Commands) error {
	page := report.Comparison{
		Game: commands.game, Preset: s.Preset, Seed: s.Seed, New: s.New.Name, Old: s.Old.Name,
		Verdict: s.Verdict, Conclusion: s.Conclusion(), Notes: s.Notes(), Facts: append(s.Estimates(), s.conditions()...),
		Unit: "Elo", Matches: s.Games, Trace: s.trace, Final: s.final,
	}
	if s.By.ByScores() {
		page.Unit = string(s.By)
	}
	for i := range s.WorstLosses {
		loss := &s.WorstLosses[i]
		loss.Command = commands.spell(loss.entry)
		page.Losses = append(page.Losses, report.Loss{
			ID: loss.ID, Seed: loss.Seed, Seat: loss.Seat, Score: loss.Score, OpponentScore: loss.OpponentScore,
			Status: loss.Status, Replay: loss.Replay, Command: loss.Command,
		})
	}
	if b.Folder == nil {
		return nil
	}
	err := page.Write(ctx, b.Folder)
	if err == nil {
		s.Report = b.Folder.Path(runfolder.ReportName)
	}
	return err
}

func (s *Summary) conditions() (facts []report.Fact) {
	var names []string
	for _, o := range s.Against {
		names = append(names, o.Name)
	}
	if names != nil {
		facts = append(facts, report.Fact{Name: "Against", Value: strings.Join(names, ", ")})
	}
	if s.Vary != nil {
		facts = append(facts, report.Fact{Name: "Varied rules", Value: strings.Join(s.Vary, ", ")})
	}
	return facts
}
