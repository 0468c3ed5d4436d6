package contest

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"time"

	"github.com/bout-arena/bout/internal/contest/store"
)

// VersionStatus says how far a push has come.
type VersionStatus string

// A version goes through these in order, and ends ready or failed.
const (
	VersionQueued   VersionStatus = "queued"
	VersionBuilding VersionStatus = "building"
	VersionOnTrial  VersionStatus = "trial"
	VersionReady    VersionStatus = "ready"
	VersionFailed   VersionStatus = "failed"
)

// Finished reports whether the status is the last.
func (s VersionStatus) Finished() bool { return s == VersionReady || s == VersionFailed }

// isPending is worded as the index on it is.
const isPending = `status IN ('queued', 'building', 'trial')`

// Version is one push. The fields from Hash on are for its team and the organiser alone.
type Version struct {
	// Version counts the team's pushes, from 1.
	Version  int           `json:"version"`
	Status   VersionStatus `json:"status"`
	PushedAt time.Time     `json:"pushedAt"`
	// Active means that it plays on the ladder, and Entry that it is the one for the finals.
	Active bool `json:"active"`
	Entry  bool `json:"entry"`
	// Played counts its ladder matches in this epoch. Rating is nil without any.
	Played int     `json:"played"`
	Rating *Rating `json:"rating,omitempty"`

	// Hash is the SHA-256 of the pushed file.
	Hash  string `json:"hash,omitempty"`
	Bytes int64  `json:"bytes,omitempty"`
	Note  string `json:"note,omitempty"`
	// Late means that it was pushed after the entries froze, and so is for practice only.
	Late bool `json:"late,omitempty"`
	// Trial is its trial match, once it has built.
	Trial MatchID `json:"trial,omitempty"`
	// Log says why it failed.
	Log string `json:"log,omitempty"`
	// ServerFault means that the failure was not the bot's. It is tried again at a restart, and before the finals.
	ServerFault bool `json:"serverFault,omitempty"`
	// Discarded means that its file has been deleted.
	Discarded bool `json:"discarded,omitempty"`
	// Notice, if any, says why an unfinished version is not getting on.
	Notice string `json:"notice,omitempty"`

	id     int64
	format string
}

func (c *Contest) queryVersions(tx *store.Tx, who Caller, t *team, where string, args ...any) []Version {
	versions, fitted := []Version{}, c.board.Load().fit
	for scan := range tx.Rows(`SELECT id, number, status, pushed_at, hash, bytes, format, note, late, trial, server_fault, discarded FROM versions `+where, args...) {
		var v Version
		var pushedAt int64
		scan(&v.id, &v.Version, &v.Status, &pushedAt, &v.Hash, &v.Bytes, &v.format, &v.Note, &v.Late, &v.Trial, &v.ServerFault, &v.Discarded)
		if !who.owns(t.id) {
			v = Version{id: v.id, Version: v.Version, Status: v.Status}
		}
		v.PushedAt, v.Active, v.Entry = moment(pushedAt), v.id == t.active, v.id == t.entry
		if s := fitted.standings[v.id]; s.Played > 0 {
			v.Played, v.Rating = s.Played, new(newRating(s.Rating))
		}
		if !v.Status.Finished() {
			v.Notice = c.jobs.notice()
		}
		versions = append(versions, v)
	}
	return versions
}

func (c *Contest) recentVersions(tx *store.Tx, who Caller, t *team) []Version {
	return c.queryVersions(tx, who, t, `WHERE team = ? AND (? OR status = 'ready') ORDER BY number DESC LIMIT ?`, t.id, who.owns(t.id), mostVersions)
}

func versionLog(tx *store.Tx, team int64, number int) (log string) {
	tx.Row(`SELECT log FROM versions WHERE team = ? AND number = ?`, team, number)(&log)
	return log
}

// findVersion finds one of a team's versions for its owner. Number 0 is its finals entry, or else its newest.
func (c *Contest) findVersion(tx *store.Tx, who Caller, name string, number int) (*team, Version, error) {
	t, err := findTeam(tx, who, name)
	if err == nil {
		err = who.requireOwner(t, "versions")
	}
	if err != nil {
		return nil, Version{}, err
	}
	newest := newestVersion(tx, t.id)
	if number == 0 {
		if number = t.entryNumber; number == 0 {
			number = newest
		}
	}
	found := c.queryVersions(tx, who, t, `WHERE team = ? AND number = ?`, t.id, number)
	switch {
	case newest == 0 || t.house != "":
		return nil, Version{}, refuse(ErrNotFound, "%s has pushed nothing", t.name)
	case len(found) == 0:
		return nil, Version{}, refuse(ErrNotFound, "%s has no version %d; its versions are 1 to %d", t.name, number, newest)
	}
	found[0].Log = versionLog(tx, t.id, number)
	return t, found[0], nil
}

