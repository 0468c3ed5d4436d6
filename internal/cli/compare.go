package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/batch/compare"
	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/rating"
	"github.com/bout-arena/bout/internal/text/plain"
	"github.com/bout-arena/bout/internal/text/program"
)

type compareOptions struct {
	runFlags
	games       int
	sprt        string
	alpha, beta float64
}

func (a *app) compareCommand() *cobra.Command {
	var options compareOptions
	g := a.games[0]
	cmd := &cobra.Command{
		Use:               "compare GAME NEW OLD",
		Short:             "Find out whether a new bot is stronger than an old one",
		Long:              "Find out whether the bot NEW is stronger than the bot OLD. They play each seed from both seats.\n\n" + bot.BotHelp,
		Example:           examples("compare "+g.Name+" mybot.py "+exampleOpponent(g), "compare "+g.Name+" v2/ v1/ --sprt 0,10 --out runs/v2"),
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
	flags := cmd.Flags()
	flags.IntVar(&options.games, "games", 0, fmt.Sprintf("play `N` matches (default %d), or with --sprt at most N (default %d)", compare.DefaultGames, compare.DefaultSPRTGames))
	flags.StringVar(&options.sprt, "sprt", "", "stop once it is known which of `ELO0,ELO1` NEW's lead is nearer to, such as 0,10")
	flags.Float64Var(&options.alpha, "alpha", rating.DefaultErrorRate, "the `CHANCE` that --sprt says stronger when the lead is ELO0")
	flags.Float64Var(&options.beta, "beta", rating.DefaultErrorRate, "the `CHANCE` that --sprt says not stronger when the lead is ELO1")
	return cmd
}

func (o *compareOptions) parse(given func(flag string) bool) (compare.Options, error) {
	config := compare.Options{Games: o.games}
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
	if given("games") && (o.games < 1 || o.games > compare.MaxGames) {
		return config, fmt.Errorf("--games takes 1 to %d matches, not %d", compare.MaxGames, o.games)
	}
	return config, nil
}

func (a *app) compare(ctx context.Context, gameName string, flags *runFlags, config compare.Options) error {
	common, err := flags.options(a, gameName, 2)
	if err != nil {
		return err
	}
	config.PlayCommand = func(bots []string, seed string) string { return flags.playCommand(common.Rules.Game.Name, bots, seed) }
	s, err := compare.Run(ctx, common, config)
	if s == nil || s.Games == 0 && err != nil && !a.json {
		return err
	}
	if note := s.RepeatsNote(); note != "" && a.json {
		a.warn("%s", note)
	}
	return errors.Join(a.report(s, func() { a.printComparison(s, flags.out) }), err)
}

// playCommand returns the command line that plays one match with these flags.
func (f *matchFlags) playCommand(gameName string, bots []string, seed string) string {
	flags := append([]string{"--seed", seed}, f.words()...)
	words := slices.Concat(bots, flags)
	if strings.HasPrefix(bots[0], "-") || strings.HasPrefix(bots[1], "-") {
		words = slices.Concat(flags, []string{"--"}, bots)
	}
	return commandLine(append([]string{"play", gameName}, words...)...)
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
	add("--map", f.Map, f.Map != "")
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
	a.printTable(table.Row{s.New.Name, "wins", "draws", "losses"}, []table.Row{
		{"in seat 0", s.BySeat[0].Wins, s.BySeat[0].Draws, s.BySeat[0].Losses},
		{"in seat 1", s.BySeat[1].Wins, s.BySeat[1].Draws, s.BySeat[1].Losses},
		{"in all", s.Wins, s.Draws, s.Losses},
	}, s.New.Name)
	a.printf("\n")
	var sides []table.Row
	for _, side := range []compare.Side{s.New, s.Old} {
		sides = append(sides, table.Row{side.Name, formatScore(side.MeanScore), side.Forfeits, side.Rejected, formatMs(side.MeanThinkMs), formatMs(side.SlowestMs)})
	}
	a.printTable(table.Row{"bot", "mean score", "forfeits", "ignored orders", "mean think time", "slowest step"}, sides, "bot")
	if s.Pairs > 0 {
		a.printEstimate(s)
	}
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
}

func (a *app) printEstimate(s *compare.Summary) {
	a.printf("\nElo: %+.1f, 95%% interval %+.1f to %+.1f\nLikelihood of superiority: %.1f%%\n", s.Elo, s.EloLow, s.EloHigh, 100*s.Superiority)
	if t := s.SPRT; t != nil {
		a.printf("SPRT [%g, %g]: LLR %.2f, which stops at %.2f or %.2f\n", t.Elo0, t.Elo1, t.LLR, t.Lower, t.Upper)
	}
	if note := s.RepeatsNote(); note != "" {
		a.printf("Note: %s\n", note)
	}
	if s.Regularised {
		a.printf("Note: the results are too few or too one-sided for the plain formulae, so these figures are regularised: drawn a little towards level.\n")
	}
}

func countMatches(n int) string {
	if n == 1 {
		return "1 match"
	}
	return fmt.Sprintf("%d matches", n)
}
