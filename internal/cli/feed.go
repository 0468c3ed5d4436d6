package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/replay"
)

func (a *app) feedCommand() *cobra.Command {
	var seat int
	var cmd *cobra.Command
	cmd = replaySubcommand("feed FILE --seat N", "Print what a seat was sent, to pipe into a bot under a debugger",
		func(ctx context.Context, reader *replay.Reader) error {
			if !cmd.Flags().Changed("seat") {
				return usage(fmt.Errorf("say which seat with --seat; from 0, they are %q", reader.Header.Names()))
			}
			if err := checkSeat(reader, seat); err != nil {
				return err
			}
			return reader.Feed(ctx, a.games, seat, func(sent replay.Sent) error {
				_, err := a.Out.Write(sent.Line)
				return err
			})
		})
	cmd.Example = "  bout replay feed match.bout --seat 0 | python3 bot.py"
	cmd.Flags().IntVar(&seat, "seat", 0, "the seat's number `N`, from 0")
	return cmd
}
