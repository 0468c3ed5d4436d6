package client

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/text/program"
)

// JoinLink returns the address at which people join a team, or "" if it has none.
func (c *Client) JoinLink(m api.Membership) string {
	if m.JoinCode == "" {
		return ""
	}
	return c.Server + api.JoinPath + m.JoinCode
}

// ParseJoinLink returns a client for a link's contest, and the link's code. It ignores what a chat may have put around or after it.
func ParseJoinLink(link string) (_ *Client, code string, err error) {
	server, code, _ := strings.Cut(strings.Trim(link, " \t\r\n<>.,"), api.JoinPath)
	if end := strings.IndexAny(code, "/?#"); end >= 0 {
		code = code[:end]
	}
	if code == "" {
		return nil, "", ArgumentError{errors.New("that is not a join link, which looks like http://contest.example:8080" + api.JoinPath +
			"CODE; a member of the team gets it with " + program.Command("team link"))}
	}
	if server, err = ParseServer(server); err != nil {
		return nil, "", ArgumentError{err}
	}
	return &Client{Server: server}, code, nil
}

// Join makes a member of a team.
func (c *Client) Join(ctx context.Context, j api.Joining) (api.Credentials, error) {
	return post[api.Credentials](ctx, c.anonymous(), "/members", j)
}

// Members describes a team's members and join link.
func (c *Client) Members(ctx context.Context, team string) (api.Membership, error) {
	return get[api.Membership](ctx, c, "/teams/"+segment(team)+"/members")
}

// MakeLink gives a team a join link, unless it has one.
func (c *Client) MakeLink(ctx context.Context, team string) (api.Membership, error) {
	return post[api.Membership](ctx, c, "/teams/"+segment(team)+"/link", nil)
}

// RevokeLink ends a team's join link.
func (c *Client) RevokeLink(ctx context.Context, team string) (api.Membership, error) {
	return post[api.Membership](ctx, c, "/teams/"+segment(team)+"/link/revoke", nil)
}

// Rename changes a team's display name.
func (c *Client) Rename(ctx context.Context, team, name string) (api.Membership, error) {
	return post[api.Membership](ctx, c, "/teams/"+segment(team)+"/rename", api.Renaming{DisplayName: name})
}

func memberRoute(team, member string) string {
	return "/teams/" + segment(team) + "/members/" + segment(member)
}

// RemoveMember erases a member, given by id, name or e-mail address.
func (c *Client) RemoveMember(ctx context.Context, team, member string) (api.Member, error) {
	return post[api.Member](ctx, c, memberRoute(team, member)+"/remove", nil)
}

// ResetMemberToken gives a member a new token.
func (c *Client) ResetMemberToken(ctx context.Context, team, member string) (api.Credentials, error) {
	return post[api.Credentials](ctx, c, memberRoute(team, member)+"/reset-token", nil)
}

// EndSessions logs out every browser that logged in with the client's token.
func (c *Client) EndSessions(ctx context.Context) (api.EndedSessions, error) {
	return post[api.EndedSessions](ctx, c, "/sessions/end", nil)
}

// AddMember gives a team another member.
func (c *Client) AddMember(ctx context.Context, team string, p api.Person) (api.Credentials, error) {
	return post[api.Credentials](ctx, c, "/admin/teams/"+segment(team)+"/members", p)
}

// RemoveTeam erases a team, for good.
func (c *Client) RemoveTeam(ctx context.Context, team string) (api.Removed, error) {
	// The answer comes once each of its replays has been rewritten.
	return decode[api.Removed](ctx, c, request{method: http.MethodPost, route: "/admin/teams/" + segment(team) + "/remove", idleTimeout: 30 * time.Minute})
}
