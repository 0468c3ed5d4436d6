package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/match/replay"
)

func (a *app) replayCommand() *cobra.Command {
	return group(&cobra.Command{Use: "replay", Short: "Summarise, check and convert saved matches"},
		a.showCommand(),
		replaySubcommand("verify FILE", "Play a replay again, and exit 1 if anything differs", a.verifyReplay),
		a.feedCommand(), a.exportCommand(), a.redactCommand())
}

// replaySubcommand makes a command that works on the replay in its one argument.
func replaySubcommand(use, short string, run func(context.Context, *replay.Reader) error) *cobra.Command {
	return &cobra.Command{
		Use: use, Short: short, Args: argCount(1, 1), ValidArgsFunction: completeReplay,
		RunE: func(cmd *cobra.Command, args []string) error {
			reader, err := replay.Open(args[0])
			if err != nil {
				return err
			}
			defer reader.Close()
			if output := cmd.Flag("output"); output != nil && isSameFile(args[0], output.Value.String()) {
				return usage(fmt.Errorf("-o %s would overwrite the replay itself; choose another name", output.Value))
			}
			return run(cmd.Context(), reader)
		},
	}
}

func isSameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

func (a *app) showCommand() *cobra.Command {
	var step int
	var cmd *cobra.Command
	cmd = replaySubcommand("show FILE", "Print a replay's result, or one of its steps", func(ctx context.Context, reader *replay.Reader) error {
		if reader.Header.Redacted {
			fmt.Fprintln(a.Err, "This replay is redacted: some seats' logs, drawings and private fields are gone.")
		}
		if cmd.Flags().Changed("step") {
			return a.showStep(reader, step)
		}
		if err := reader.Explain(ctx, a.games); err != nil {
			return err
		}
		return a.report(&reader.Header.Result, func() { a.printResult(&reader.Header.Result) })
	})
	cmd.Example = examples("replay show match.bout", "replay show match.bout --step 12")
	cmd.Flags().IntVar(&step, "step", 0, "print the actions, logs, events and position of step `N`, from 0; -1 is the start")
	return cmd
}

func (a *app) showStep(reader *replay.Reader, number int) error {
	step, err := reader.Step(number)
	if is[replay.NoStepError](err) {
		return usage(fmt.Errorf("--step: %w", err))
	} else if err != nil {
		return err
	}
	return a.report(step, func() { a.printStep(&reader.Header, step) })
}

func (a *app) verifyReplay(ctx context.Context, reader *replay.Reader) error {
	err := reader.Verify(ctx, a.games)
	outcome := struct {
		Verified   bool   `json:"verified"`
		Steps      int    `json:"steps"`
		Checksum   string `json:"checksum"`
		Difference string `json:"difference,omitempty"`
	}{Verified: err == nil, Steps: reader.Header.Steps, Checksum: reader.Header.Checksum}
	if difference, ok := errors.AsType[*replay.Difference](err); ok {
		outcome.Difference = difference.Error()
		return a.reportWith(err, outcome, func() {})
	} else if err != nil {
		return err
	}
	return a.report(outcome, func() {
		a.printf("verified: played again, %s give the same match (checksum %s)\n", count(outcome.Steps, "step"), outcome.Checksum)
	})
}

func (a *app) redactCommand() *cobra.Command {
	var seats []int
	var output string
	cmd := replaySubcommand("redact FILE -o OUT", "Copy a replay without the bots' logs, drawings and private fields",
		func(_ context.Context, reader *replay.Reader) error {
			for _, seat := range seats {
				if err := checkSeat(reader, seat); err != nil {
					return err
				}
			}
			return a.writeOutput(output, func(w io.Writer) error { return reader.Redact(a.games, seats, w) })
		})
	cmd.Example = examples("replay redact match.bout --seat 0 -o for-seat-0.bout")
	cmd.Flags().IntSliceVar(&seats, "seat", nil, "keep all of seat `N`; may be repeated")
	cmd.Flags().StringVarP(&output, "output", "o", "", "the `FILE` to write, or - for standard output")
	return cmd
}

func checkSeat(reader *replay.Reader, seat int) error {
	if seats := len(reader.Header.Players); seat < 0 || seat >= seats {
		return usage(fmt.Errorf("--seat must be from 0 to %d, not %d", seats-1, seat))
	}
	return nil
}
