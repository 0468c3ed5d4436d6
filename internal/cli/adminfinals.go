package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/api/client"
	"github.com/bout-arena/bout/internal/text/program"
)

func (o *admin) finalsCommands() []*cobra.Command {
	var how api.FinalsStart
	var wait, all bool
	start := o.command("start", "Freeze the entries, and have the finals played in secret",
		func(ctx context.Context, c *client.Client, _ []string) error { return o.startFinals(ctx, c, how, wait) })
	start.Flags().BoolVar(&how.Now, "now", false, "seed from the ladder as it stands, without waiting for it to settle")
	start.Flags().BoolVar(&how.Force, "force", false, "start even if the finals are expected to take more than a day")
	start.Flags().BoolVar(&wait, "wait", false, "wait until every match has been played")
	reveal := o.command("reveal", "Make the next round public",
		callAndReport(o, func(ctx context.Context, c *client.Client, _ []string) (api.Revealed, error) {
			return c.Reveal(ctx, all)
		}, o.printRevealed))
	reveal.Flags().BoolVar(&all, "all", false, "reveal every round that has been played")
	return []*cobra.Command{
		o.command("freeze", "Fix each team's entry for the finals, while practice goes on",
			callAndReport(o, noArgs((*client.Client).Freeze), func(info api.Info) { o.printLine("The entries froze at %s.", formatTime(info.FrozenAt)) })),
		o.command("unfreeze", "Have the entries follow the active versions again",
			callAndReport(o, noArgs((*client.Client).Unfreeze), func(api.Info) { o.printLine("The entries are open again.") })),
		group(&cobra.Command{Use: "finals", Short: "Start, watch, reveal or cancel the finals"}, start, reveal,
			o.command("show", "Show the finals, with the results that are still hidden",
				func(ctx context.Context, c *client.Client, _ []string) error { return o.showFinals(ctx, c) }),
			o.command("cancel", "Void the finals, so that they can be started again",
				callAndReport(o, noArgs((*client.Client).CancelFinals), func(api.Info) { o.printLine("The finals are cancelled. The entries stay frozen.") }))),
	}
}

// startFinals prints no result, since the organiser's screen may be on show.
func (o *admin) startFinals(ctx context.Context, c *client.Client, how api.FinalsStart, wait bool) error {
	finals, err := c.StartFinals(ctx, how)
	if err == nil && !o.json && finals.Plan.Matches > 0 {
		o.printLine("The finals take at least %v.", finals.Plan)
	}
	if err == nil && wait {
		finals, err = c.WaitFinals(ctx, o.printNote)
	}
	switch {
	case err != nil:
		return err
	case wait && finals.Phase == api.FinalsNotStarted:
		return errors.New("the finals were cancelled")
	case finals.Paused && (finals.Phase == api.FinalsSettling || finals.Phase == api.FinalsPlaying):
		paused := fmt.Errorf("the finals have started, but are paused: %s; go on with %s", cmp.Or(finals.Reason, "the organiser paused them"), program.Command("admin resume"))
		if wait {
			return paused
		}
		o.warn("%v", paused)
	}
	return o.report(finals, func() {
		o.printLine("The finals %s.", finalsPhases[finals.Phase])
		o.printLine("Make them public, round by round, with: %s", program.Command("admin finals reveal"))
	})
}

func (o *admin) printRevealed(r api.Revealed) {
	o.printLine("Round %d of %s is public.", r.Round, r.Name)
	if r.All {
		o.printLine("Nothing is left to reveal.")
	}
}
