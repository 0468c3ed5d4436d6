package cli

import (
	"context"
	"errors"
	"strings"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/api/client"
	"github.com/bout-arena/bout/internal/text/plain"
	"github.com/bout-arena/bout/internal/text/program"
)

func addPersonFlags(cmd *cobra.Command, p *api.Person) {
	cmd.Flags().StringVar(&p.Member, "member", "", "your own `NAME`, which only your team and the organiser see")
	cmd.Flags().StringVar(&p.Email, "email", "", "your e-mail `ADDRESS`, if you like; as private as your name")
}

func (a *app) joinCommand() *cobra.Command {
	var joining api.Joining
	cmd := &cobra.Command{
		Use:               "join LINK",
		Short:             "Join a team by its link, and log in with a token of your own",
		Example:           examples(`join http://contest.example:8080/join/CODE --member "Ada Lovelace"`),
		Args:              argCount(1, 1),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	addPersonFlags(cmd, &joining.Person)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		c, code, err := client.ParseJoinLink(args[0])
		if joining.Code = code; err != nil {
			return err
		}
		if joining.Member == "" {
			return usage(errors.New("give your name, with --member NAME"))
		}
		made, err := c.Join(cmd.Context(), joining)
		if err != nil {
			return err
		}
		return a.reportToken(c, made, "You have joined "+made.DisplayName+". This token is your password", func() {})
	}
	return cmd
}

// teamAction is the work of a command on one team.
type teamAction func(ctx context.Context, c *client.Client, team string, args []string) error

func (a *app) teamCommand() *cobra.Command {
	command := func(use, short string, act teamAction) *cobra.Command {
		n := strings.Count(use, " ")
		cmd := &cobra.Command{Use: use, Short: short, Args: argCount(n, n), ValidArgsFunction: cobra.NoFileCompletions}
		return contestCommand(cmd, func(ctx context.Context, c *client.Client, args []string) error {
			team, err := c.OwnTeam(ctx)
			if err != nil {
				return err
			}
			return act(ctx, c, team, args)
		})
	}
	return group(&cobra.Command{
		Use:     "team",
		Short:   "Manage your team's members, join link and name",
		Example: examples("team link", "team members", `team rename "Null Pointers"`),
	},
		command("members", "List your team's members", a.listMembers),
		command("link", "Show the link by which others join your team, and make it if need be", a.makeLink),
		command("revoke-link", "End that link; those who have joined stay", a.revokeLink),
		command("rename NAME", "Change the name that everyone sees", a.renameTeam),
		command("remove-member MEMBER", "Remove yourself, or someone who joined after you, by name, e-mail address or id", a.removeMember),
		command("reset-token", "Replace your own token", a.resetOwnToken),
		command("end-sessions", "Log out every browser that logged in with your token", a.endSessions),
	)
}

func (a *app) listMembers(ctx context.Context, c *client.Client, team string, _ []string) error {
	list, err := c.Members(ctx, team)
	if err != nil {
		return err
	}
	return a.report(list, func() {
		a.printLine("%s", formatTeam(list.Team, list.DisplayName))
		a.printf("\n")
		var rows []table.Row
		for _, m := range list.Members {
			var notes tagList
			notes.add(m.You, "you")
			rows = append(rows, table.Row{m.ID, plain.Line(m.Label()), plain.Line(m.Email), formatTime(m.JoinedAt), notes})
		}
		a.printTable(table.Row{"id", "member", "e-mail", "joined", ""}, rows, "member", "e-mail", "joined", "")
		if link := c.JoinLink(list); link != "" {
			a.printf("\n")
			a.printLine("The join link is %s", link)
		}
	})
}

// formatTeam gives both names, if they differ.
func formatTeam(short, display string) string {
	if display == "" || display == short {
		return short
	}
	return display + " (" + short + ")"
}

func (a *app) makeLink(ctx context.Context, c *client.Client, team string, _ []string) error {
	list, err := c.MakeLink(ctx, team)
	if err != nil {
		return err
	}
	link := c.JoinLink(list)
	return a.report(map[string]any{"link": link, "places": list.Places}, func() {
		a.printLine("%s", link)
		a.printf("\n")
		a.printLine("Up to %d more can join: in a browser, or with: %s LINK --member NAME", list.Places, program.Command("join"))
	})
}

func (a *app) revokeLink(ctx context.Context, c *client.Client, team string, _ []string) error {
	list, err := c.RevokeLink(ctx, team)
	if err != nil {
		return err
	}
	return a.report(list, func() {
		a.printLine("The team now has no join link. To make a new one: %s", program.Command("team link"))
	})
}

func (a *app) renameTeam(ctx context.Context, c *client.Client, team string, args []string) error {
	list, err := c.Rename(ctx, team, args[0])
	if err != nil {
		return err
	}
	return a.report(list, func() { a.printLine("The team is now %s. Its short name stays %s.", list.DisplayName, list.Team) })
}

func (a *app) removeMember(ctx context.Context, c *client.Client, team string, args []string) error {
	gone, err := c.RemoveMember(ctx, team, args[0])
	if err != nil {
		return err
	}
	return a.report(gone, func() { a.printLine("Removed %s. The team's join link, if it had one, is revoked.", gone.Label()) })
}

func (a *app) resetOwnToken(ctx context.Context, c *client.Client, team string, _ []string) error {
	made, err := c.ResetMemberToken(ctx, team, api.Self)
	if err != nil {
		return err
	}
	return a.reportToken(c, made, "The old token has ended, with any join link. This is the new one", func() {})
}

func (a *app) endSessions(ctx context.Context, c *client.Client, _ string, _ []string) error {
	ended, err := c.EndSessions(ctx)
	if err != nil {
		return err
	}
	return a.report(ended, func() { a.printLine("Logged out %s.", count(ended.Ended, "browser")) })
}
