package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/api/client"
)

func (o *admin) memberCommands() []*cobra.Command {
	onTeam := func(use, short string, act teamAction) *cobra.Command {
		return o.command(use, short, func(ctx context.Context, c *client.Client, args []string) error {
			return act(ctx, c, args[0], args[1:])
		})
	}
	var email string
	add := o.command("add-member TEAM NAME", "Give a team another member, whatever its size",
		callAndReport(o, func(ctx context.Context, c *client.Client, args []string) (api.Credentials, error) {
			return c.AddMember(ctx, args[0], api.Person{Member: args[1], Email: email})
		}, o.printToken))
	add.Flags().StringVar(&email, "email", "", "the member's e-mail `ADDRESS`")
	return []*cobra.Command{
		onTeam("members TEAM", "List a team's members", o.listMembers),
		add,
		onTeam("remove-member TEAM MEMBER", "Erase a member, given by name, e-mail address or id", o.removeMember),
		o.command("reset-token TEAM [MEMBER]", "Give a team, or one of its members, a new token, and end the old one",
			callAndReport(o, func(ctx context.Context, c *client.Client, args []string) (api.Credentials, error) {
				if len(args) == 2 {
					return c.ResetMemberToken(ctx, args[0], args[1])
				}
				return c.ResetToken(ctx, args[0])
			}, o.printToken)),
		onTeam("rename TEAM NAME", "Change the name that everyone sees", o.renameTeam),
		o.removeCommand(),
	}
}

func (o *admin) printToken(made api.Credentials) {
	o.printLine("%s's token: %s", cmp.Or(made.Member, made.DisplayName, made.Team), made.Token)
}

func (o *admin) removeCommand() *cobra.Command {
	var yes bool
	cmd := o.command("remove TEAM", "Erase a team's members, names and bots, for good", callAndReport(o,
		func(ctx context.Context, c *client.Client, args []string) (gone api.Removed, _ error) {
			team, err := c.Members(ctx, args[0])
			if err != nil {
				return gone, err
			}
			loss := fmt.Sprintf("the members, names and bots of %s, for good", formatTeam(team.Team, team.DisplayName))
			if !yes && !(runUI{app: o.app, Writer: o.Err}).Confirm(ctx, "Erase "+loss+"?") {
				return gone, usage(fmt.Errorf("this erases %s; to go ahead, add --yes", loss))
			}
			return c.RemoveTeam(ctx, team.Team)
		}, func(gone api.Removed) {
			o.printLine("The team is removed. In others' matches it is now %s. Backups from before now still hold it.", gone.DisplayName)
			for _, name := range gone.DeletedCopies {
				o.printLine("%s, from before an upgrade, held it too and is deleted.", name)
			}
			if left := gone.UnchangedReplays; len(left) > 0 {
				o.warn("the data folder's files of %s could not be rewritten, and keep its short name and log; the server's log lists them", count(len(left), "replay"))
			}
		}))
	cmd.Flags().BoolVar(&yes, "yes", false, "do not ask first")
	return cmd
}
