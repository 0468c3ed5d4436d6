package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/match"
	"github.com/bout-arena/bout/internal/match/replay"
	"github.com/bout-arena/bout/internal/text/plain"
)

type feedOptions struct {
	seat         int
	bot          string
	noClock, log bool
}

func (a *app) feedCommand() *cobra.Command {
	var options feedOptions
	var cmd *cobra.Command
	cmd = replaySubcommand("feed FILE --seat N", "Print what a seat was sent, or feed it to a bot",
		func(ctx context.Context, reader *replay.Reader) error {
			if !cmd.Flags().Changed("seat") {
				return usage(fmt.Errorf("say which seat with --seat N; from 0, they are %q", reader.Header.Names()))
			}
			if err := checkSeat(reader, options.seat); err != nil {
				return err
			}
			if options.bot == "" {
				return reader.Feed(ctx, a.games, options.seat, a.Out)
			}
			return a.feedBot(ctx, reader, &options)
		})
	cmd.Long = `Print the messages that a seat was sent, to pipe into a bot under a debugger.
With --bot, feed them to that bot instead, name the first step at which its reply differs from the
recorded one, and exit 1 if there is such a step.`
	cmd.Example = examples("replay feed match.bout --seat 0 | python3 bot.py", "replay feed match.bout --seat 0 --bot mybot/")
	flags := cmd.Flags()
	flags.IntVar(&options.seat, "seat", 0, "the seat's number `N`, from 0")
	flags.StringVar(&options.bot, "bot", "", "the `BOT` to feed")
	flags.BoolVar(&options.noClock, "no-clock", false, "with --bot: let it take as long as it likes")
	flags.BoolVar(&options.log, "log", false, "with --bot: print its log as it is written")
	return cmd
}

func (a *app) feedBot(ctx context.Context, reader *replay.Reader, options *feedOptions) error {
	g, err := a.games.Find(reader.Header.Game)
	if err != nil {
		return err
	}
	config := replay.FeedConfig{Seat: options.seat, NoClock: options.noClock}
	if config.Player, err = a.newPlayer(ctx, g, options.bot); err != nil {
		return err
	}
	echo := newLogEcho(a.Err, reader.Header.Names())
	if options.log {
		config.Echo = echo.write
	}
	matched, divergence, err := reader.FeedBot(ctx, a.games, config)
	if echo.flush(); err != nil {
		return err
	}
	outcome := struct {
		Same    bool `json:"same"`
		Matched int  `json:"matched"`
		*replay.Divergence
	}{divergence == nil, matched, divergence}
	if divergence == nil {
		return a.report(outcome, func() { a.printf("The bot replied as recorded in all of its %s.\n", count(matched, "step")) })
	}
	return a.reportWith(divergence, outcome, func() { a.printDivergence(divergence) })
}

func (a *app) printDivergence(d *replay.Divergence) {
	when := fmt.Sprint("at step ", d.Step)
	if d.Step == match.BeforeFirstStep {
		when = "at the start"
	}
	describe := func(c replay.Response) string {
		switch {
		case c.Forfeit != nil:
			return "a forfeit: " + describeForfeit(*c.Forfeit)
		case d.Step == match.BeforeFirstStep:
			return "ready"
		}
		return plain.Shorten(string(c.Action), 2000)
	}
	headline := "The bot's reply first differs"
	if d.Replied.Forfeit != nil {
		headline = "The bot forfeits"
	}
	a.printf("%s", plain.Text(fmt.Sprintf("%s %s.\nrecorded: %s\nnow:      %s\n", headline, when, describe(d.Recorded), describe(d.Replied))))
	if d.Difference != "" {
		a.printf("%s.\n", plain.Line(d.Difference))
	}
}
