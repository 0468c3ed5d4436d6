package client

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/text/program"
)

// RequireToken fails, with the remedy, if the client has no token.
func (c *Client) RequireToken() error {
	if c.Token == "" {
		return fmt.Errorf("you are not logged in to %s; run %s TEAM, or %s with your token", c.Server, program.Command("register"), program.Command("login"))
	}
	return nil
}

// OwnTeam returns the short name of the team whose token the client has.
func (c *Client) OwnTeam(ctx context.Context) (string, error) {
	who, err := c.TeamIdentity(ctx)
	return who.Team, err
}

// TeamIdentity is Identity for a call that needs a team's token.
func (c *Client) TeamIdentity(ctx context.Context) (api.Identity, error) {
	if err := c.RequireToken(); err != nil {
		return api.Identity{}, err
	}
	who, err := c.Identity(ctx)
	if err == nil && who.Role != api.RoleTeam {
		err = fmt.Errorf("this needs a team's token, not the %s token; run %s TEAM, or %s", who.Role, program.Command("register"), program.Command("login"))
	}
	return who, err
}

// LogIn checks the client's token with the server, and saves it for later commands.
func (c *Client) LogIn(ctx context.Context) (who api.Identity, err error) {
	if err := CheckToken(c.Token); err != nil {
		return who, err
	}
	if who, err = c.Identity(ctx); err != nil {
		return who, err
	}
	if who.Role != api.RoleTeam && who.Role != api.RoleAdmin {
		return who, errors.New("that is the workers' token, which is for " + program.Command("worker") + "; log in with a team's or the organiser's")
	}
	if _, err := (Login{Server: c.Server, Team: who.Team, DisplayName: who.DisplayName, Member: who.Member, Token: c.Token}).Save(); err != nil {
		return who, fmt.Errorf("save the login: %w", err)
	}
	return who, nil
}

// NeedsInvite reports whether err, from Register, is a refusal by a contest that requires an invite code.
func (c *Client) NeedsInvite(ctx context.Context, err error) bool {
	if refusal, ok := errors.AsType[*Refusal](err); !ok || refusal.Status != http.StatusForbidden {
		return false
	}
	info, err := c.Info(ctx)
	return err == nil && info.Registration == "invite"
}

// EnvironmentWarnings describes each environment variable that overrides a saved login with this server and token.
func EnvironmentWarnings(server, token string) (warnings []string) {
	if other := strings.TrimSpace(os.Getenv("BOUT_TOKEN")); other != "" && other != token {
		warnings = append(warnings, "BOUT_TOKEN holds another token, which is used before the saved login; unset it")
	}
	if other, err := ParseServer(os.Getenv("BOUT_SERVER")); err == nil && other != server {
		warnings = append(warnings, "BOUT_SERVER names another server, which is used before the saved login; unset it")
	}
	return warnings
}
