package cli

import (
	"strings"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/batch/corpus"
	"github.com/bout-arena/bout/internal/batch/stats"
	"github.com/bout-arena/bout/internal/text/plain"
)

// detailedBots is how many bots of a game are printed in full, unless some are named.
const detailedBots = 4

func (a *app) statsCommand() *cobra.Command {
	var bots []string
	cmd := &cobra.Command{
		Use:   "stats RUN...",
		Short: "Show why a bot wins or loses, from a folder of replays",
		Long: `Show what each bot does more or less often than its opponents, and in its wins than in its losses; how the
score goes; where it loses the lead; why its orders are ignored; and the means of its metrics.

RUN is the --out folder of a run, any folder with replays in it at any depth, or a replay.`,
		Example:           examples("stats runs/v2", "stats downloads/ --bot otters --json"),
		Args:              argCount(1, unlimited),
		ValidArgsFunction: completeReplay,
		RunE: func(cmd *cobra.Command, args []string) error {
			s, err := stats.Compute(cmd.Context(), &corpus.Corpus{Paths: args})
			if err != nil {
				return err
			}
			if len(bots) > 0 {
				if err := s.Only(bots); err != nil {
					return usage(err)
				}
			}
			for _, note := range s.Notes {
				a.warn("%s", note)
			}
			return a.report(s, func() { a.printStats(s, max(detailedBots, len(bots))) })
		},
	}
	cmd.Flags().StringArrayVar(&bots, "bot", nil, "show only the bot called `NAME`; may be repeated")
	return cmd
}

func (a *app) printStats(s *stats.Stats, detailed int) {
	for i, g := range s.Games {
		if i > 0 {
			a.printf("\n")
		}
		a.printf("%s, preset %s, %s\n\n", plain.Line(g.Game), plain.Line(strings.Join(g.Presets, " and ")), countMatches(g.Matches))
		var rows []table.Row
		for _, b := range g.Bots {
			rows = append(rows, table.Row{plain.Line(b.Name), b.Matches, b.Wins, b.Draws, b.Losses, b.Forfeited(), stats.Number(b.Score.PerMatch)})
		}
		a.printTable(table.Row{"bot", "matches", "wins", "draws", "losses", "forfeits", "mean score"}, rows, "bot")
		for _, b := range g.Bots[:min(len(g.Bots), detailed)] {
			a.printBotStats(g.Game, b)
		}
		if more := len(g.Bots) - detailed; more > 0 {
			a.printf("\nFor the %s, add --bot NAME.\n", count(more, "other bot"))
		}
	}
}

func (a *app) printBotStats(game string, b *stats.Bot) {
	a.printf("\n== %s ==\n", plain.Isolate(plain.Line(b.Name)))
	for _, finding := range b.Findings {
		a.printf(" * %s\n", plain.Line(finding))
	}
	for _, t := range []*stats.Table{b.EventTable(), b.ScoreTable(), b.ReasonTable(), b.MetricTable()} {
		if t == nil {
			continue
		}
		var rows []table.Row
		for _, row := range t.Rows {
			rows = append(rows, escapedRow(row))
		}
		a.printf("\n")
		a.printTable(escapedRow(t.Heading), rows, t.Heading[0])
	}
	if b.Lead == nil || len(b.Lead.Largest) == 0 {
		return
	}
	a.printf("\nThe largest leads that it lost:\n")
	for _, l := range b.Lead.Largest {
		a.printf("  # ahead by %s at step %d, behind for good from step %d\n  %s\n", stats.Number(l.Lead), l.LeadStep, l.Step, a.viewLine(game, l.Replay))
	}
}

func escapedRow(cells []string) (row table.Row) {
	for _, cell := range cells {
		row = append(row, plain.Line(cell))
	}
	return row
}
