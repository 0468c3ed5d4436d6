// Package removal removes a team from a contest, with its personal data. The matches that others played
// against it stay, and so do their ratings and places.
package removal

import (
	"cmp"
	"context"
	"os"
	"strings"
	"sync"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/datadir"
	"github.com/bout-arena/bout/internal/contest/finals"
	"github.com/bout-arena/bout/internal/contest/matches"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/contest/submissions"
	"github.com/bout-arena/bout/internal/contest/teams"
)

// Service removes teams.
type Service struct {
	db          *store.Store
	dir         *datadir.Dir
	teams       *teams.Service
	submissions *submissions.Service
	matches     *matches.Service
	finals      *finals.Service
	// mu has removals take turns, as two may rewrite one replay.
	mu sync.Mutex
}

// New returns the service.
func New(db *store.Store, dir *datadir.Dir, t *teams.Service, s *submissions.Service, m *matches.Service, f *finals.Service) *Service {
	return &Service{db: db, dir: dir, teams: t, submissions: s, matches: m, finals: f}
}

// Remove erases a team's members, names and bots, for good.
func (s *Service) Remove(ctx context.Context, who auth.Caller, name string) (gone api.Removed, err error) {
	if err := who.RequireAdmin(); err != nil {
		return gone, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	unlock, err := s.submissions.LockFiles()
	if err != nil {
		return gone, err
	}
	defer unlock()
	var t store.Team
	err = auth.Write(ctx, s.db, who, func(tx *store.Tx) error {
		was, err := teams.FindReal(tx, who, name)
		if err != nil {
			return err
		}
		s.matches.Withdraw(tx, was.ID)
		t = s.teams.Erase(tx, was)
		s.matches.Anonymise(tx, t.ID)
		s.finals.TeamRemoved(tx, was.Name, t)
		s.submissions.Erase(tx, t.ID)
		tx.AuditTeam("remove", t, "")
		return nil
	})
	if err != nil {
		return gone, err
	}
	// The team cannot be removed again, so the rest is done even if the caller leaves.
	ctx = context.WithoutCancel(ctx)
	var traces error
	if err := s.db.Scrub(ctx); err != nil {
		traces = api.Errorf(api.ErrConflict, "the team is removed, but traces of it stay in the database's file until the next removal: %v", err)
	}
	gone = api.Removed{Team: t.Name, DisplayName: t.DisplayName, DeletedCopies: s.deleteCopies(t)}
	gone.UnchangedReplays, err = s.matches.AnonymiseReplays(ctx, t.ID)
	return gone, cmp.Or(traces, err)
}

// deleteCopies deletes the copies of the database that upgrades have kept since a team registered, and
// returns their names. Going back to one would bring the team back.
func (s *Service) deleteCopies(t store.Team) (names []string) {
	entries, _ := os.ReadDir(s.dir.Root) // The database has just been written there.
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && strings.HasPrefix(entry.Name(), store.FileName+".format-") && info.ModTime().After(t.RegisteredAt.Time()) {
			s.dir.Remove(entry.Name())
			names = append(names, entry.Name())
		}
	}
	return names
}
