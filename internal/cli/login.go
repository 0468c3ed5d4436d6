package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/api/client"
	"github.com/bout-arena/bout/internal/text/program"
)

func (a *app) registerCommand() *cobra.Command {
	var signup api.Signup
	cmd := &cobra.Command{
		Use:               "register TEAM",
		Short:             "Register a team in a contest, and log in as it",
		Example:           examples("register night-owls --server http://contest.example:8080", `register "Null Pointers" --member "Ada Lovelace"`),
		Args:              argCount(1, 1),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	cmd.Flags().StringVar(&signup.InviteCode, "invite", "", "the invite `CODE`, if the contest needs one")
	addPersonFlags(cmd, &signup.Person)
	return contestCommand(cmd, func(ctx context.Context, c *client.Client, args []string) error {
		// A saved token has no bearing on a new team.
		if signup.Team = args[0]; !cmd.Flags().Changed("token") {
			c.Token = ""
		}
		return a.registerTeam(ctx, c, signup)
	})
}

func (a *app) registerTeam(ctx context.Context, c *client.Client, signup api.Signup) error {
	made, err := c.Register(ctx, signup)
	if err != nil {
		if signup.InviteCode == "" && c.NeedsInvite(ctx, err) {
			err = fmt.Errorf("%w, and give it with --invite CODE", err)
		}
		return err
	}
	whose, others := "Its token is its password", "log in with: "+program.Command("login")+" --server "+c.Server
	if made.Member != "" {
		whose, others = "This token is your own password", "join by the link from: "+program.Command("team link")
	}
	return a.reportToken(c, made, "Registered "+formatTeam(made.Team, made.DisplayName)+". "+whose, func() {
		a.printLine("Team-mates %s", others)
		a.printLine("Send your bot with:     %s FOLDER --wait", program.Command("push"))
	})
}

// reportToken logs in with a new token, and shows it between a heading and what comes next.
func (a *app) reportToken(c *client.Client, made api.Credentials, heading string, next func()) error {
	path, unsaved := client.Login{Server: c.Server, Team: made.Team, DisplayName: made.DisplayName, Member: made.Member, Token: made.Token}.Save()
	if unsaved != nil {
		a.warn("the login could not be saved, so keep the token and give it with --token: %v", unsaved)
	}
	a.warnOfEnvironment(c.Server, made.Token)
	return a.report(made, func() {
		a.printLine("%s, and the server cannot show it again:", heading)
		a.printf("\n")
		a.printLine("  %s", made.Token)
		a.printf("\n")
		if unsaved == nil {
			a.printLine("You are logged in, and the token is saved in %s.", path)
		}
		next()
	})
}

// warnOfEnvironment says so if later commands will not use the login that was just saved.
func (a *app) warnOfEnvironment(server, token string) {
	for _, warning := range client.EnvironmentWarnings(server, token) {
		a.warn("%s", warning)
	}
}

func (a *app) loginCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "login [TOKEN|TEAM]",
		Short: "Save a contest's address and your token, for the commands that follow",
		Long: `Save a contest's address and a team's or the organiser's token, for the commands that follow.
Without a token it asks for one. The name of a team or a member that has logged in here before goes back to that login.`,
		Example:           examples("login --server http://contest.example:8080"),
		Args:              argCount(0, 1),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	return contestCommand(cmd, func(ctx context.Context, c *client.Client, args []string) (err error) {
		switch {
		case len(args) == 1 && !cmd.Flags().Changed("token"):
			c.Token = client.SavedToken(c.Server, args[0])
		case !cmd.Flags().Changed("token") && os.Getenv("BOUT_TOKEN") == "":
			if c.Token, err = a.askForToken(ctx); err != nil {
				return err
			}
		}
		return a.login(ctx, c)
	})
}

func (a *app) askForToken(ctx context.Context) (string, error) {
	if isTerminal(a.In) {
		fmt.Fprint(a.Err, "Paste your token: ")
	}
	return a.readLine(ctx)
}

func (a *app) readLine(ctx context.Context) (string, error) {
	typed := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(io.LimitReader(a.In, 4096)).ReadString('\n')
		typed <- strings.TrimSpace(line)
	}()
	select {
	case line := <-typed:
		return line, nil
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

func (a *app) login(ctx context.Context, c *client.Client) error {
	if c.Token == "" {
		return usage(errors.New("no token was given; use --token TOKEN, or " + program.Command("register") + " TEAM if you have none"))
	}
	who, err := c.LogIn(ctx)
	if err != nil {
		return err
	}
	a.warnOfEnvironment(c.Server, c.Token)
	return a.report(struct {
		Server string `json:"server"`
		api.Identity
	}{c.Server, who}, func() {
		name := cmp.Or(who.DisplayName, who.Team, "the organiser")
		if who.Member != "" {
			name = who.Member + ", of " + name
		}
		a.printLine("Logged in to %s as %s.", c.Server, name)
	})
}
