package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/api/client"
	"github.com/bout-arena/bout/internal/text/plain"
	"github.com/bout-arena/bout/internal/text/program"
)

func (o *admin) finalsCommands() []*cobra.Command {
	var how api.FinalsStart
	var name string
	var wait, all bool
	named := func(call func(*client.Client, context.Context, string) (api.Info, error), text func(api.Info)) contestAction {
		return callAndReport(o, func(ctx context.Context, c *client.Client, _ []string) (api.Info, error) { return call(c, ctx, name) }, text)
	}
	start := o.command("start", "Freeze the entries, and have the finals played in secret",
		func(ctx context.Context, c *client.Client, _ []string) error {
			return o.startFinals(ctx, c, name, how, wait)
		})
	start.Flags().BoolVar(&how.Now, "now", false, "seed from the ladder as it stands, without waiting for it to settle")
	start.Flags().BoolVar(&how.Force, "force", false, "start even if the finals are expected to take more than a day, or a team's extension is running")
	start.Flags().BoolVar(&wait, "wait", false, "wait until every match has been played")
	reveal := o.command("reveal", "Make the next round public",
		callAndReport(o, func(ctx context.Context, c *client.Client, _ []string) (api.Revealed, error) {
			return c.Reveal(ctx, name, all)
		}, o.printRevealed))
	reveal.Flags().BoolVar(&all, "all", false, "reveal every round that has been played")
	finals := group(&cobra.Command{Use: "finals", Short: "Start, watch, reveal or cancel the finals"}, start, reveal,
		o.command("list", "List the tournaments, and how far each has come",
			callAndReport(o, func(ctx context.Context, c *client.Client, _ []string) ([]api.Tournament, error) {
				return c.Tournaments(ctx)
			}, o.printTournaments)),
		o.command("show", "Show the finals, with the results that are still hidden",
			func(ctx context.Context, c *client.Client, _ []string) error { return o.showFinals(ctx, c, name) }),
		o.command("cancel", "Void the finals, so that they can be started again",
			named((*client.Client).CancelFinals, func(api.Info) { o.printPhase(name, "are cancelled. The entries stay frozen") })))
	finals.PersistentFlags().StringVar(&name, "tournament", "", "the tournament's `NAME`, in a contest that has several")
	freeze := o.command("freeze", "Fix each team's entry for the finals, while practice goes on",
		named((*client.Client).Freeze, func(info api.Info) { o.printFrozen(info, name) }))
	unfreeze := o.command("unfreeze", "Have the entries follow the active versions again",
		named((*client.Client).Unfreeze, func(api.Info) { o.printLine("The entries are open again.") }))
	for _, cmd := range []*cobra.Command{freeze, unfreeze} {
		cmd.Flags().StringVar(&name, "tournament", "", "only for the tournament with this `NAME` (default all)")
	}
	return []*cobra.Command{freeze, unfreeze, finals}
}

func (o *admin) printFrozen(info api.Info, name string) {
	if name == "" {
		o.printLine("The entries froze at %s.", formatTime(info.FrozenAt))
	} else {
		o.printTournaments(info.Tournaments)
	}
}

func (o *admin) printTournaments(all []api.Tournament) {
	var rows []table.Row
	for _, t := range all {
		var notes tagList
		notes.add(true, strings.Replace(string(t.Phase), string(api.FinalsNotStarted), "not started", 1))
		notes.add(t.Paused && t.Phase != api.FinalsPlayed && t.Phase != api.FinalsRevealed, "paused")
		rows = append(rows, table.Row{plain.Line(t.Name), plain.Line(t.Admission()), formatTime(t.Deadline), formatTime(t.FrozenAt), notes})
	}
	o.printTable(table.Row{"tournament", "for", "deadline", "entries froze", "phase"}, rows, "tournament", "for", "deadline", "entries froze", "phase")
}

// startFinals prints no result, since the organiser's screen may be on show.
func (o *admin) startFinals(ctx context.Context, c *client.Client, name string, how api.FinalsStart, wait bool) error {
	finals, err := c.StartFinals(ctx, name, how)
	if err == nil && !o.json && finals.Plan.Matches > 0 {
		o.printLine("The finals take at least %v.", finals.Plan)
	}
	if err == nil && wait {
		finals, err = c.WaitFinals(ctx, name, o.printNote)
	}
	switch {
	case err != nil:
		return err
	case wait && finals.Phase == api.FinalsNotStarted:
		return errors.New("the finals were cancelled")
	case finals.Paused && (finals.Phase == api.FinalsSettling || finals.Phase == api.FinalsPlaying):
		paused := fmt.Errorf("the finals have started, but are paused: %s; go on with %s", cmp.Or(finals.Reason, "the organiser paused them"), tournamentCommand("admin resume", name))
		if wait {
			return paused
		}
		o.warn("%v", paused)
	}
	return o.report(finals, func() {
		o.printPhase(finals.Tournament, finalsPhases[finals.Phase])
		o.printLine("Make them public, round by round, with: %s", tournamentCommand("admin finals reveal", name))
		o.printLine("Or present them to a hall, each match before its result: log in on the site, and open %s", c.HallPage(name))
	})
}

// tournamentCommand spells a command for the tournament that the organiser named, if any.
func tournamentCommand(command, name string) string {
	if name != "" {
		command += " --tournament " + strconv.Quote(name)
	}
	return program.Command(command)
}

func (o *admin) printRevealed(r api.Revealed) {
	o.printLine("Round %d of %s is public.", r.Round, r.Name)
	if r.All {
		o.printLine("Nothing is left to reveal.")
	}
}
