package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/batch"
	"github.com/bout-arena/bout/internal/batch/report"
	"github.com/bout-arena/bout/internal/batch/runfolder"
	"github.com/bout-arena/bout/internal/batch/tournamentrun"
	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/text/plain"
	"github.com/bout-arena/bout/internal/text/suggest"
	"github.com/bout-arena/bout/internal/tournament"
)

const (
	// mostColumns and mostPairings are what a terminal shows of a cross-table and a bracket.
	mostColumns  = 16
	mostPairings = 32
)

const formatHelp = `The formats are:
  round-robin          every bot meets every other
  swiss                bots on equal points meet, for a few rounds
  single-elimination   a bracket, seeded in the order of the arguments
  double-elimination   the same, but a bot is out at its second lost pairing
  gauntlet             every bot meets each --against bot, on the same seeds

A level elimination pairing plays up to %d more seeds from both seats, and then goes to the better seed.`

type tournamentOptions struct {
	runFlags
	format   string
	schedule tournament.Config
	against  []string
}

func formatNames() (names []string) {
	for _, format := range tournament.Formats() {
		names = append(names, string(format))
	}
	return names
}

func (a *app) tournamentCommand() *cobra.Command {
	var options tournamentOptions
	cmd := &cobra.Command{
		Use:   "tournament GAME BOT... --out DIR",
		Short: "Play a tournament, and rank the bots",
		Long: "Play a tournament, and rank the bots. Run the same command again to resume it.\n\n" +
			fmt.Sprintf(formatHelp, tournament.TieBreakPairs) + "\n\n" + bot.BotHelp,
		Example: fmt.Sprintf("  bout tournament %[1]s ann/ bob/ %[2]s --out cup\n  bout tournament %[1]s class/* --against %[2]s --games 20 --keep-going --out marks",
			a.games[0].Name, exampleOpponent(a.games[0])),
		Args:              takes(2, anyNumber),
		ValidArgsFunction: a.completeGameAndBots,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := options.settle(cmd.Flags().Changed); err != nil {
				return usage(err)
			}
			return a.tournament(cmd.Context(), args[0], args[1:], &options)
		},
	}
	options.add(a, cmd)
	flags := cmd.Flags()
	flags.StringVar(&options.format, "format", "", "the `FORMAT` (default round-robin, or gauntlet with --against)")
	flags.IntVar(&options.schedule.Games, "games", 0, "play `N` matches in each pairing (default one seed, from every seat)")
	flags.IntVar(&options.schedule.Players, "players", 2, "seat `N` bots in each match of a round-robin")
	flags.IntVar(&options.schedule.Rounds, "rounds", 0, "play `N` Swiss rounds (default enough to find a winner)")
	flags.StringArrayVar(&options.against, "against", nil, "a `BOT` that every entrant of a gauntlet plays; may be repeated")
	completeFlag(cmd, "format", cobra.FixedCompletions(formatNames(), cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

// settle checks the flags, and fills in the format.
func (o *tournamentOptions) settle(given func(flag string) bool) error {
	if o.format == "" && len(o.against) > 0 {
		o.format = string(tournament.Gauntlet)
	}
	o.schedule.Format = cmp.Or(tournament.Format(o.format), tournament.RoundRobin)
	switch {
	case !slices.Contains(tournament.Formats(), o.schedule.Format):
		return suggest.Unknown("format", o.format, formatNames())
	case o.out == "":
		return errors.New("a tournament needs a folder for its results; add --out DIR")
	case o.schedule.Format == tournament.Gauntlet && len(o.against) == 0:
		return errors.New("a gauntlet needs a bot for the entrants to play; add --against BOT")
	case given("games") && o.schedule.Games < 1:
		return fmt.Errorf("--games takes 1 or more matches, not %d", o.schedule.Games)
	case given("rounds") && o.schedule.Rounds < 1:
		return fmt.Errorf("--rounds takes 1 or more rounds, not %d", o.schedule.Rounds)
	}
	return nil
}

func (a *app) tournament(ctx context.Context, gameName string, botArgs []string, options *tournamentOptions) error {
	// When a command with * is run again to resume, the run's own folder is among its bots.
	botArgs = slices.DeleteFunc(botArgs, func(arg string) bool {
		return isSameFile(filepath.Join(arg, runfolder.DescriptionName), filepath.Join(options.out, runfolder.DescriptionName))
	})
	run, err := a.planRun(ctx, &options.runFlags, gameName, options.schedule.Players, slices.Concat(botArgs, options.against))
	if err != nil {
		return err
	}
	bots := run.lineup.Bots
	config := tournamentrun.Config{Schedule: options.schedule, Entrants: bots[:len(botArgs)], Against: bots[len(botArgs):]}
	if err := config.Check(); err != nil {
		return usage(err)
	}
	var s *tournamentrun.Summary
	err = run.play(ctx, func(b *batch.Batch) (err error) {
		if s, err = tournamentrun.Run(ctx, b, config); s == nil {
			return err
		}
		// After a full disk, the first failure says it all.
		return cmp.Or(err, b.Folder.Write(runfolder.ReportName, func(w io.Writer) error {
			return report.Write(w, s, run.rules.Game.Achievements)
		}))
	})
	if s == nil {
		return err
	}
	if s.Repeats > 0 && a.json {
		a.warn("%s", s.RepeatsNote())
	}
	return errors.Join(a.report(s, func() {
		a.printTournament(s)
		if err == nil {
			a.printf("To see the report and the replays: %s\n", plain.Line(commandLine("view", options.out)))
		}
	}), run.cutShort(ctx, err))
}

func (a *app) printTournament(s *tournamentrun.Summary) {
	a.printf("%s, preset %s, seed %d, %s, %s\n\n", s.Game, s.Preset, s.Seed, s.Format, countMatches(s.Matches))
	a.printStandings(s)
	if s.Tournament.Config().Eliminates() {
		a.printBracket(s)
	} else if len(s.Rivals()) <= mostColumns {
		a.printCrossTable(s)
	}
	heading := "\nAchievements:\n"
	for _, b := range s.Standings {
		if len(b.Achievements) > 0 {
			a.printf("%s  %s: %s\n", heading, b.Name, plain.Line(strings.Join(a.achievementTitles(s.Game, b.Achievements), "; ")))
			heading = ""
		}
	}
	if s.Repeats > 0 {
		a.printf("\nNote: %s\n", s.RepeatsNote())
	}
	a.printf("\n%s\n", s.Conclusion())
}

func rankOf(b *tournamentrun.Standing) string {
	if b.Rank == 0 {
		return "-"
	}
	return fmt.Sprint(b.Rank)
}

func (a *app) printStandings(s *tournamentrun.Summary) {
	var rows []table.Row
	for _, b := range s.Everyone() {
		rows = append(rows, table.Row{
			rankOf(b), b.Name, b.Played, b.Wins, b.Draws, b.Losses, tournamentrun.FormatPoints(b.Points),
			fmt.Sprintf("%+.0f", batch.Round(b.Elo, 0)), fmt.Sprintf("±%.0f", (b.EloHigh-b.EloLow)/2), formatScore(b.MeanScore), b.Forfeits,
		})
	}
	a.printTable(table.Row{"rank", "bot", "played", "wins", "draws", "losses", "points", "Elo", "95%", "mean score", "forfeits"}, rows, "bot")
}

func (a *app) printCrossTable(s *tournamentrun.Summary) {
	heading := table.Row{"#", "points against"}
	for i, rival := range s.Rivals() {
		if rival.Rank == 0 {
			heading = append(heading, rival.Name)
		} else {
			heading = append(heading, i+1)
		}
	}
	var rows []table.Row
	for i, b := range s.Standings {
		row := table.Row{i + 1, b.Name}
		for _, rival := range s.Rivals() {
			if points, outOf := s.Versus(b, rival); outOf > 0 {
				row = append(row, tournamentrun.FormatPoints(points))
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
func (a *app) printBracket(s *tournamentrun.Summary) {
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
			points := tournamentrun.FormatPoints(winner.Points) + "–" + tournamentrun.FormatPoints(loser.Points)
			if winner.Points == loser.Points {
				points += ", on seeding"
			}
			rows = append(rows, table.Row{tournamentrun.RoundName(s.Format, round), winner.Name, loser.Name, points})
		}
	}
	if len(rows) > 0 {
		a.printf("\n")
		a.printTable(table.Row{"round", "winner", "loser", "points"}, rows[max(0, len(rows)-mostPairings):], "round", "winner", "loser", "points")
	}
}
