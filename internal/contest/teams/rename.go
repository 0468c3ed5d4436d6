package teams

import (
	"context"
	"fmt"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/contest/store"
)

// LoadNames reads the display names into memory.
func (s *Service) LoadNames(ctx context.Context) error {
	return s.db.Read(ctx, func(tx *store.Tx) error {
		for short, display := range tx.DisplayNames() {
			s.displayNames.Store(short, display)
		}
		return nil
	})
}

// DisplayName returns, from memory, the name that people read for a short name.
func (s *Service) DisplayName(short string) string {
	if display, found := s.displayNames.Load(short); found {
		return display.(string)
	}
	return short
}

// setNames also refreshes all that shows them.
func (s *Service) setNames(tx *store.Tx, t store.Team, short, display string) store.Team {
	tx.SetNames(t.ID, storedName(short), storedName(display))
	tx.OnCommit(func() {
		if s.displayNames.Store(short, display); short != t.Name {
			s.displayNames.Delete(t.Name)
		}
	})
	s.ladder.TeamsChanged(tx)
	// What is cached of the finals goes by the state's revision.
	tx.SaveState(tx.ReadState())
	return tx.Team(t.ID)
}

// Rename changes a team's display name. Its short name stays, and so its addresses do.
func (s *Service) Rename(ctx context.Context, who auth.Caller, name, given string) (d api.Membership, err error) {
	err = s.manage(ctx, who, name, func(tx *store.Tx, t store.Team) error {
		if err := s.requireUnlocked(tx, who, t); err != nil {
			return err
		}
		if !who.IsAdmin() && s.config().Registration == settings.Closed {
			return api.Errorf(api.ErrClosed, "registration is closed, so only the organiser can rename a team")
		}
		display, err := s.checkFreeName(tx, given, t.ID)
		if err != nil {
			return err
		}
		if display != t.DisplayName {
			tx.AuditTeam("rename", t, "from "+t.DisplayName+" to "+display)
			t = s.setNames(tx, t, t.Name, display)
		}
		d = s.membership(tx, who, t)
		return nil
	})
	return d, err
}

// Erase takes a team's members and names from it, and the team out of the contest. It returns the team as it
// then is. The caller has its matches and the finals follow.
func (s *Service) Erase(tx *store.Tx, t store.Team) store.Team {
	short, display := freeShortName(tx, fmt.Sprint("removed-", t.ID), nil), fmt.Sprint("Removed team ", t.ID)
	for n := 2; isTaken(tx, display); n++ {
		display = fmt.Sprintf("Removed team %d (%d)", t.ID, n)
	}
	tx.EraseTeam(t, short)
	return s.setNames(tx, t, short, display)
}

// isTaken counts the names of removed teams too.
func isTaken(tx *store.Tx, name string) bool {
	_, taken := tx.TeamByName(foldName(name))
	return taken
}
