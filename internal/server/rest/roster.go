package rest

import (
	"context"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
)

func (s *service) addRosterRoutes() {
	c := s.Contest
	answer(s, s.operation(anyone, "GET /awards", "get-awards", "Who earned each achievement first and most often"),
		func(ctx context.Context, _ auth.Caller, _ *none) (api.Awards, error) { return c.Profiles.Awards(ctx) })
}
