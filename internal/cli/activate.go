package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/api/client"
)

// versionActionCommand is a command that changes one of the team's versions.
func (a *app) versionActionCommand(cmd *cobra.Command, act func(*client.Client, context.Context, int) (api.Version, error), done func(api.Version)) *cobra.Command {
	cmd.Args, cmd.ValidArgsFunction = argCount(1, 1), cobra.NoFileCompletions
	return contestCommand(cmd, func(ctx context.Context, c *client.Client, args []string) error {
		number, err := parseVersion(args[0])
		if err == nil {
			err = c.RequireToken()
		}
		if err != nil {
			return err
		}
		v, err := act(c, ctx, number)
		if err != nil {
			return err
		}
		return a.report(v, func() { done(v) })
	})
}

func (a *app) activateCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "activate VERSION", Short: "Have an earlier version of your bot play", Example: examples("activate 3")}
	return a.versionActionCommand(cmd, (*client.Client).Activate, func(v api.Version) {
		a.printLine("Version %d is your active version.", v.Version)
		if !v.Entry {
			a.printLine("The entries have frozen, so your entry for the finals stays as it was.")
		}
	})
}

func (a *app) discardCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "discard VERSION", Short: "Delete an old version's files from the contest, to free your team's storage", Example: examples("discard 3")}
	return a.versionActionCommand(cmd, (*client.Client).Discard, func(v api.Version) {
		a.printLine("The files of version %d are deleted. Its results stay.", v.Version)
	})
}
