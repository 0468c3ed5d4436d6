package store

import (
	"context"
	"errors"

	"github.com/bout-arena/bout/internal/api"
)

// EraseTeam marks a team as removed, and deletes its members and all that it or the organiser wrote of it.
// The audit log then knows it by a new short name.
func (t *Tx) EraseTeam(team Team, short string) {
	for _, m := range t.Members(team.ID) {
		t.DeleteMember(m.ID)
	}
	t.exec(`UPDATE teams SET removed = 1, disqualified = 1, reason = '', join_code = '', tags = '[]', extension_ms = 0 WHERE id = ?`, team.ID)
	t.exec(`UPDATE audit SET subject = ?, detail = '' WHERE team = ?`, short, team.ID)
	// These quote the result that was forgotten.
	t.exec(`UPDATE audit SET detail = '' WHERE act = 'replay-match' AND CAST(subject AS INTEGER) IN (SELECT match FROM appearances WHERE team = ?)`, team.ID)
	// These are the server's sentences, which may name any team.
	t.exec(`UPDATE audit SET detail = '' WHERE act IN ('pause', 'backup-lacks-file', 'restore-lacks-file') AND instr(detail, ?)`, team.Name)
}

// SetSlot replaces the name that a tournament has for a match.
func (t *Tx) SetSlot(id api.MatchID, slot string) {
	t.exec(`UPDATE matches SET slot = ? WHERE id = ?`, slot, id)
}

// EraseVersions discards a team's pushes, with their notes and logs, and fails those that are unfinished.
// It returns the hashes of their files.
func (t *Tx) EraseVersions(team int64) []string {
	hashes := column[string](t, `SELECT DISTINCT hash FROM versions WHERE team = ? AND NOT discarded`, team)
	t.exec(`UPDATE versions SET discarded = 1, note = '', log = '', member = 0, server_fault = 0, status = iif(`+isPending+`, 'failed', status) WHERE team = ?`, team)
	t.OnCommit(t.store.VersionChanges.notify)
	return hashes
}

// TeamMatchIDs lists all of a team's matches, of any kind and state.
func (t *Tx) TeamMatchIDs(team int64) []api.MatchID {
	return column[api.MatchID](t, `SELECT match FROM appearances WHERE team = ?`, team)
}

// RemovedTeams lists their short names.
func (t *Tx) RemovedTeams() []string {
	return column[string](t, `SELECT name FROM teams WHERE removed`)
}

// ScrubMembers leaves no copy of a deleted member in the database's files, by writing that table afresh.
// Teams can cause it, so it must not take as long as [Store.Scrub].
func (s *Store) ScrubMembers(ctx context.Context) error {
	// Without foreign keys, DELETE frees a table's pages whole.
	return s.scrub(ctx, `PRAGMA foreign_keys = OFF; PRAGMA temp_store = MEMORY; BEGIN IMMEDIATE;
		CREATE TEMP TABLE kept AS SELECT * FROM members; DELETE FROM members;
		INSERT INTO members (id, team, name, email, token_hash, joined_at, news_seen) SELECT * FROM kept; DROP TABLE kept; COMMIT`)
}

// Scrub leaves no copy of anything deleted in the database's files. Writes wait while all of it is copied.
func (s *Store) Scrub(ctx context.Context) error { return s.scrub(ctx, `VACUUM`) }

// scrub runs a script that rewrites pages, and empties the write-ahead log, which has the old ones. SQLite
// zeroes what it deletes, but a row that was moved can linger in the unused part of a page.
func (s *Store) scrub(ctx context.Context, script string) (err error) {
	// The log cannot be emptied under a snapshot.
	s.snapshots.Lock()
	defer s.snapshots.Unlock()
	conn, err := s.db.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	s.Locked(func() {
		var busy bool
		if _, err = conn.ExecContext(ctx, script); err == nil {
			err = conn.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&busy, new(int), new(int))
		} else {
			_, _ = conn.ExecContext(context.Background(), `ROLLBACK`) // This fails only if SQLite has rolled back already.
		}
		if busy {
			err = errors.New("another program is reading the database, so its write-ahead log could not be emptied")
		}
	})
	_, restored := conn.ExecContext(context.Background(), `PRAGMA foreign_keys = ON; PRAGMA temp_store = DEFAULT`)
	return mapFull(errors.Join(err, restored))
}
