package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/batch"
	"github.com/bout-arena/bout/internal/batch/report"
	"github.com/bout-arena/bout/internal/batch/tournament"
	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/text/plain"
	pairing "github.com/bout-arena/bout/internal/tournament"
)

const (
	// maxColumns and maxPairings bound what a terminal shows of a cross-table and a bracket.
	maxColumns  = 16
	maxPairings = 32
)

const formatHelp = `The formats are:
  round-robin          every bot meets every other
  swiss                bots on equal points meet, for a few rounds
  single-elimination   a bracket, seeded in the order of the arguments
  double-elimination   the same, but a bot is out at its second lost pairing
  gauntlet             every bot meets each --against bot, on the same seeds
  heats                seeded groups of --players, of which the best --advance go on

A level elimination pairing, or a heat that is level at its cut, plays up to %d more seeds from
every seat, and then goes to the better seed.`

type tournamentOptions struct {
	runFlags
	tournament.Options
}

func (a *app) tournamentCommand() *cobra.Command {
	var options tournamentOptions
	g := a.games[0]
	cmd := &cobra.Command{
		Use:   "tournament GAME BOT... --out DIR",
		Short: "Play a tournament, and rank the bots",
		Long: "Play a tournament, and rank the bots. Run the same command again to resume it.\n\n" +
			fmt.Sprintf(formatHelp, pairing.MaxTieBreaks) + "\n\n" + bot.BotHelp,
		Example: examples("tournament "+g.Name+" ann/ bob/ "+exampleOpponent(g)+" --out cup",
			"tournament "+g.Name+" class/* --against "+exampleOpponent(g)+" --games 20 --keep-going --sandbox --out marks"),
		Args:              argCount(2, unlimited),
		ValidArgsFunction: a.completeGameAndBots,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := options.checkCounts(cmd.Flags().Changed); err != nil {
				return usage(err)
			}
			options.Entrants = args[1:]
			return a.tournament(cmd.Context(), args[0], &options)
		},
	}
	options.add(a, cmd)
	flags := cmd.Flags()
	flags.StringVar(&options.Format, "format", "", "the `FORMAT` (default round-robin, or gauntlet with --against)")
	flags.IntVar(&options.Games, "games", 0, "play `N` matches in each pairing (default one seed on each map, from every seat)")
	flags.IntVar(&options.Players, "players", 2, "seat `N` bots in each match")
	flags.IntVar(&options.Advance, "advance", 0, "let the best `N` of each heat go on (default half of --players)")
	flags.IntVar(&options.Rounds, "rounds", 0, "play `N` Swiss rounds (default enough to find a winner)")
	flags.StringArrayVar(&options.Against, "against", nil, "a `BOT` that every entrant of a gauntlet plays; may be repeated")
	completeFlag(cmd, "format", cobra.FixedCompletions(tournament.Formats(), cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

func (o *tournamentOptions) checkCounts(given func(flag string) bool) error {
	switch {
	case given("games") && o.Games < 1:
		return fmt.Errorf("--games takes 1 or more matches, not %d", o.Games)
	case given("rounds") && o.Rounds < 1:
		return fmt.Errorf("--rounds takes 1 or more rounds, not %d", o.Rounds)
	case given("advance") && o.Advance < 1:
		return fmt.Errorf("--advance takes 1 or more bots, not %d", o.Advance)
	}
	return nil
}

func (a *app) tournament(ctx context.Context, gameName string, options *tournamentOptions) error {
	common, err := options.options(ctx, a, gameName, options.Players)
	if err != nil {
		return err
	}
	s, err := tournament.Run(ctx, common, options.Options)
	if s == nil {
		return err
	}
	if s.Repeats > 0 && a.json {
		a.warn("%s", s.RepeatsNote())
	}
	return a.reportWith(err, s, func() {
		a.printTournament(s)
		if err == nil {
			a.printf("To see the report and the replays: %s\n", a.viewLine(s.Game, options.out))
		}
	})
}

func (a *app) printTournament(s *report.Summary) {
	a.printf("%s, preset %s, seed %d, %s, %s\n\n", s.Game, s.Preset, s.Seed, s.Format, countMatches(s.Matches))
	a.printStandings(s)
	switch {
	case s.Format == pairing.Heats:
		a.printHeats(s)
	case s.Format.IsBracket():
		a.printBracket(s)
	case len(s.Columns()) <= maxColumns:
		a.printCrossTable(s)
	}
	heading := "\nAchievements:\n"
	for _, b := range s.Standings {
		if len(b.Achievements) > 0 {
			a.printf("%s  %s: %s\n", heading, b.Name, plain.Line(strings.Join(a.games.AchievementTitles(s.Game, b.Achievements), "; ")))
			heading = ""
		}
	}
	if s.Repeats > 0 {
		a.printf("\nNote: %s\n", s.RepeatsNote())
	}
	a.printf("\n%s\n", s.Conclusion())
}

func rankOf(b *report.Standing) string {
	if b.Rank == 0 {
		return "-"
	}
	return fmt.Sprint(b.Rank)
}

func (a *app) printStandings(s *report.Summary) {
	var rows []table.Row
	for _, b := range s.Everyone() {
		row := table.Row{
			rankOf(b), b.Name, b.Played, b.Wins, b.Draws, b.Losses, pairing.FormatPoints(b.Points),
			fmt.Sprintf("%+.0f", batch.Round(b.Elo, 0)), fmt.Sprintf("±%.0f", (b.EloHigh-b.EloLow)/2), formatScore(b.MeanScore), b.Forfeits,
		}
		if s.Format.Eliminates() {
			row = append(row, s.Reached(b))
		}
		rows = append(rows, row)
	}
	heading := table.Row{"rank", "bot", "played", "wins", "draws", "losses", "points", "Elo", "95%", "mean score", "forfeits"}
	if s.Format.Eliminates() {
		heading = append(heading, "reached")
	}
	a.printTable(heading, rows, "bot", "reached")
	a.printf("Ranked by %s.\n", s.RankedBy)
}

func (a *app) printCrossTable(s *report.Summary) {
	heading := table.Row{"#", "points against"}
	for i, rival := range s.Columns() {
		if rival.Rank == 0 {
			heading = append(heading, rival.Name)
		} else {
			heading = append(heading, i+1)
		}
	}
	var rows []table.Row
	for i, b := range s.Standings {
		row := table.Row{i + 1, b.Name}
		for _, rival := range s.Columns() {
			if points, outOf := s.Versus(b, rival); outOf > 0 {
				row = append(row, pairing.FormatPoints(points))
			} else {
				row = append(row, "·")
			}
		}
		rows = append(rows, row)
	}
	a.printf("\n")
	a.printTable(heading, rows, "points against")
}

// printBracket lists the last of the pairings that have been decided.
func (a *app) printBracket(s *report.Summary) {
	var rows []table.Row
	for _, round := range s.Tournament.Rounds() {
		for _, p := range round.Pairings {
			if !p.Decided || len(p.Matches) == 0 {
				continue
			}
			winner, loser := p.Sides[0], p.Sides[1]
			if p.Winner == loser.Name {
				winner, loser = loser, winner
			}
			points := pairing.FormatPoints(winner.Points) + "–" + pairing.FormatPoints(loser.Points)
			if p.OnSeeding {
				points += ", on seeding"
			}
			rows = append(rows, table.Row{round.Name(s.Format), winner.Name, loser.Name, points})
		}
	}
	if len(rows) > 0 {
		a.printf("\n")
		a.printTable(table.Row{"round", "winner", "loser", "points"}, rows[max(0, len(rows)-maxPairings):], "round", "winner", "loser", "points")
	}
}

// printHeats lists the last of the heats that have been decided.
func (a *app) printHeats(s *report.Summary) {
	var rows []table.Row
	for _, round := range s.Tournament.Rounds() {
		for _, p := range round.Pairings {
			if p.Decided && len(p.Matches) > 0 {
				on, out := describeHeat(p)
				rows = append(rows, table.Row{round.Name(s.Format), on, out})
			}
		}
	}
	if len(rows) > 0 {
		a.printf("\n")
		a.printTable(table.Row{"round", "through", "out"}, rows[max(0, len(rows)-maxPairings):], "round", "through", "out")
	}
}

// describeHeat lists those that went on from a heat and the rest, best first, with their points.
func describeHeat(p pairing.Pairing) (on, out string) {
	var sides []string
	for _, side := range p.ByPlace() {
		sides = append(sides, plain.Isolate(plain.Line(side.Name))+" "+side.FormatPoints())
	}
	cut := min(max(p.Advance, 0), len(sides)) // It may come from a server.
	if on = strings.Join(sides[:cut], ", "); p.OnSeeding {
		on += ", on seeding"
	}
	return on, strings.Join(sides[cut:], ", ")
}
