// Package submissions takes a team's pushes from upload, through the build and the trial match, to
// the version that plays. It also hands out the pushed files.
package submissions

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bout-arena/bout/internal/api"
	"github.com/bout-arena/bout/internal/contest/auth"
	"github.com/bout-arena/bout/internal/contest/datadir"
	"github.com/bout-arena/bout/internal/contest/finals"
	"github.com/bout-arena/bout/internal/contest/ladder"
	"github.com/bout-arena/bout/internal/contest/settings"
	"github.com/bout-arena/bout/internal/contest/store"
	"github.com/bout-arena/bout/internal/contest/teams"
	"github.com/bout-arena/bout/internal/engine"
)

// maxListed bounds a list of versions.
const maxListed = 100

// Service keeps teams' versions.
type Service struct {
	db     *store.Store
	dir    *datadir.Dir
	config settings.Current
	game   *engine.Game
	ladder *ladder.Service
	// notice says why nothing is being built, or is "".
	notice  func() string
	uploads uploads
	// measurements is a semaphore for the uploads that are being measured.
	measurements chan struct{}
	// holds counts the backups under way, during which no pushed file may be deleted.
	holds atomic.Int32
	// erasing is held by the removal of a team, and shared by backups.
	erasing sync.RWMutex
}

// New returns the service, which measures uploads on up to so many cores. notice says why nothing is being built, or returns "".
func New(db *store.Store, dir *datadir.Dir, config settings.Current, game *engine.Game, l *ladder.Service, cores int, notice func() string) *Service {
	return &Service{db: db, dir: dir, config: config, game: game, ladder: l, notice: notice, measurements: make(chan struct{}, cores)}
}

// frozenSince returns when a team's entry froze, or 0.
func (s *Service) frozenSince(t store.Team) store.Millis {
	return s.db.State().EntryFrozenSince(s.config().Deadline.Time, t.Extension, s.db.Now())
}

func (s *Service) describe(who auth.Caller, t store.Team, v store.Version) api.Version {
	d := api.Version{Version: v.Number, Status: v.Status, PushedAt: v.PushedAt.Time(), Active: v.ID == t.Active.ID, Entry: v.ID == t.Entry.ID}
	d.Played, d.Rating = s.ladder.Rating(v.ID)
	if who.Owns(t.ID) {
		d.Hash, d.Bytes, d.Note, d.Late, d.Trial, d.ServerFault, d.Discarded = v.Hash, v.Bytes, v.Note, v.Late, v.Trial, v.ServerFault, v.Discarded
		d.UnpackedBytes, d.PushedBy = v.UnpackedBytes, v.PushedBy
	}
	if !v.Status.Finished() {
		d.Notice = s.notice()
	}
	return d
}

// Recent lists a team's newest versions, without their logs. Other teams see only those that are ready.
func (s *Service) Recent(tx *store.Tx, who auth.Caller, t store.Team) []api.Version {
	versions := []api.Version{}
	for _, v := range tx.RecentVersions(t.ID, who.Owns(t.ID), maxListed) {
		versions = append(versions, s.describe(who, t, v))
	}
	return versions
}

// find finds one of a team's versions for its owner. Number 0 is its finals entry, or else its newest.
func find(tx *store.Tx, who auth.Caller, name string, number int) (t store.Team, v store.Version, err error) {
	if t, err = teams.Find(tx, who, name); err == nil {
		err = who.RequireOwner(t, "versions")
	}
	if err != nil {
		return t, v, err
	}
	newest := tx.NthNewestVersion(t.ID, 1).Number
	switch v = tx.TeamVersion(t.ID, cmp.Or(number, t.Entry.Number, newest)); {
	case newest == 0 || t.House != "":
		err = api.Errorf(api.ErrNotFound, "%s has pushed nothing", t.Name)
	case v.ID == 0:
		err = api.Errorf(api.ErrNotFound, "%s has no version %d; its versions are 1 to %d", t.Name, number, newest)
	}
	return t, v, err
}

// Get describes a version, with its log, to its team or the organiser. A team of "" is the
// caller's. Number 0 is the team's finals entry, or else its newest version.
func (s *Service) Get(ctx context.Context, who auth.Caller, team string, number int) (api.Version, error) {
	return store.Get(ctx, s.db, func(tx *store.Tx) (api.Version, error) {
		t, v, err := find(tx, who, team, number)
		if err != nil {
			return api.Version{}, err
		}
		d := s.describe(who, t, v)
		d.Log = tx.VersionLog(t.ID, v.Number)
		return d, nil
	})
}

