package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/batch"
	"github.com/bout-arena/bout/internal/batch/compare"
	"github.com/bout-arena/bout/internal/batch/paired"
	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/rating"
	"github.com/bout-arena/bout/internal/text/plain"
	"github.com/bout-arena/bout/internal/text/program"
)

type compareOptions struct {
	runFlags
	field       fieldFlags
	games       int
	sprt        string
	alpha, beta float64
}

func (a *app) compareCommand() *cobra.Command {
	var options compareOptions
	g := a.games[0]
	cmd := &cobra.Command{
		Use:   "compare GAME NEW OLD",
		Short: "Find out whether a new bot is stronger than an old one",
		Long: "Find out whether the bot NEW is stronger than the bot OLD. They play each seed from both seats,\n" +
			"or with --against, each meets the same opponents on the same seeds.\n\n" + bot.BotHelp,
		Example: examples("compare "+g.Name+" mybot.py "+exampleOpponent(g), "compare "+g.Name+" v2/ v1/ --sprt 0,10 --out runs/v2",
			"compare "+g.Name+" v2/ v1/ --against "+exampleOpponent(g)+" --by margin --require not-weaker"),
		Args:              argCount(3, 3),
		ValidArgsFunction: a.completeGameAndBots,
		RunE: func(cmd *cobra.Command, args []string) error {
			config, err := options.parse(cmd.Flags().Changed)
			if err != nil {
				return usage(err)
			}
			config.New, config.Old = args[1], args[2]
			return a.compare(cmd.Context(), args[0], &options.runFlags, config)
		},
	}
	options.add(a, cmd)
	options.field.add(cmd)
	flags := cmd.Flags()
	flags.IntVar(&options.games, "games", 0, fmt.Sprintf("play `N` matches (default %d), or with --sprt at most N (default %d)", compare.DefaultGames, compare.DefaultSPRTGames))
	flags.StringVar(&options.sprt, "sprt", "", "stop once it is known which of `ELO0,ELO1` NEW's lead is nearer to, such as 0,10")
	flags.Float64Var(&options.alpha, "alpha", rating.DefaultErrorRate, "the `CHANCE` that --sprt says stronger when the lead is ELO0")
	flags.Float64Var(&options.beta, "beta", rating.DefaultErrorRate, "the `CHANCE` that --sprt says not stronger when the lead is ELO1")
	return cmd
}

// fieldFlags choose the conditions under which two bots are measured, and what the result must show.
type fieldFlags struct {
	paired.Options
	require []string
}

func (f *fieldFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.By, "by", "", "the `MEASURE` to go by: points, margin or score (default points)")
	flags.StringArrayVar(&f.Against, "against", nil, "a `BOT` to measure against; may be repeated")
	flags.IntVar(&f.Players, "players", 2, "seat `N` bots in each match, filling the other seats from --against")
	flags.StringArrayVar(&f.Vary, "vary", nil, "draw a rule anew for each seed, as `KEY=LOW..HIGH`; may be repeated")
	flags.StringSliceVar(&f.require, "require", nil, "exit with 1 unless the result meets this `CONDITION`: stronger, not-weaker or no-forfeits; may be repeated")
	completeFlag(cmd, "require", cobra.FixedCompletions(compare.Requirements(), cobra.ShellCompDirectiveNoFileComp))
	completeFlag(cmd, "by", cobra.FixedCompletions(paired.Measures(), cobra.ShellCompDirectiveNoFileComp))
}

func (o *compareOptions) parse(given func(flag string) bool) (compare.Options, error) {
	config := compare.Options{Options: o.field.Options, Games: o.games, Require: o.field.require}
	if given("sprt") {
		first, second, _ := strings.Cut(strings.Trim(o.sprt, "[]"), ",")
		elo0, err0 := strconv.ParseFloat(strings.TrimSpace(first), 64)
		elo1, err1 := strconv.ParseFloat(strings.TrimSpace(second), 64)
		if err0 != nil || err1 != nil {
			return config, fmt.Errorf("--sprt takes two numbers of Elo, such as 0,10, not %q", o.sprt)
		}
		config.Test = &rating.SPRT{Elo0: elo0, Elo1: elo1, Alpha: o.alpha, Beta: o.beta}
		if err := config.Test.Check(); err != nil {
			return config, fmt.Errorf("--sprt: %w", err)
		}
	} else if given("alpha") || given("beta") {
		return config, errors.New("--alpha and --beta are for a sequential test; add --sprt 0,10")
	}
	if given("games") && (o.games < 1 || o.games > paired.MaxGames) {
		return config, fmt.Errorf("--games takes 1 to %d matches, not %d", paired.MaxGames, o.games)
	}
	return config, nil
}

func (a *app) compare(ctx context.Context, gameName string, flags *runFlags, config compare.Options) error {
	common, err := flags.options(ctx, a, gameName, config.Players)
	if err != nil {
		return err
	}
	config.PlayCommand = flags.playCommand(common)
	s, err := compare.Run(ctx, common, config)
	if s == nil || s.Games == 0 && err != nil && !a.json {
		return err
	}
	if note := s.RepeatsNote(); note != "" && a.json {
		a.warn("%s", note)
	}
	return a.reportMeasured(err, s, func() { a.printComparison(s, flags.out) })
}

