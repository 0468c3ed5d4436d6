// Package profiles describes teams, from what the other packages know of them. It changes nothing.
package profiles

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/datadir"
	"github.com/bout-arena/bout/internal/contest/finals"
	"github.com/bout-arena/bout/internal/contest/ladder"
	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/contest/submissions"
	"github.com/bout-arena/bout/internal/contest/teams"
	"github.com/bout-arena/bout/internal/engine"
)

// maxOpponents bounds a profile's head-to-head records.
const maxOpponents = 25

// Service describes teams.
type Service struct {
	db          *store.Store
	dir         *datadir.Dir
	config      settings.Current
	game        *engine.Game
	ladder      *ladder.Service
	submissions *submissions.Service
	notice      func() string
}

// New returns the service. notice says why nothing is being played, or returns "".
func New(db *store.Store, dir *datadir.Dir, config settings.Current, game *engine.Game, l *ladder.Service, s *submissions.Service, notice func() string) *Service {
	return &Service{db: db, dir: dir, config: config, game: game, ladder: l, submissions: s, notice: notice}
}

func (s *Service) describe(who auth.Caller, t store.Team) api.Team {
	d := api.Team{
		Name: t.Name, DisplayName: t.DisplayName, Tags: t.Tags, House: t.House != "", RegisteredAt: t.RegisteredAt.Time(), Disqualified: t.Disqualified,
		Active: t.Active.Number, Entry: t.Entry.Number, Standing: s.ladder.Standing(t.ID),
	}
	if who.Owns(t.ID) {
		if d.Reason, d.ExtensionMs = t.Reason, t.Extension.Milliseconds(); t.Extension > 0 {
			d.ExtendedUntil = s.db.State().EntryDeadline(s.config().Deadline.Time, t.Extension).Time()
		}
	}
	return d
}

// Get describes a team, or if name is "", the caller's.
func (s *Service) Get(ctx context.Context, who auth.Caller, name string) (api.Profile, error) {
	return store.Get(ctx, s.db, func(tx *store.Tx) (p api.Profile, _ error) {
		t, err := teams.Find(tx, who, name)
		if err != nil {
			return p, err
		}
		p = api.Profile{Team: s.describe(who, t), Versions: s.submissions.Recent(tx, who, t), History: tx.History(t.ID), Achievements: s.achievements(tx, t.ID)}
		p.Entries = finals.EntriesOf(tx, s.config(), s.db.State(), t)
		if p.HeadToHead = []api.HeadToHead{}; p.Standing != nil {
			p.HeadToHead = tx.HeadToHead(s.db.State().Epoch, tx.TeamVersion(t.ID, p.Standing.Version), maxOpponents)
		}
		if now := p.Standing; now != nil && now.Played > 0 && (len(p.History) == 0 || p.History[len(p.History)-1].Rating != now.Rating) {
			p.History = append(p.History, api.RatingPoint{At: tx.Now().Time(), Epoch: s.db.State().Epoch, Version: now.Version, Rating: now.Rating})
		}
		return p, nil
	})
}

func (s *Service) achievements(tx *store.Tx, team int64) []api.Achievement {
	all, earned := []api.Achievement{}, map[string]api.Achievement{}
	for _, a := range tx.Achievements(team) {
		earned[a.ID] = a
	}
	for _, id := range slices.Sorted(maps.Keys(s.game.Achievements)) {
		a := earned[id]
		a.ID, a.Title, a.Description = id, s.game.Achievements[id], s.game.AchievementDescriptions[id]
		all = append(all, a)
	}
	return all
}

// Status describes the caller's team.
func (s *Service) Status(ctx context.Context, who auth.Caller) (api.Status, error) {
	if err := who.RequireTeam(); err != nil {
		return api.Status{}, err
	}
	return store.Get(ctx, s.db, func(tx *store.Tx) (api.Status, error) {
		t, err := teams.Find(tx, who, "")
		if err != nil {
			return api.Status{}, err
		}
		status := api.Status{
			Team: s.describe(who, t), Versions: s.submissions.Recent(tx, who, t), StoredBytes: tx.StoredBytes(t.ID), UnpackedBytes: tx.UnpackedBytes(t.ID),
			FrozenAt: s.db.State().EntryFrozenSince(s.config().Deadline.Time, t.Extension, tx.Now()).Time(), Notice: cmp.Or(s.notice(), s.ladderNotice()),
		}
		status.Entries = finals.EntriesOf(tx, s.config(), s.db.State(), t)
		if len(status.Versions) > 0 {
			status.Versions[0].Log = tx.VersionLog(t.ID, status.Versions[0].Version)
		}
		return status, nil
	})
}

func (s *Service) ladderNotice() string {
	playing := 0
	for _, standing := range s.ladder.Leaderboard().Standings {
		playing += min(standing.Active, 1)
	}
	switch early := s.config().CheckOpen(s.db.Now().Time()); {
	case early != nil:
		return early.Error()
	case s.db.State().Paused.Ladder:
		return "the organiser has paused the ladder"
	case s.dir.LowOnSpace():
		return "the ladder is waiting for room on the server's disk"
	case playing < s.config().Seats:
		return fmt.Sprintf("the ladder starts once %d teams have a working bot; until then you can challenge a house bot", s.config().Seats)
	}
	return ""
}

// List lists every team by name, the disqualified too, for the organiser.
func (s *Service) List(ctx context.Context, who auth.Caller) ([]api.TeamSummary, error) {
	return s.list(ctx, who, true)
}

// ListWithoutSizes is much quicker than [Service.List], which reads every version to add up the teams' storage.
func (s *Service) ListWithoutSizes(ctx context.Context, who auth.Caller) ([]api.TeamSummary, error) {
	return s.list(ctx, who, false)
}

func (s *Service) list(ctx context.Context, who auth.Caller, withSizes bool) ([]api.TeamSummary, error) {
	all := []api.TeamSummary{}
	err := auth.AdminRead(ctx, s.db, who, func(tx *store.Tx) error {
		people, pushes := teams.People(tx, who), tx.LastPushes()
		for _, t := range tx.Teams() {
			last := pushes[t.ID]
			summary := api.TeamSummary{Team: s.describe(who, t), Members: people[t.ID], Versions: last.Number, LastStatus: last.Status, LastPushAt: last.PushedAt.Time()}
			if withSizes {
				summary.StoredBytes, summary.UnpackedBytes = tx.StoredBytes(t.ID), tx.UnpackedBytes(t.ID)
			}
			all = append(all, summary)
		}
		return nil
	})
	return all, err
}
