// Package removal removes a team from a contest, with its personal data. The matches that others played
// against it stay, and so do their ratings and places.
package removal

import (
	"context"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/matches"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/contest/submissions"
	"github.com/bout-arena/bout/internal/contest/teams"
)

// Service removes teams.
type Service struct {
	db          *store.Store
	teams       *teams.Service
	submissions *submissions.Service
	matches     *matches.Service
}

// New returns the service.
func New(db *store.Store, t *teams.Service, s *submissions.Service, m *matches.Service) *Service {
	return &Service{db: db, teams: t, submissions: s, matches: m}
}

// Remove erases a team's members, names and bots, for good.
func (s *Service) Remove(ctx context.Context, who auth.Caller, name string) (gone api.Removed, err error) {
	err = auth.AdminWrite(ctx, s.db, who, func(tx *store.Tx) error {
		was, err := teams.FindReal(tx, who, name)
		if err != nil {
			return err
		}
		s.matches.Withdraw(tx, was.ID)
		t := s.teams.Erase(tx, was)
		s.matches.Anonymise(tx, t.ID)
		tx.AuditTeam("remove", t, "")
		gone = api.Removed{Team: t.Name, DisplayName: t.DisplayName, KeptShortName: t.Name == was.Name}
		return s.submissions.Erase(tx, t.ID)
	})
	if err != nil {
		return api.Removed{}, err
	}
	return gone, s.db.Scrub(context.WithoutCancel(ctx), store.TeamTables)
}
