package store

import (
	"context"
	"errors"
	"fmt"
	"strings"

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

// The tables that hold what is erased with a member, and with a team, for [Store.Scrub].
var (
	MemberTables = []string{"members"}
	TeamTables   = []string{"members", "teams", "versions", "audit"}
)

// Scrub leaves no copy of what has been deleted from some tables in the database's files. SQLite zeroes
// what it deletes, but a row that was moved can linger in the unused part of a page, and old pages stay
// in the write-ahead log. So each table is written afresh, and the log is emptied. VACUUM would do as
// much, but holds up every write for as long as it takes to copy a million matches.
func (s *Store) Scrub(ctx context.Context, tables []string) (err error) {
	// The log cannot be emptied under a snapshot.
	s.snapshots.Lock()
	defer s.snapshots.Unlock()
	conn, err := s.db.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	// Without foreign keys, DELETE frees a table's pages whole.
	var script strings.Builder
	script.WriteString(`PRAGMA foreign_keys = OFF; PRAGMA temp_store = MEMORY; BEGIN IMMEDIATE;`)
	for _, table := range tables {
		fmt.Fprintf(&script, `CREATE TEMP TABLE kept AS SELECT * FROM %s; DELETE FROM %[1]s; INSERT INTO %[1]s SELECT * FROM kept; DROP TABLE kept;`, table)
	}
	s.Locked(func() {
		var busy bool
		if _, err = conn.ExecContext(ctx, script.String()+`COMMIT`); err == nil {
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
