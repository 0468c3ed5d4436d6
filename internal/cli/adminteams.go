package cli

import (
	"cmp"
	"context"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/api/client"
	"github.com/bout-arena/bout/internal/text/plain"
	"github.com/bout-arena/bout/internal/text/program"
)

func (o *admin) teamCommands() []*cobra.Command {
	var reason string
	disqualify := o.command("disqualify TEAM", "Take a team off the ladder, and have the finals' hidden rounds played without it",
		callAndReport(o, func(ctx context.Context, c *client.Client, args []string) (api.Team, error) {
			return c.Disqualify(ctx, args[0], reason)
		}, func(t api.Team) {
			o.printLine("%s is disqualified. To undo it: %s %s", cmp.Or(t.DisplayName, t.Name), program.Command("admin reinstate"), t.Name)
		}))
	disqualify.Flags().StringVar(&reason, "reason", "", "the `TEXT` that the team is told")
	return []*cobra.Command{
		o.command("teams", "List the teams", callAndReport(o, noArgs((*client.Client).Teams), o.printTeams)),
		o.command("register TEAM", "Register a team, even when registration is closed",
			callAndReport(o, func(ctx context.Context, c *client.Client, args []string) (api.Credentials, error) {
				return c.Register(ctx, api.Signup{Team: args[0]})
			}, o.printToken)),
		o.command("reinstate TEAM", "Undo a disqualification",
			callAndReport(o, oneArg((*client.Client).Reinstate), func(t api.Team) { o.printLine("%s is back in the contest.", cmp.Or(t.DisplayName, t.Name)) })),
		disqualify,
	}
}

func (o *admin) printTeams(page api.TeamPage) {
	var rows []table.Row
	for _, t := range page.Teams {
		var notes tagList
		notes.add(t.Disqualified, "disqualified")
		notes.add(t.Reason != "", t.Reason)
		var rank any = ""
		if t.Standing != nil && t.Standing.Played > 0 {
			rank = t.Standing.Rank
		}
		rows = append(rows, table.Row{
			plain.Line(formatTeam(t.Name, t.DisplayName)), rank, formatVersion(t.Active), formatVersion(t.Entry), t.Versions, formatTime(t.LastPushAt), plain.Line(string(t.LastStatus)), notes,
		})
	}
	o.printTable(table.Row{"team", "rank", "active", "entry", "pushes", "last push", "its status", ""}, rows, "team", "last push", "its status", "")
	o.printf("\n%s.\n", count(len(rows), "team"))
}
