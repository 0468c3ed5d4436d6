package teams

import (
	"context"
	"crypto/rand"
	"strings"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/store"
)

// MakeLink gives a team a join link, unless it has one.
func (s *Service) MakeLink(ctx context.Context, who auth.Caller, name string) (d api.Membership, err error) {
	err = s.manage(ctx, who, name, func(tx *store.Tx, t store.Team) error {
		if err := s.requirePlace(tx, t); err != nil {
			return err
		}
		if tx.JoinCode(t.ID) == "" {
			tx.SetJoinCode(t.ID, strings.ToLower(rand.Text()))
			tx.AuditTeam("make-link", t, "")
		}
		d = s.membership(tx, who, t)
		return nil
	})
	return d, err
}

// RevokeLink ends a team's join link, if it has one. Those who have joined stay.
func (s *Service) RevokeLink(ctx context.Context, who auth.Caller, name string) (d api.Membership, err error) {
	err = s.manage(ctx, who, name, func(tx *store.Tx, t store.Team) error {
		if tx.JoinCode(t.ID) != "" {
			tx.SetJoinCode(t.ID, "")
			tx.AuditTeam("revoke-link", t, "")
		}
		d = s.membership(tx, who, t)
		return nil
	})
	return d, err
}

// requirePlace refuses unless someone can join a team by its link.
func (s *Service) requirePlace(tx *store.Tx, t store.Team) error {
	switch size := s.config().Limits.TeamSize; {
	case size == 0:
		return api.Errorf(api.ErrClosed, "in this contest only the organiser adds members")
	case s.places(tx, t) == 0:
		return api.Errorf(api.ErrConflict, "%s is full, as the size of a team is at most %d; a member has to leave first", t.DisplayName, size)
	}
	return s.requireUnlocked(tx, auth.Caller{}, t)
}

// invitingTeam returns the team whose join link has a code, if someone can join it.
func (s *Service) invitingTeam(tx *store.Tx, code string) (store.Team, error) {
	t, found := tx.TeamByJoinCode(strings.ToLower(strings.TrimSpace(code)))
	if !found {
		return t, api.Errorf(api.ErrNotFound, "that join link is incomplete, or has been revoked; ask the team for its present one")
	}
	return t, s.requirePlace(tx, t)
}

// Invitation returns the display name of the team that a join link's code lets one join, and nothing of its members.
func (s *Service) Invitation(ctx context.Context, code string) (string, error) {
	t, err := store.Get(ctx, s.db, func(tx *store.Tx) (store.Team, error) { return s.invitingTeam(tx, code) })
	return t.DisplayName, err
}

// Join makes a member of whoever has a team's join link. It counts as a registration from its address.
func (s *Service) Join(ctx context.Context, j api.Joining) (made api.Credentials, err error) {
	if err := s.limitRegistrations(j.Address); err != nil {
		return made, err
	}
	err = s.db.Write(ctx, func(tx *store.Tx) error {
		t, err := s.invitingTeam(tx, j.Code)
		switch {
		case err != nil:
			return err
		case strings.TrimSpace(j.Member) == "":
			return errNoName
		}
		m, token, err := AddMember(tx, t, j.Person)
		tx.ActAs(store.Actor{Kind: api.ActorTeam, Member: m.ID})
		tx.AuditTeam("join", t, "")
		tx.OnCommit(func() { made = credentials(t, m, token) })
		return err
	})
	return made, err
}
