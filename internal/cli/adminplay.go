package cli

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/api/client"
	"github.com/bout-arena/bout/internal/text/plain"
	"github.com/bout-arena/bout/internal/text/program"
)

func (o *admin) playCommands() []*cobra.Command {
	var reason string
	void := o.matchCommand("void ID", "Take a ladder match or a challenge out of every count", "Match %d is void.",
		func(c *client.Client, ctx context.Context, id api.MatchID) (api.Match, error) {
			return c.VoidMatch(ctx, id, reason)
		})
	void.Flags().StringVar(&reason, "reason", "", "the `TEXT` that everyone is shown")
	return []*cobra.Command{
		o.command("queue", "List the unfinished builds and matches", withInfo(o, noArgs((*client.Client).Queue), o.printQueue)),
		o.command("workers", "List the workers", callAndReport(o, noArgs((*client.Client).Workers), o.printWorkers)),
		o.command("reset-worker-token", "Replace the workers' token, which cuts off those that hold the old one",
			callAndReport(o, noArgs((*client.Client).ResetWorkerToken), func(t api.WorkerToken) { o.printLine("The workers' token: %s", t.Token) })),
		o.pauseCommand("pause [ladder|finals]", "Start no more matches of the ladder, the finals or both", (*client.Client).Pause),
		o.pauseCommand("resume [ladder|finals]", "Undo a pause, and retry what the server failed at", (*client.Client).Resume),
		o.matchCommand("replay ID", "Forget a match's result, and have it played again", "Match %d is queued again.", (*client.Client).ReplayMatch),
		void,
	}
}

func (o *admin) matchCommand(use, short, done string, act func(*client.Client, context.Context, api.MatchID) (api.Match, error)) *cobra.Command {
	return o.command(use, short, callAndReport(o, func(ctx context.Context, c *client.Client, args []string) (api.Match, error) {
		id, err := parseMatchID(args[0])
		if err != nil {
			return api.Match{}, err
		}
		return act(c, ctx, id)
	}, func(m api.Match) { o.printLine(done, m.ID) }))
}

func (o *admin) pauseCommand(use, short string, act func(*client.Client, context.Context, string, string) (api.Pause, error)) *cobra.Command {
	var tournament string
	cmd := o.command(use, short, withInfo(o, oneArg(func(c *client.Client, ctx context.Context, only string) (api.Pause, error) {
		return act(c, ctx, only, tournament)
	}), o.printPause))
	cmd.Flags().StringVar(&tournament, "tournament", "", "only the finals of the tournament with this `NAME`")
	return cmd
}

// withInfo is callAndReport for a text that depends on how far the finals have come.
func withInfo[T any](o *admin, call func(context.Context, *client.Client, []string) (T, error), text func(T, api.Info)) contestAction {
	return func(ctx context.Context, c *client.Client, args []string) error {
		answer, err := call(ctx, c, args)
		if err != nil {
			return err
		}
		info, err := c.Info(ctx)
		if err != nil {
			return err
		}
		return o.report(answer, func() { text(answer, info) })
	}
}

func (o *admin) printPause(p api.Pause, info api.Info) {
	state := map[bool]string{true: "paused", false: "not paused"}
	switch phase := info.Finals; {
	case len(info.Tournaments) > 1:
		o.printLine("The ladder is %s.", state[p.Ladder])
		o.printTournaments(info.Tournaments)
	case phase == api.FinalsRevealed:
		o.printLine("The ladder is %s. The finals are over.", state[p.Ladder])
	case phase != api.FinalsNotStarted:
		o.printLine("The ladder is %s, and the finals are %s.", state[p.Ladder], state[p.Finals])
	case p.Finals:
		o.printLine("The ladder is %s. The finals have not started; once they do, they wait for: %s", state[p.Ladder], program.Command("admin resume finals"))
	default:
		o.printLine("The ladder is %s. The finals have not started.", state[p.Ladder])
	}
	if p.Reason != "" {
		o.printLine("The server paused the finals: %s", p.Reason)
	}
}

func (o *admin) printQueue(q api.Queue, info api.Info) {
	o.printLine("%d running and %d waiting, with %s.", q.Running, q.Waiting, count(q.Slots, "slot"))
	if q.Paused != (api.Pause{}) {
		o.printPause(q.Paused, info)
	}
	var rows []table.Row
	for _, job := range q.Jobs {
		id := ""
		if job.Match != 0 {
			id = job.Match.String()
		}
		rows = append(rows, table.Row{plain.Line(job.Kind), id, formatBots(job.Bots), formatTime(job.QueuedAt), formatTime(job.StartedAt)})
	}
	if len(rows) > 0 {
		o.printf("\n")
		o.printTable(table.Row{"kind", "match", "bots", "queued", "started"}, rows, "kind", "bots", "queued", "started")
	}
}

func (o *admin) printWorkers(s api.QueueStatus) {
	var rows []table.Row
	for _, w := range s.Workers {
		rows = append(rows, table.Row{
			plain.Line(w.Name), plain.Line(string(w.State)), w.Slots, w.Running, w.Done, formatTime(w.LastSeen), plain.Line(w.Version),
			plain.Line(w.Platform), plain.Line(cmp.Or(w.Sandbox, "none")), plain.Line(strings.Join(slices.Sorted(maps.Keys(w.Toolchains)), " ")),
		})
	}
	if len(rows) == 0 {
		o.printLine("There is no worker. Start one with %s, or the server with --workers N and a working sandbox.", program.Command("worker"))
	} else {
		o.printTable(table.Row{"worker", "state", "slots", "running", "done", "last seen", "bout", "platform", "sandbox", "toolchains"}, rows,
			"worker", "state", "last seen", "bout", "platform", "sandbox", "toolchains")
	}
	o.printf("\n")
	for _, w := range s.Workers {
		if w.Note != "" {
			o.printLine("%s: %s", w.Name, w.Note)
		}
	}
	o.printLine("%s running and %d on offer, the oldest for %v.", count(s.Running, "job"), s.Queued, time.Duration(s.OldestSeconds)*time.Second)
	if len(s.Missing) > 0 {
		o.printLine("Jobs are waiting for a worker that has: %s", strings.Join(s.Missing, ", "))
	}
}
