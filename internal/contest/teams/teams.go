// Package teams registers, finds and disqualifies a contest's teams, keeps their members, and has the rules
// for their names.
package teams

import (
	"context"
	"strings"
	"sync"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/finals"
	"github.com/bout-arena/bout/internal/contest/ladder"
	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/engine"
	"github.com/bout-arena/bout/internal/text/plain"
	"github.com/bout-arena/bout/internal/text/suggest"
)

// Service changes teams.
type Service struct {
	db     *store.Store
	config settings.Current
	game   *engine.Game
	ladder *ladder.Service
	finals *finals.Service
	// registrations are limited by network address, and changes by team.
	registrations, changes hourlyLimiter
	// displayNames mirrors the database, by short name.
	displayNames sync.Map
}

// New returns the service.
func New(db *store.Store, config settings.Current, game *engine.Game, l *ladder.Service, f *finals.Service) *Service {
	return &Service{db: db, config: config, game: game, ladder: l, finals: f}
}

// Find finds a team by any form of either of its names. No name means the caller's own.
func Find(tx *store.Tx, who auth.Caller, name string) (store.Team, error) {
	if name == "" {
		if who.IsAdmin() {
			return store.Team{}, api.Errorf(api.ErrInvalid, "name a team")
		}
		if err := who.RequireTeam(); err != nil {
			return store.Team{}, err
		}
		// By id, since the name of a team that has just been removed is free for another.
		if t := tx.Team(who.Member().Team); !t.Removed {
			return t, nil
		}
		return store.Team{}, api.Errorf(api.ErrNotLoggedIn, "the organiser has removed your team")
	}
	name = plain.Shorten(name, 4*api.MaxName)
	if t, found := tx.TeamByName(foldName(name)); t.Removed {
		return store.Team{}, api.Errorf(api.ErrNotFound, "that team has been removed from the contest")
	} else if found {
		return t, nil
	}
	if nearest := suggest.Nearest(name, tx.TeamNames()); nearest != "" {
		return store.Team{}, api.Errorf(api.ErrNotFound, "no team is named %q; did you mean %q?", name, nearest)
	}
	return store.Team{}, api.Errorf(api.ErrNotFound, "no team is named %q", name)
}

// FindReal is Find, but refuses a house bot.
func FindReal(tx *store.Tx, who auth.Caller, name string) (store.Team, error) {
	t, err := Find(tx, who, name)
	if t.House != "" {
		err = api.Errorf(api.ErrInvalid, "%s is a house bot, not a team; contest.toml says which of them stand in the ladder", t.Name)
	}
	return t, err
}

// RequirePlaying returns the caller's team, and refuses one that is disqualified.
func RequirePlaying(tx *store.Tx, who auth.Caller) (store.Team, error) {
	if err := who.RequireTeam(); err != nil {
		return store.Team{}, err
	}
	t, err := Find(tx, who, "")
	if err == nil && t.Disqualified {
		err = api.Errorf(api.ErrForbidden, "%s; ask the organiser", strings.TrimSuffix(t.DisplayName+" is disqualified: "+t.Reason, ": "))
	}
	return t, err
}

// AddHouseBots gives each house bot that has none a team, so that it can be challenged.
func AddHouseBots(tx *store.Tx, houses []string) {
	for _, house := range houses {
		if name := settings.HousePrefix + house; tx.HouseVersion(house) == 0 {
			tx.AddHouseTeam(name, foldName(name), house)
		}
	}
}

// change runs an action of the organiser on a team.
func (s *Service) change(ctx context.Context, who auth.Caller, name string, act func(*store.Tx, store.Team) error) error {
	return auth.AdminWrite(ctx, s.db, who, func(tx *store.Tx) error {
		t, err := FindReal(tx, who, name)
		if err != nil {
			return err
		}
		return act(tx, t)
	})
}

// Disqualify takes a team off the ladder and out of the finals, whose hidden rounds are played again
// without it. Its public results stand. The team is told the reason.
func (s *Service) Disqualify(ctx context.Context, who auth.Caller, name, reason string) error {
	return s.change(ctx, who, name, func(tx *store.Tx, t store.Team) error {
		reason, err := api.CleanNote(reason)
		tx.SetDisqualified(t.ID, true, reason)
		tx.AuditTeam("disqualify", t, reason)
		s.ladder.TeamsChanged(tx)
		s.finals.TeamsChanged(tx)
		return err
	})
}

// Reinstate undoes Disqualify.
func (s *Service) Reinstate(ctx context.Context, who auth.Caller, name string) error {
	return s.change(ctx, who, name, func(tx *store.Tx, t store.Team) error {
		if !t.Disqualified {
			return api.Errorf(api.ErrConflict, "%s is not disqualified", t.DisplayName)
		}
		tx.SetDisqualified(t.ID, false, "")
		tx.AuditTeam("reinstate", t, "")
		s.ladder.TeamsChanged(tx)
		s.finals.TeamsChanged(tx)
		return nil
	})
}