// Wait is Get once the version is ready or failed. If ctx ends first, it returns the version as it
// stands, and no error.
func (s *Service) Wait(ctx context.Context, who auth.Caller, team string, number int) (api.Version, error) {
	get := func(ctx context.Context) (api.Version, error) { return s.Get(ctx, who, team, number) }
	return store.Wait(ctx, &s.db.VersionChanges, get, func(v api.Version) bool { return v.Status.Finished() })
}

// change runs an action of a team on one of its versions, and returns that as it then is.
func (s *Service) change(ctx context.Context, who auth.Caller, number int, act func(*store.Tx, store.Team, store.Version) error) (api.Version, error) {
	err := s.db.Write(ctx, func(tx *store.Tx) error {
		if _, err := teams.RequirePlaying(tx, who); err != nil {
			return err
		}
		if number < 1 {
			return api.Errorf(api.ErrInvalid, "versions count from 1")
		}
		t, v, err := find(tx, who, "", number)
		if err != nil {
			return err
		}
		return act(tx, t, v)
	})
	if err != nil {
		return api.Version{}, err
	}
	return s.Get(ctx, who, "", number)
}

// activationsPerHour bounds the rows that a team can add to the record of its choices.
const activationsPerHour = 600

// Activate has one of the caller's ready versions play, even over pushes that are still on their
// way. Once the entries have frozen it changes only who practises.
func (s *Service) Activate(ctx context.Context, who auth.Caller, number int) (api.Version, error) {
	return s.change(ctx, who, number, func(tx *store.Tx, t store.Team, v store.Version) error {
		switch {
		case v.Status == api.VersionFailed:
			return api.Errorf(api.ErrConflict, "version %d failed, so it cannot play; choose one that is ready", number)
		case v.Status != api.VersionReady:
			return api.Errorf(api.ErrConflict, "version %d has not passed its trial yet; wait until it is ready", number)
		case v.Discarded:
			return api.Errorf(api.ErrConflict, "version %d was discarded; push it again", number)
		}
		if wait := time.Hour - tx.Now().Sub(tx.NthNewestActivation(t.ID, activationsPerHour)); wait > 0 {
			return api.RetryLater(wait, "your team has activated a version %d times in an hour, which is the limit", activationsPerHour)
		}
		floor := tx.NthNewestVersion(t.ID, 1).Number
		tx.AddActivation(v, floor)
		tx.SetActive(v, floor, s.frozenSince(t) == 0)
		s.ladder.Enter(tx, v)
		if v.ID != t.Active.ID {
			auditMember(tx, who, "activate", t, v)
		}
		return nil
	})
}

// Discard deletes the file of one of the caller's versions, to free its storage. Its results stay.
func (s *Service) Discard(ctx context.Context, who auth.Caller, number int) (api.Version, error) {
	return s.change(ctx, who, number, func(tx *store.Tx, t store.Team, v store.Version) error {
		entries := finals.EntriesOf(tx, s.config(), s.db.State(), t)
		entered := slices.IndexFunc(entries, func(e api.Entry) bool { return e.Version == v.Number })
		switch {
		case s.holds.Load() > 0:
			return api.RetryLater(10*time.Second, "the server is taking a backup")
		case v.ID == t.Active.ID || v.ID == t.Entry.ID:
			return api.Errorf(api.ErrConflict, "version %d is your active version or your entry for the finals, so it has to stay", number)
		case entered >= 0:
			return api.Errorf(api.ErrConflict, "version %d is your entry for %s, so it has to stay", number, api.FinalsTitle(entries[entered].Tournament))
		case !v.Status.Finished() || tx.HasQueuedMatch(v.ID):
			return api.Errorf(api.ErrConflict, "version %d still has a build or a match to finish; try again shortly", number)
		}
		tx.DiscardVersion(v.ID)
		if !v.Discarded {
			auditMember(tx, who, "discard", t, v)
		}
		if len(tx.HashOwners(v.Hash)) == 0 {
			tx.OnCommit(func() { s.dir.Remove(datadir.BotFile(v.Hash)) })
		}
		return nil
	})
}

// auditMember records what a member does to a version. With a shared token there is nobody to name.
func auditMember(tx *store.Tx, who auth.Caller, act string, t store.Team, v store.Version) {
	if !who.Member().Shared() {
		tx.ActAs(who.Actor())
		tx.AuditTeam(act, t, fmt.Sprint("version ", v.Number))
	}
}

// HoldFiles waits out the removal of a team, and refuses every Discard and LockFiles that starts before release is called.
func (s *Service) HoldFiles() (release func()) {
	s.erasing.RLock()
	s.holds.Add(1)
	return func() {
		s.holds.Add(-1)
		s.erasing.RUnlock()
	}
}
