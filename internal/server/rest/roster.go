package rest

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
)

type (
	importInput struct {
		DryRun    bool `query:"dryRun" doc:"Say what would be done, and change nothing."`
		NewTokens bool `query:"newTokens" doc:"Replace the tokens of the file's members that the contest already has."`
	}
	tagInput struct {
		TeamPath
		Body api.Tagging
	}
	extendInput struct {
		TeamPath
		Body api.Extension
	}
	standingsInput struct {
		Tournament string `query:"tournament" doc:"The one to rank by, if there are several."`
		Ladder     bool   `query:"ladder" doc:"Rank by the ladder even after the finals."`
		Tag        string `query:"tag" doc:"Only the teams with this tag, ranked among themselves."`
	}
)

func (s *service) addRosterRoutes() {
	c := s.Contest
	answer(s, s.operation(anyone, "GET /awards", "get-awards", "Who earned each achievement first and most often"),
		func(ctx context.Context, _ auth.Caller, _ *none) (api.Awards, error) { return c.Profiles.Awards(ctx) })
	roster := s.operation(organiser, "POST /admin/import", "import", "Add the teams and members of a CSV file, unless it has problems")
	answer(s, roster, func(ctx context.Context, who auth.Caller, in *importInput) (api.Import, error) {
		return c.Teams.Import(ctx, who, callOf(ctx).request.Body, api.ImportOptions(*in))
	})
	// Described afterwards, as a push's body is.
	s.huma.OpenAPI().Paths[roster.Path].Post.RequestBody = &huma.RequestBody{Required: true, Content: binaryContent("text/csv")}
	answer(s, s.operation(organiser, "POST /admin/teams/{team}/tags", "tag", "Add tags to a team, or remove them"),
		func(ctx context.Context, who auth.Caller, in *tagInput) (api.Team, error) {
			return s.teamAfter(ctx, who, in.Team, c.Teams.Tag(ctx, who, in.Team, in.Body))
		})
	answer(s, s.operation(organiser, "POST /admin/teams/{team}/extend", "extend", "Have a team's entry freeze later than the others'"),
		func(ctx context.Context, who auth.Caller, in *extendInput) (api.Team, error) {
			return s.teamAfter(ctx, who, in.Team, c.Teams.Extend(ctx, who, in.Team, in.Body.Duration))
		})
	attach(s, s.operation(organiser, "GET /admin/standings", "export-standings", "The standings, with a row for each member"), "text/csv",
		func(ctx context.Context, who auth.Caller, in *standingsInput, file *attachment) error {
			file.name = "standings.csv"
			return c.Teams.WriteStandings(ctx, who, api.StandingsQuery(*in), file)
		})
}

// teamAfter describes a team, unless the action on it failed.
func (s *service) teamAfter(ctx context.Context, who auth.Caller, name string, err error) (api.Team, error) {
	if err != nil {
		return api.Team{}, err
	}
	profile, err := s.Contest.Profiles.Get(ctx, who, name)
	return profile.Team, err
}
