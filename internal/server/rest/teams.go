package rest

import (
	"context"
	"net"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/submissions"
)

type versionInput struct {
	TeamPath
	VersionPath
}

type pushInput struct {
	Note string `query:"note" doc:"The team's own remark on the version."`
}

func (s *service) addTeamRoutes() {
	c := s.Contest
	answer(s, created(s.operation(anyone, "POST /teams", "register", "Register a team, and get its token")),
		func(ctx context.Context, who auth.Caller, in *struct{ Body api.Signup }) (api.Credentials, error) {
			in.Body.Address, _, _ = net.SplitHostPort(callOf(ctx).request.RemoteAddr)
			return c.Teams.Register(ctx, who, in.Body)
		})
	answer(s, s.operation(anyone, "GET /teams/{team}", "get-team", "A team's standing, versions, rating history and achievements"),
		func(ctx context.Context, who auth.Caller, in *TeamPath) (api.Profile, error) {
			return c.Profiles.Get(ctx, who, in.Team)
		})
	answer(s, s.operation(anyone, "GET /teams/{team}/versions/{version}", "get-version", "A version with its log, for its team and the organiser"),
		func(ctx context.Context, who auth.Caller, in *struct {
			TeamPath
			VersionPath
			Waiting
		},
		) (api.Version, error) {
			waiting, cancel := in.within(ctx)
			defer cancel()
			v, err := c.Submissions.Wait(waiting, who, in.Team, in.Version)
			return s.withNotice(ctx, v), err
		})
	attach(s, s.operation(anyone, "GET /teams/{team}/versions/{version}/source", "get-source", "The file that was pushed, for its team and the organiser"), binary,
		func(ctx context.Context, who auth.Caller, in *versionInput, file *attachment) error {
			return file.send(c.Submissions.Source(ctx, who, in.Team, in.Version))
		})

	answer(s, s.operation(teams, "GET /me", "get-status", "The caller's team, with its versions"), s.status)
	push := created(s.operation(teams, "POST /me/versions", "push", "Push a .tar.gz or a .zip as a new version"))
	answer(s, push, s.push)
	// Described afterwards, since huma would read a body that it knew of into memory.
	s.huma.OpenAPI().Paths[push.Path].Post.RequestBody = &huma.RequestBody{Required: true, Content: binaryContent(binary)}
	answer(s, s.operation(teams, "POST /me/versions/{version}/activate", "activate", "Have a version that is ready play"),
		func(ctx context.Context, who auth.Caller, in *VersionPath) (api.Version, error) {
			return c.Submissions.Activate(ctx, who, in.Version)
		})
	answer(s, s.operation(teams, "POST /me/versions/{version}/discard", "discard", "Delete a version's file, to free the team's storage"),
		func(ctx context.Context, who auth.Caller, in *VersionPath) (api.Version, error) {
			return c.Submissions.Discard(ctx, who, in.Version)
		})
}

func (s *service) push(ctx context.Context, who auth.Caller, in *pushInput) (api.Version, error) {
	r := callOf(ctx).request
	return s.Contest.Submissions.Push(ctx, who, submissions.Upload{Body: r.Body, Size: r.ContentLength, Note: in.Note})
}

func (s *service) status(ctx context.Context, who auth.Caller, _ *none) (api.Status, error) {
	status, err := s.Contest.Profiles.Status(ctx, who)
	for i, v := range status.Versions {
		if status.Versions[i] = s.withNotice(ctx, v); status.Versions[i].Notice != "" {
			status.Notice = status.Versions[i].Notice
		}
	}
	return status, err
}

// withNotice adds what only the queue knows of why a version may be waiting.
func (s *service) withNotice(ctx context.Context, v api.Version) api.Version {
	if v.Status == "" || v.Status.Finished() || v.Notice != "" {
		return v
	}
	if status, err := s.Workers(ctx); err == nil && len(status.Missing) > 0 {
		v.Notice = "no worker has " + strings.Join(status.Missing, " or ") + ", so a bot that needs that waits until one does; tell the organiser"
	}
	return v
}
