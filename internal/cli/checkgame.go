package cli

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/bot"
	"github.com/bout-arena/bout/internal/contest/gamefolder"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/match/conformance"
	"github.com/bout-arena/bout/internal/scaffold/starters"
)

func (a *app) checkGameCommand() *cobra.Command {
	var (
		maxSteps   int
		noStarters bool
	)
	cmd := &cobra.Command{
		Use:   "check-game DIR",
		Short: "Check a game's folder for the mistakes that would spoil a contest",
		Long: `Play the traces in DIR/testdata/traces. Then play the game under every preset, with every number of seats, and check
that matches end, that the same seed gives the same match, that views fit their schema, that malformed actions do no
harm, and that positions load. Last, try its copies, encoder and maps, each rule at its bounds, the game with only
the files that a contest ships, and each strategy in DIR/starter whose toolchain is installed.

It stops at the first failure. The house bots supply the play, so the more of the game they use, the more is checked.`,
		Example:           examples("check-game ./paint"),
		Args:              argCount(1, 1),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE: func(cmd *cobra.Command, args []string) error {
			if maxSteps < 1 {
				return usage(errors.New("--max-steps must be 1 or more"))
			}
			subject := conformance.Subject{MaxSteps: maxSteps}
			// One referee holds all the matches, as it may for a learner, and a second shows what differs by process.
			options := bot.LocalReferee(cmd.Context(), io.Discard)
			options.Processes = 1
			for _, g := range []**engine.Game{&subject.Twin, &subject.Game} {
				opened, err := a.openGame(args[0], options)
				if err != nil {
					return err
				}
				context.AfterFunc(cmd.Context(), opened.Close)
				*g = opened
			}
			more := []conformance.Check{gamefolder.ShippingCheck(cmd.Context(), &subject)}
			if !noStarters {
				more = append(more, starters.Checks(cmd.Context(), subject.Game)...)
			}
			report, err := subject.CheckFolder(cmd.Context(), more, func(p conformance.Passed) {
				if !a.json {
					a.printf("ok  %s (%s)\n", p.Check, count(p.Cases, "case"))
				}
			})
			if errors.Is(err, conformance.ErrEndless) {
				err = fmt.Errorf("%w; if its matches are that long, raise --max-steps", err)
			}
			return a.reportWith(err, report, func() {
				for _, skipped := range report.Skipped {
					a.printf("%s\n", skipped)
				}
				if err == nil && len(report.Skipped) > 0 {
					a.printf("%s passes every other check.\n", report.Game)
				} else if err == nil {
					a.printf("%s passes every check.\n", report.Game)
				}
			})
		},
	}
	cmd.Flags().IntVar(&maxSteps, "max-steps", 10_000, "the `NUMBER` of steps after which a match counts as endless")
	cmd.Flags().BoolVar(&noStarters, "no-starters", false, "do not build and play the starters")
	return cmd
}
