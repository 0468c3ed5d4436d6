package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// check reads the whole database, before a migration or a match can write to a damaged one.
func (s *Store) check(ctx context.Context, mustHoldContest bool) error {
	var verdict string
	if err := s.db.QueryRowContext(ctx, `PRAGMA integrity_check(1)`).Scan(&verdict); err != nil {
		return err
	}
	if verdict != "ok" {
		return fmt.Errorf("%w (%s)", ErrDamaged, strings.Join(strings.Fields(verdict), " "))
	}
	var started bool
	err := s.db.QueryRowContext(ctx, `SELECT count(*) > 0 FROM sqlite_schema WHERE name = 'state'`).Scan(&started)
	if err == nil && started {
		err = s.db.QueryRowContext(ctx, `SELECT count(*) > 0 FROM state`).Scan(&started)
	}
	switch {
	case err != nil:
		return err
	case started:
		return s.checkRows(ctx)
	case mustHoldContest:
		return ErrEmpty
	}
	return nil
}

// checkRows finds damage within values, which leaves SQLite's own structures sound.
func (s *Store) checkRows(ctx context.Context) error {
	var problem string
	switch err := s.db.QueryRowContext(ctx, `
		SELECT 'the state of the contest cannot be read' FROM state WHERE NOT json_valid(json)
		UNION ALL SELECT 'match ' || id || ' cannot be read' FROM matches WHERE NOT json_valid(seats) OR result != '' AND NOT json_valid(result)
		UNION ALL SELECT 'a row of ' || "table" || ' names a missing one' FROM pragma_foreign_key_check
		LIMIT 1`).Scan(&problem); {
	case errors.Is(err, sql.ErrNoRows):
		return nil
	case err != nil:
		return err
	}
	return fmt.Errorf("%w (%s)", ErrDamaged, problem)
}

func isCorrupt(err error) bool {
	failure, ok := errors.AsType[*sqlite.Error](err)
	return ok && (failure.Code()&0xff == sqlite3.SQLITE_CORRUPT || failure.Code()&0xff == sqlite3.SQLITE_NOTADB)
}
