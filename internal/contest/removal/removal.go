// Package removal removes a team from a contest, with its personal data. The matches that others played
// against it stay, and so do their ratings and places.
package removal

import (
	"context"
	"errors"
	"os"
	"slices"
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
		state := tx.ReadState()
		state.Erasing = append(state.Erasing, t.ID)
		tx.SaveState(state)
		return nil
	})
	if err != nil {
		return gone, err
	}
	// The team cannot be removed again, so the rest is done even if the caller leaves.
	return s.eraseTraces(context.WithoutCancel(ctx), t)
}

// Resume finishes the removals that a stop of the server cut short. It is called before any other method.
func (s *Service) Resume(ctx context.Context) {
	unfinished, err := store.Get(ctx, s.db, func(tx *store.Tx) (teams []store.Team, _ error) {
		for _, id := range tx.ReadState().Erasing {
			teams = append(teams, tx.Team(id))
		}
		return teams, nil
	})
	for _, t := range unfinished {
		_, failed := s.eraseTraces(ctx, t)
		err = errors.Join(err, failed)
	}
	if err != nil {
		s.dir.Log.Warn("a team's removal is still unfinished", "error", err)
	}
}

// eraseTraces takes a removed team out of the folder's files.
func (s *Service) eraseTraces(ctx context.Context, t store.Team) (gone api.Removed, err error) {
	gone = api.Removed{Team: t.Name, DisplayName: t.DisplayName, DeletedCopies: s.deleteCopies(t)}
	scrubbed := s.db.Scrub(ctx)
	if gone.UnchangedReplays, err = s.matches.AnonymiseReplays(ctx, t.ID); errors.Join(scrubbed, err, ctx.Err()) == nil {
		err = s.db.Write(ctx, func(tx *store.Tx) error {
			state := tx.ReadState()
			state.Erasing = slices.DeleteFunc(state.Erasing, func(id int64) bool { return id == t.ID })
			tx.SaveState(state)
			return nil
		})
	}
	if err := errors.Join(scrubbed, err); err != nil {
		return gone, api.Errorf(api.ErrConflict, "the team is removed, but traces of it stay in the data folder until the server's next start: %v", err)
	}
	return gone, nil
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
