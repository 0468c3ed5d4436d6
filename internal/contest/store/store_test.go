package store_test

import (
	"errors"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/bout-arena/bout/internal/contest/store"
)

func open(t *testing.T, dir string) *store.Store {
	t.Helper()
	s, err := store.Open(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

func write(t *testing.T, s *store.Store, statement string) {
	t.Helper()
	if err := s.Write(t.Context(), func(tx *store.Tx) error { tx.Exec(statement); return nil }); err != nil {
		t.Error(err)
	}
}

func column(t *testing.T, s *store.Store, query string) (values []int) {
	t.Helper()
	if err := s.Read(t.Context(), func(tx *store.Tx) error { values = store.Column[int](tx, query); return nil }); err != nil {
		t.Fatal(err)
	}
	return values
}

func TestOneServerAndNoNewerFormat(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir)
	if _, err := store.Open(t.Context(), dir); !errors.Is(err, store.ErrLocked) {
		t.Errorf("opening it twice gave %v", err)
	}
	write(t, s, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, 1)`)
	s.Close()
	for range 2 {
		if _, err := store.Open(t.Context(), dir); !errors.Is(err, store.ErrNewer) {
			t.Errorf("opening a newer format gave %v", err)
		}
	}
}

func TestCommitsAreSynced(t *testing.T) {
	const full = 2
	_ = open(t, t.TempDir()).Write(t.Context(), func(tx *store.Tx) error {
		if mode := tx.Int(`PRAGMA synchronous`); mode != full {
			t.Errorf("synchronous = %d, want %d", mode, full)
		}
		return nil
	})
}

func TestAFailedWriteLeavesNothing(t *testing.T) {
	s, refusal := open(t, t.TempDir()), errors.New("refused")
	write(t, s, `CREATE TABLE numbers (n INTEGER UNIQUE)`)
	for name, fail := range map[string]func(*store.Tx) error{
		"a refusal":   func(*store.Tx) error { return refusal },
		"a statement": func(tx *store.Tx) error { tx.Exec(`INSERT INTO numbers VALUES (1)`); return refusal },
		"a query":     func(tx *store.Tx) error { tx.Int(`SELECT nothing FROM nowhere`); return refusal },
		"a scan":      func(tx *store.Tx) error { store.Column[int](tx, `SELECT 'text'`); return refusal },
		"a panic":     func(*store.Tx) error { panic("a bug") },
	} {
		func() {
			defer func() { _ = recover() }()
			err := s.Write(t.Context(), func(tx *store.Tx) error {
				tx.Exec(`INSERT INTO numbers VALUES (1)`)
				tx.OnCommit(func() { t.Errorf("%s: it committed", name) })
				return fail(tx)
			})
			if err == nil || errors.Is(err, refusal) != (name == "a refusal") {
				t.Errorf("%s gave %v", name, err)
			}
		}()
		if left := column(t, s, `SELECT n FROM numbers`); len(left) > 0 {
			t.Errorf("%s left %v", name, left)
		}
	}
}

func TestWritesTakeTurnsWhileASnapshotIsTaken(t *testing.T) {
	s, copied := open(t, t.TempDir()), t.TempDir()
	write(t, s, `CREATE TABLE numbers AS SELECT 0 AS n UNION ALL SELECT 0`)
	var writers sync.WaitGroup
	for range 20 {
		writers.Go(func() {
			if err := s.Write(t.Context(), func(tx *store.Tx) error {
				n := tx.Int(`SELECT min(n) FROM numbers`)
				tx.Exec(`UPDATE numbers SET n = ? WHERE rowid = 1`, n+1)
				tx.Exec(`UPDATE numbers SET n = ? WHERE rowid = 2`, n+1)
				return nil
			}); err != nil {
				t.Error(err)
			}
		})
	}
	if err := s.Snapshot(t.Context(), filepath.Join(copied, store.FileName)); err != nil {
		t.Error(err)
	}
	writers.Wait()
	if got := column(t, s, `SELECT n FROM numbers`); !slices.Equal(got, []int{20, 20}) {
		t.Errorf("after 20 increments, the numbers are %v", got)
	}
	if got := column(t, open(t, copied), `SELECT n FROM numbers`); got[0] != got[1] {
		t.Errorf("the snapshot has half a transaction: %v", got)
	}
}
