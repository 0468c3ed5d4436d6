package rest

import (
	"context"

	"github.com/bout-arena/bout/internal/contest"
)

// Challenge asks for an unrated match.
type Challenge struct {
	Opponents []string `json:"opponents" minItems:"1" maxItems:"16" doc:"Teams, or house bots such as house:greedy."`
}

type matchesInput struct {
	Team    string `query:"team" doc:"Only this team's."`
	Version int    `query:"version" minimum:"0" doc:"Only those of this version of the team's."`
	Kind    string `query:"kind" doc:"ladder, challenge, final or trial. The default is all but trials."`
	State   string `query:"state" doc:"done, which is the default, queued, failed or void."`
	Paging
}

type matchInput struct {
	MatchPath
	Waiting
}

func (s *service) addMatchRoutes() {
	c := s.Contest
	answer(s, s.operation(anyone, "GET /matches", "list-matches", "Matches, newest first, 50 to a page unless a limit is given"),
		func(ctx context.Context, who contest.Caller, in *matchesInput) (contest.MatchPage, error) {
			return c.Matches(ctx, who, contest.MatchQuery{
				Team: in.Team, Version: in.Version, Kind: contest.MatchKind(in.Kind), State: contest.MatchState(in.State), Page: in.page(),
			})
		})
	answer(s, s.operation(anyone, "GET /matches/{id}", "get-match", "One match"),
		func(ctx context.Context, who contest.Caller, in *matchInput) (contest.Match, error) {
			id, err := contest.ParseMatchID(in.ID)
			if err != nil {
				return contest.Match{}, err
			}
			ctx, cancel := in.within(ctx)
			defer cancel()
			return c.WaitMatch(ctx, who, id)
		})
	attach(s, s.operation(anyone, "GET /matches/{id}/replay", "get-replay", "A match's replay, without what is private to other teams"), binary,
		func(ctx context.Context, who contest.Caller, in *MatchPath, file *attachment) error {
			id, err := contest.ParseMatchID(in.ID)
			if err != nil {
				return err
			}
			return file.send(c.Replay(ctx, who, id))
		})
	answer(s, created(s.operation(teams, "POST /challenges", "challenge", "Queue an unrated match of the caller's active version")),
		func(ctx context.Context, who contest.Caller, in *struct{ Body Challenge }) (contest.Match, error) {
			return c.Challenge(ctx, who, in.Body.Opponents...)
		})
}
