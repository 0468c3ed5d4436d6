package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/batch/compare"
	"github.com/bout-arena/bout/internal/batch/paired"
	"github.com/bout-arena/bout/internal/batch/tune"
	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/text/plain"
)

func (a *app) tuneCommand() *cobra.Command {
	var (
		run     runFlags
		field   fieldFlags
		options tune.Options
	)
	g := a.games[0]
	cmd := &cobra.Command{
		Use:   "tune GAME BOT",
		Short: "Search for the best values of a bot's parameters",
		Long: "Search for the best values of the [params] in a bot's bout.toml, against the --against bots or else by self-play.\n" +
			"A fifth of the matches then check them against the starting values, on fresh seeds. --param holds one fixed.\n\n" + bot.BotHelp,
		Example: examples("tune "+g.Name+" mybot --games 2000 --out runs/tune",
			"tune "+g.Name+" mybot --against "+exampleOpponent(g)+" --by margin --out runs/tune --write"),
		Args:              argCount(2, 2),
		ValidArgsFunction: a.completeGameAndBots,
		RunE: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("games") && (options.Games < 1 || options.Games > paired.MaxGames) {
				return usage(fmt.Errorf("--games takes 1 to %d matches, not %d", paired.MaxGames, options.Games))
			}
			options.Bot, options.Options, options.Require = args[1], field.Options, field.require
			return a.tune(cmd.Context(), args[0], &run, options)
		},
	}
	run.add(a, cmd)
	field.add(cmd)
	flags := cmd.Flags()
	flags.IntVar(&options.Games, "games", 0, fmt.Sprintf("play at most `N` matches, the check included (default %d)", tune.DefaultGames))
	flags.BoolVar(&options.Write, "write", false, "put the values into the bot's bout.toml, unless the check finds them weaker or fails --require")
	return cmd
}

func (a *app) tune(ctx context.Context, gameName string, flags *runFlags, options tune.Options) error {
	common, err := flags.options(ctx, a, gameName, options.Players)
	if err != nil {
		return err
	}
	options.PlayCommand = flags.playCommand(common)
	s, err := tune.Run(ctx, common, options)
	if s == nil || s.Games == 0 && err != nil && !a.json {
		return err
	}
	if a.json {
		for _, note := range s.Notes() {
			a.warn("%s", note)
		}
	}
	if options.Write && s.Finished && s.Written == "" && err == nil {
		a.warn("bout.toml is left as it was, because the tuned values are weaker")
	} else if options.Write && is[compare.RequirementError](err) {
		a.warn("bout.toml is left as it was, because the check fails --require")
	}
	return a.reportMeasured(err, s, func() { a.printTuning(s, options.Write) })
}

func (a *app) printTuning(s *tune.Summary, write bool) {
	a.printf("%s, preset %s, seed %d, %s\n\n", s.Game, s.Preset, s.Seed, countMatches(s.Games))
	var rows []table.Row
	for _, row := range s.Rows() {
		rows = append(rows, table.Row{row[0], row[1], row[2], row[3]})
	}
	a.printTable(table.Row{"parameter", "range", "start", "tuned"}, rows, "parameter", "range")
	if s.Check != nil && s.Check.Games > 0 {
		a.printf("\nThe check, against the starting values:\n\n")
		a.printResults(s.Check)
	}
	a.printf("\n")
	for _, note := range s.Notes() {
		a.printf("Note: %s\n", plain.Line(note))
	}
	a.printf("%s\n\n", plain.Line(strings.TrimSpace(s.Headline()+". "+s.Conclusion())))
	if s.Written != "" {
		a.printf("The values are now in %s\n", plain.Line(s.Written))
	} else if s.Gained() && !write {
		a.printf("To keep them, run the same command with --write; it plays no more matches.\n")
	}
	a.printf("The report is %s\n", plain.Line(s.Report))
}