func newestVersion(tx *store.Tx, team int64) int {
	return int(tx.Int(`SELECT max(number) FROM versions WHERE team = ?`, team))
}

// Version describes a version, with its log, to its team or the organiser. A team of "" is the
// caller's. Number 0 is the team's finals entry, or else its newest version.
func (c *Contest) Version(ctx context.Context, who Caller, team string, number int) (v Version, err error) {
	err = c.read(ctx, func(tx *store.Tx) (err error) {
		_, v, err = c.findVersion(tx, who, team, number)
		return err
	})
	return v, err
}

// WaitVersion is Version once that is ready or failed. If ctx ends first, it returns the version as
// it stands, and no error.
func (c *Contest) WaitVersion(ctx context.Context, who Caller, team string, number int) (Version, error) {
	look := func(ctx context.Context) (Version, error) { return c.Version(ctx, who, team, number) }
	return await(ctx, &c.versionChanged, look, func(v Version) bool { return v.Status.Finished() })
}

// changeVersion runs an act of a team on one of its versions, and returns that as it then is.
func (c *Contest) changeVersion(ctx context.Context, who Caller, number int, act func(*store.Tx, *team, Version) error) (Version, error) {
	err := c.write(ctx, func(tx *store.Tx) error {
		if _, err := playingTeam(tx, who); err != nil {
			return err
		}
		if number < 1 {
			return refuse(ErrInvalid, "versions count from 1")
		}
		t, v, err := c.findVersion(tx, who, "", number)
		if err != nil {
			return err
		}
		return act(tx, t, v)
	})
	if err != nil {
		return Version{}, err
	}
	return c.Version(ctx, who, "", number)
}

// Activate has one of the caller's ready versions play, even over pushes that are still on their
// way. Once the entries have frozen it changes only who practises.
func (c *Contest) Activate(ctx context.Context, who Caller, number int) (Version, error) {
	return c.changeVersion(ctx, who, number, func(tx *store.Tx, t *team, v Version) error {
		switch {
		case v.Status == VersionFailed:
			return refuse(ErrConflict, "version %d failed, so it cannot play; choose one that is ready", number)
		case v.Status != VersionReady:
			return refuse(ErrConflict, "version %d has not passed its trial yet; wait until it is ready", number)
		case v.Discarded:
			return refuse(ErrConflict, "version %d was discarded; push it again", number)
		}
		floor := newestVersion(tx, t.id)
		tx.Exec(`UPDATE teams SET active = ?, active_floor = ? WHERE id = ?`, v.id, floor, t.id)
		if c.frozenAt(c.state.Load()) == 0 {
			tx.Exec(`UPDATE teams SET entry = ?, entry_floor = ? WHERE id = ?`, v.id, floor, t.id)
		}
		c.enterLadder(tx, t.id, v.id)
		return nil
	})
}

// Discard deletes the file of one of the caller's versions, to free its storage. Its results stay.
func (c *Contest) Discard(ctx context.Context, who Caller, number int) (Version, error) {
	return c.changeVersion(ctx, who, number, func(tx *store.Tx, _ *team, v Version) error {
		switch {
		case c.backups.Load() > 0:
			return refuseFor(10*time.Second, "the server is taking a backup")
		case v.Active || v.Entry:
			return refuse(ErrConflict, "version %d is your active version or your entry for the finals, so it has to stay", number)
		case !v.Status.Finished() || tx.Int(`SELECT count(*) FROM matches m, json_each(m.seats) seat
			WHERE m.kind IN ('ladder', 'challenge', 'final') AND m.state = 'queued' AND seat.value = ?`, v.id) > 0:
			return refuse(ErrConflict, "version %d still has a build or a match to finish; try again shortly", number)
		}
		tx.Exec(`UPDATE versions SET discarded = 1 WHERE id = ?`, v.id)
		if tx.Int(`SELECT count(*) FROM versions WHERE hash = ? AND NOT discarded`, v.Hash) == 0 {
			tx.OnCommit(func() { c.remove(botName(v.Hash)) })
		}
		return nil
	})
}

// remove deletes a file that no row names any more.
func (c *Contest) remove(name string) {
	if err := os.Remove(c.folder.path(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		c.log.Warn("cannot delete a file", "error", err)
	}
}

func storedBytes(tx *store.Tx, team int64) int64 {
	return tx.Int(`SELECT sum(bytes) FROM (SELECT DISTINCT hash, bytes FROM versions WHERE team = ? AND NOT discarded)`, team)
}
