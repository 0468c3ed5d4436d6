package rest

import (
	"context"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
)

type matchesInput struct {
	Team       string `query:"team" doc:"Only this team's."`
	Version    int    `query:"version" minimum:"0" doc:"Only those of this version of the team's."`
	Opponent   string `query:"opponent" doc:"Only the team's matches with this other team."`
	Result     string `query:"result" doc:"won, drew or lost: against the opponent if one is named, and else against the best of the others."`
	Kind       string `query:"kind" doc:"ladder, challenge, final or trial. The default is all but trials."`
	State      string `query:"state" doc:"done, which is the default, queued, failed or void."`
	Tournament string `query:"tournament" doc:"Only the finals matches of this tournament."`
	Paging
}

type matchInput struct {
	MatchPath
	Waiting
}

func (s *service) addMatchRoutes() {
	c := s.Contest
	answer(s, s.operation(anyone, "GET /matches", "list-matches", "Matches, newest first, 50 to a page unless a limit is given"),
		func(ctx context.Context, who auth.Caller, in *matchesInput) (api.MatchPage, error) {
			return c.Matches.List(ctx, who, api.MatchQuery{
				Team: in.Team, Version: in.Version, Opponent: in.Opponent, Outcome: api.Outcome(in.Result),
				Kind: api.MatchKind(in.Kind), Tournament: in.Tournament, State: api.MatchState(in.State), Page: in.page(),
			})
		})
	answer(s, s.operation(anyone, "GET /matches/{id}", "get-match", "One match"),
		func(ctx context.Context, who auth.Caller, in *matchInput) (api.Match, error) {
			id, err := api.ParseMatchID(in.ID)
			if err != nil {
				return api.Match{}, err
			}
			ctx, cancel := in.within(ctx)
			defer cancel()
			return c.Matches.Wait(ctx, who, id)
		})
	attach(s, s.operation(anyone, "GET /matches/{id}/replay", "get-replay", "A match's replay, without what is private to other teams"), binary,
		func(ctx context.Context, who auth.Caller, in *MatchPath, file *attachment) error {
			id, err := api.ParseMatchID(in.ID)
			if err != nil {
				return err
			}
			return file.send(c.Matches.Replay(ctx, who, id))
		})
	answer(s, created(s.operation(teams, "POST /challenges", "challenge", "Queue an unrated match of the caller's active version")),
		func(ctx context.Context, who auth.Caller, in *struct{ Body api.Challenge }) (api.Match, error) {
			return c.Matches.Challenge(ctx, who, in.Body.Opponents...)
		})
}