// reportMeasured is reportWith, except that an unmet requirement is a whole result, and only the exit status differs.
func (a *app) reportMeasured(err error, v any, text func()) error {
	if is[compare.RequirementError](err) {
		return errors.Join(a.report(v, text), err)
	}
	return a.reportWith(err, v, text)
}

// playCommand returns what spells the command line that plays one match with these flags, and more.
func (f *runFlags) playCommand(common *batch.Options) compare.PlayCommand {
	return func(mapName string, bots, more []string) string {
		// A result that was stored without the name is of the only map.
		if m, _ := common.Maps.Find(mapName); len(common.Maps) > 0 {
			more = append([]string{"--map", cmp.Or(m.Source, common.Maps[0].Source)}, more...)
		}
		var contest []string
		if f.likeServer {
			contest = likeServerWords(f.server)
		}
		// The last --set of a rule holds.
		return playLine(common.Rules.Game, bots, slices.Concat(contest, f.words(), more))
	}
}

func playLine(g *engine.Game, bots, flags []string) string {
	words := slices.Concat(bots, flags)
	if slices.ContainsFunc(bots, func(arg string) bool { return strings.HasPrefix(arg, "-") }) {
		words = slices.Concat(flags, []string{"--"}, bots)
	}
	return commandLine(append([]string{"play", g.NameFrom(".")}, words...)...)
}

func likeServerWords(server string) []string {
	if server == "" {
		return []string{"--like-server"}
	}
	return []string{"--like-server", "--server", server}
}

// words spells the flags that choose the rules and the clock.
func (f *matchFlags) words() (words []string) {
	add := func(flag, value string, given bool) {
		if given {
			words = append(words, flag, value)
		}
	}
	add("--preset", f.Preset, f.Preset != "")
	add("--rules", f.File, f.File != "")
	for _, setting := range f.Settings {
		add("--set", setting, true)
	}
	add("--startup-time", f.startup.value.String(), f.startup.given)
	add("--step-time", f.step.value.String(), f.step.given)
	add("--bank-time", f.bank.value.String(), f.bank.given)
	if f.noClock {
		words = append(words, "--no-clock")
	}
	if f.sandbox {
		words = append(words, "--sandbox")
	}
	return words
}

// commandLine spells a bout command for the user's shell.
func commandLine(words ...string) string {
	line := []string{program.Name()}
	for _, word := range words {
		line = append(line, plain.ShellWord(word))
	}
	return strings.Join(line, " ")
}

func (a *app) printComparison(s *compare.Summary, out string) {
	a.printf("%s, preset %s, seed %d, %s\n\n", s.Game, s.Preset, s.Seed, countMatches(s.Games))
	a.printResults(s)
	a.printf("\n%s\n", plain.Line(s.Conclusion()))
	if len(s.WorstLosses) > 0 {
		a.printf("\nTo play its worst losses again:\n")
	}
	for _, loss := range s.WorstLosses {
		note := fmt.Sprintf("lost %s to %s", formatScore(loss.Score), formatScore(loss.OpponentScore))
		if loss.Status != match.OK {
			note = fmt.Sprintf("forfeited: %s", loss.Status)
		}
		if loss.Replay != "" {
			note += "; the replay is " + filepath.Join(out, loss.Replay)
		}
		a.printf("  # %s\n  %s\n", plain.Line(note), plain.Line(loss.Command))
	}
	if s.Report != "" {
		a.printf("\nThe report is %s\n", plain.Line(s.Report))
	}
}

// printResults prints a comparison's tables and figures.
func (a *app) printResults(s *compare.Summary) {
	var seats, sides, opponents []table.Row
	for seat, score := range s.BySeat {
		seats = append(seats, table.Row{fmt.Sprint("in seat ", seat), score.Wins, score.Draws, score.Losses})
	}
	a.printTable(table.Row{s.New.Name, "wins", "draws", "losses"}, append(seats, table.Row{"in all", s.Wins, s.Draws, s.Losses}), s.New.Name)
	a.printf("\n")
	for _, side := range []compare.Side{s.New, s.Old} {
		sides = append(sides, table.Row{side.Name, formatScore(side.MeanScore), side.Forfeits, side.Rejected, formatMs(side.MeanThinkMs), formatMs(side.SlowestMs)})
	}
	a.printTable(table.Row{"bot", "mean score", "forfeits", "ignored orders", "mean think time", "slowest step"}, sides, "bot")
	for _, o := range s.Against {
		opponents = append(opponents,
			table.Row{o.Name, s.New.Name, o.New.Wins, o.New.Draws, o.New.Losses, formatScore(o.New.MeanMargin)},
			table.Row{"", s.Old.Name, o.Old.Wins, o.Old.Draws, o.Old.Losses, formatScore(o.Old.MeanMargin)})
	}
	if opponents != nil {
		a.printf("\n")
		a.printTable(table.Row{"against", "bot", "wins", "draws", "losses", "mean margin"}, opponents, "against", "bot")
	}
	if s.Pairs > 0 {
		a.printf("\n")
	}
	for _, fact := range s.Estimates() {
		a.printf("%s: %s\n", fact.Name, fact.Value)
	}
	for _, note := range s.Notes() {
		a.printf("Note: %s\n", note)
	}
}

func countMatches(n int) string {
	if n == 1 {
		return "1 match"
	}
	return fmt.Sprintf("%d matches", n)
}
