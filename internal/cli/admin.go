package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/api/client"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/server"
	"github.com/bout-arena/bout/internal/text/program"
)

// admin is what the organiser's commands work with.
type admin struct {
	*app
	choice client.Choice
	dir    string
}

func (a *app) adminCommand() *cobra.Command {
	o := &admin{app: a, choice: client.Choice{Admin: true}}
	cmd := group(&cobra.Command{
		Use:   "admin",
		Short: "Run a contest, as its organiser",
		Long: `Run a contest while it is being served. Each action is logged.
On the server's machine, --data is enough. Elsewhere, use ` + program.Command("login") + ` with the token in admin.token.
That token also logs you in on the site, where /admin has your screens and /ceremony/hall the ceremony.`,
		Example: examples("admin teams --data contest/", "admin import teams.csv", "admin finals start --wait",
			"admin export --standings -o standings.csv", "admin export --site archive/", "admin backup -o backup.tar.gz"),
	}, slices.Concat(o.teamCommands(), o.memberCommands(), o.newsCommands(), o.playCommands(), o.finalsCommands(), []*cobra.Command{o.settingsCommand()}, o.recordCommands(), o.rosterCommands())...)
	flags := cmd.PersistentFlags()
	flags.StringVar(&o.choice.Server, "server", "", serverUsage)
	flags.StringVar(&o.choice.Token, "token", "", "the organiser's `TOKEN` (default $BOUT_TOKEN, or the saved login's)")
	flags.StringVar(&o.dir, "data", "", "take the address and the token from the contest's `DIR`")
	return cmd
}

var useAdminToken = "give --data DIR, or take the token in that folder's " + auth.AdminTokenFile + " to --token or " + program.Command("login")

func (o *admin) connect() (*client.Client, error) {
	local := o.dir != "" && o.choice.Server == ""
	if o.dir != "" {
		address, token, err := server.ReadAccess(o.dir)
		if err != nil {
			return nil, fmt.Errorf("%w; --data takes the folder that %s was given", err, program.Command("serve"))
		}
		if address == "" && local {
			return nil, fmt.Errorf("no server is running on %s; start one with: %s --data %[1]s", o.dir, program.Command("serve"))
		}
		o.choice.Server, o.choice.Token = cmp.Or(o.choice.Server, address), cmp.Or(o.choice.Token, token)
	}
	c, err := connect(o.choice)
	if errors.Is(err, client.ErrNoServer) {
		return nil, usage(fmt.Errorf("which contest? On its machine, give its folder with --data DIR; elsewhere, run %s --server URL with the token in %s", program.Command("login"), auth.AdminTokenFile))
	} else if err != nil {
		return nil, err
	}
	if c.Token == "" {
		return nil, errors.New("this needs the organiser's token; " + useAdminToken)
	}
	c.Local = local
	return c, nil
}

// command makes one of the organiser's commands, which takes the arguments that its use names.
func (o *admin) command(use, short string, act contestAction) *cobra.Command {
	maxArgs := strings.Count(use, " ")
	cmd := &cobra.Command{Use: use, Short: short, Args: argCount(maxArgs-strings.Count(use, "["), maxArgs), ValidArgsFunction: cobra.NoFileCompletions}
	return withClient(cmd, o.connect, func(ctx context.Context, c *client.Client, args []string) error {
		err := act(ctx, c, args)
		if refusal, ok := errors.AsType[*client.Refusal](err); ok && refusal.Status == http.StatusForbidden {
			return fmt.Errorf("%w; %s", err, useAdminToken)
		}
		return err
	})
}

// callAndReport makes an action that calls the contest once, and reports the answer.
func callAndReport[T any](o *admin, call func(context.Context, *client.Client, []string) (T, error), text func(T)) contestAction {
	return func(ctx context.Context, c *client.Client, args []string) error {
		answer, err := call(ctx, c, args)
		if err != nil {
			return err
		}
		return o.report(answer, func() { text(answer) })
	}
}

// noArgs and oneArg adapt a client's methods to callAndReport. A missing argument is "".
func noArgs[T any](method func(*client.Client, context.Context) (T, error)) func(context.Context, *client.Client, []string) (T, error) {
	return func(ctx context.Context, c *client.Client, _ []string) (T, error) { return method(c, ctx) }
}

func oneArg[T any](method func(*client.Client, context.Context, string) (T, error)) func(context.Context, *client.Client, []string) (T, error) {
	return func(ctx context.Context, c *client.Client, args []string) (T, error) {
		return method(c, ctx, append(args, "")[0])
	}
}
