package rest

import (
	"context"
	"net"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
)

type (
	memberInput struct {
		TeamPath
		Member string `path:"member" doc:"The member's id, name or e-mail address, or @me for the caller."`
	}
	renameInput struct {
		TeamPath
		Body api.Renaming
	}
	addMemberInput struct {
		TeamPath
		Body api.Person
	}
)

func onTeam[O any](do func(context.Context, auth.Caller, string) (O, error)) func(context.Context, auth.Caller, *TeamPath) (O, error) {
	return func(ctx context.Context, who auth.Caller, in *TeamPath) (O, error) { return do(ctx, who, in.Team) }
}

func (s *service) addMemberRoutes() {
	c := s.Contest
	answer(s, created(s.operation(anyone, "POST /members", "join", "Join a team by its link, and get a token of your own")),
		func(ctx context.Context, _ auth.Caller, in *struct{ Body api.Joining }) (api.Credentials, error) {
			in.Body.Address, _, _ = net.SplitHostPort(callOf(ctx).request.RemoteAddr)
			return c.Teams.Join(ctx, in.Body)
		})
	answer(s, s.operation(anyone, "GET /teams/{team}/members", "list-members", "A team's members and join link, for that team and the organiser"), onTeam(c.Teams.Members))
	answer(s, s.operation(anyone, "POST /teams/{team}/link", "make-link", "Give a team a join link, unless it has one"), onTeam(c.Teams.MakeLink))
	answer(s, s.operation(anyone, "POST /teams/{team}/link/revoke", "revoke-link", "End a team's join link"), onTeam(c.Teams.RevokeLink))
	answer(s, s.operation(anyone, "POST /teams/{team}/rename", "rename", "Change a team's display name"),
		func(ctx context.Context, who auth.Caller, in *renameInput) (api.Membership, error) {
			return c.Teams.Rename(ctx, who, in.Team, in.Body.DisplayName)
		})
	answer(s, s.operation(anyone, "POST /teams/{team}/members/{member}/remove", "remove-member", "Erase a member, and revoke the team's join link"),
		func(ctx context.Context, who auth.Caller, in *memberInput) (api.Member, error) {
			return c.Teams.RemoveMember(ctx, who, in.Team, in.Member)
		})
	answer(s, s.operation(anyone, "POST /teams/{team}/members/{member}/reset-token", "reset-member-token", "Replace a member's token, for that member and the organiser"),
		func(ctx context.Context, who auth.Caller, in *memberInput) (api.Credentials, error) {
			return c.Teams.ResetMemberToken(ctx, who, in.Team, in.Member)
		})
	answer(s, s.operation(anyone, "POST /sessions/end", "end-sessions", "Log out every browser that logged in with the caller's token"),
		func(ctx context.Context, who auth.Caller, _ *none) (api.EndedSessions, error) {
			return c.Auth.EndOtherSessions(ctx, who)
		})
	answer(s, s.operation(teams, "GET /me/announcements", "list-unread", "The announcements that the calling member has not been shown, newest first"),
		func(ctx context.Context, who auth.Caller, _ *none) (api.Announcements, error) {
			return c.News.Unread(ctx, who)
		})
	answer(s, s.operation(teams, "POST /me/announcements/read", "mark-read", "Say which announcements the calling member has been shown"),
		func(ctx context.Context, who auth.Caller, in *struct{ Body api.NewsSeen }) (api.NewsSeen, error) {
			return in.Body, c.News.MarkRead(ctx, who, in.Body.At)
		})
	answer(s, created(s.operation(organiser, "POST /admin/teams/{team}/members", "add-member", "Give a team another member, whatever its size")),
		func(ctx context.Context, who auth.Caller, in *addMemberInput) (api.Credentials, error) {
			return c.Teams.Add(ctx, who, in.Team, in.Body)
		})
	answer(s, s.operation(organiser, "POST /admin/teams/{team}/remove", "remove-team", "Erase a team's members, names and bots, for good"), onTeam(c.Removal.Remove))
}
